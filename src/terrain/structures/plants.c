// Plants of one block, for which every column is a site. They fill only air.
#include "base/coordinates.h"
#include "base/result.h"
#include "terrain/structures/tiles.h"

enum { WIDEST_VECTOR = 16 };

// On smooth ground a plant's foot lies under the surface. None grows where that would bury more.
#define DEEPEST_FOOT 0.5F

// The height of a plant's block, or INT32_MIN if the land has no place for one.
static int32_t level_of_plant(const request *job, const karst_land *land) {
    if (job->stage->layer != KARST_LAYER_GROUND) {
        return level_over(land->height);
    }
    const int32_t level = floor_i32(land->height - 0.25F * saturated(land->slope));
    return land->height - (float)level <= DEEPEST_FOOT ? level : INT32_MIN;
}

static void plant(const request *job, const karst_fill *fill, karst_int3 sample,
                  const karst_land *land, karst_block block) {
    const int64_t slice = (int64_t)level_of_plant(job, land) - fill->region.origin.y;
    if (slice >= 0 && slice < fill->region.size.y) {
        sample.y = (int32_t)slice;
        karst_block *voxel =
            &fill->blocks[box_index((karst_box){.max = fill->region.size}, sample)];
        *voxel = *voxel == KARST_AIR ? block : *voxel;
    }
}

// Luck and patches rule out most columns before any land is asked about.
static karst_result plant_tile(const request *job, tile *part, const karst_fill *fill) {
    float luck[TILE_COLUMNS];
    PICK_KERNEL(tile_luck, job->simd)(part, roll(job->stage->seed, KARST_STRUCTURE_PLANT), luck);
    FOR_EACH_BIT(index, job->plants) {
        const karst_structure *entry = &job->table->entries[index];
        uint32_t columns[TILE_COLUMNS + WIDEST_VECTOR];
        karst_land land[TILE_COLUMNS];
        TRY(karst_tile_patches(job, part, entry));
        const size_t count =
            PICK_KERNEL(lucky_columns, job->simd)(part, entry, (uint32_t)index, luck, columns);
        TRY(karst_tile_land(job, part, columns, count, land));
        for (size_t i = 0; i < count; i++) {
            const uint32_t column = columns[i];
            if (luck_for(luck[column], (uint32_t)index) <
                chance_of(entry, site_on(&land[i]), part->noise[column])) {
                plant(job, fill, sample_of(part, (int32_t)column), &land[i], entry->body);
            }
        }
    }
    return KARST_OK;
}

karst_result karst_fill_plants(const request *job, const karst_fill *fill) {
    return karst_fill_tiles(job, fill, plant_tile);
}
