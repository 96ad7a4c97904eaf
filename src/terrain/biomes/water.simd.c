// Water, from each column's surface up to sea level. Caves lie under the surface, so they stay dry.
#include "terrain/biomes/stages.h"

void KERNEL(fill_water)(const karst_terrain_desc *desc, const strata *columns,
                        const patch *target) {
    const int32_t length = run_length(target), count = target->grid.width * target->grid.depth;
    const int32_t overlap = desc->layer == KARST_LAYER_GROUND ? 1 : 0, sea = sea_level(desc);
    const int32_t end = slices_under(target, sea);
    for (int32_t floor = 0; floor < end; floor += UINT8_MAX) {
        const int32_t bottom = target->bottom + floor, slices = min_i32(UINT8_MAX, end - floor);
        uint8_t beds[PATCH_ROOM] = {0}; // The first slice of water in each column.
        uint8_t lowest = UINT8_MAX;
        for (int32_t i = 0; i < count; i++) {
            const int32_t top = top_of(columns->heights[i]);
            beds[i] = (uint8_t)clamp_i32(top - overlap < sea ? top - overlap - bottom : slices, 0,
                                         slices);
            lowest = (uint8_t)(beds[i] < lowest ? beds[i] : lowest);
        }
        for (uint8_t slice = lowest; slice < slices; slice++) {
            karst_block *row =
                target->blocks + target->first + (size_t)(floor + slice) * target->slice_pitch;
            for (int32_t first = 0; first < count; first += length, row += target->row_pitch) {
                for (int32_t x = 0; x < length; x++) {
                    row[x] = beds[first + x] <= slice ? KARST_WATER : row[x];
                }
            }
        }
    }
}
