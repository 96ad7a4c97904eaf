// The random numbers of whole tiles, and the columns that they single out.
#include "base/simd/floats.h"
#include "base/simd/lists.h"
#include "terrain/structures/tiles.h"

void KERNEL(tile_luck)(const tile *part, uint32_t seed, float *luck) {
    const karst_region region = part->region;
    for (int32_t k = 0; k < region.size.z; k++, luck += region.size.x) {
        const uint32_t row = roll(seed, coordinate_of(region.origin.z, k, region.step));
        for (int32_t i = 0; i < region.size.x; i++) {
            luck[i] = roll_share(row, coordinate_of(region.origin.x, i, region.step));
        }
    }
}

size_t KERNEL(lucky_columns)(const tile *part, const karst_structure *entry, uint32_t index,
                             const float *luck, uint32_t *columns) {
    const float density = entry->density;
    const karst_interval patches = patches_of(entry);
    const int32_t count = part->count;
    float shortfalls[TILE_COLUMNS + LANES_32];
    for (int32_t column = 0; column < count; column++) {
        shortfalls[column] =
            luck_for(luck[column], index) - density * patch_share(patches, part->noise[column]);
    }
    store_f32(&shortfalls[count], splat_f32(1));
    size_t listed = 0;
    for (int32_t first = 0; first < count; first += LANES_32) {
        listed = append_u32(columns, listed, lane_numbers_u32() + (uint32_t)first,
                            load_f32(&shortfalls[first]) < 0);
    }
    return listed;
}
