#include "terrain/structures/tiles.h"

#include "base/callback.h"
#include "base/coordinates.h"

#include <string.h>

enum { TILE_WIDTH = 256 };

karst_result karst_ask_land(const request *job, const karst_xz *columns, size_t count,
                            karst_land *land) {
    if (count > 0) {
        TRY_CALLBACK("the structures' land", &job->region, job->error, job->stage->land_at,
                     job->stage->context, columns, count, job->region.step, job->simd, land);
    }
    return KARST_OK;
}

karst_result karst_tile_land(const request *job, const tile *part, const uint32_t *columns,
                             size_t count, karst_land *land) {
    const karst_region *region = &part->region;
    const uint32_t width = (uint32_t)region->size.x;
    karst_xz places[TILE_COLUMNS];
    for (size_t i = 0; i < count; i++) {
        places[i] = (karst_xz){
            coordinate_of(region->origin.x, (int32_t)(columns[i] % width), region->step),
            coordinate_of(region->origin.z, (int32_t)(columns[i] / width), region->step)};
    }
    return karst_ask_land(job, places, count, land);
}

karst_result karst_fill_tiles(const request *job, const karst_fill *fill, tile_filler *fill_tile) {
    const karst_int3 origin = job->region.origin, size = job->region.size;
    const int32_t step = job->region.step, width = min_i32(size.x, TILE_WIDTH),
                  depth = TILE_COLUMNS / width;
    tile part;
    for (int32_t k = 0; k < size.z; k += depth) {
        for (int32_t i = 0; i < size.x; i += width) {
            part.region = (karst_region){
                {coordinate_of(origin.x, i, step), 0, coordinate_of(origin.z, k, step)},
                {min_i32(width, size.x - i), 1, min_i32(depth, size.z - k)},
                step};
            part.first = (karst_xz){i, k};
            part.count = part.region.size.x * part.region.size.z;
            part.noise_size = 0;
            memset(part.noise, 0, (size_t)part.count * sizeof *part.noise);
            TRY(fill_tile(job, &part, fill));
        }
    }
    return KARST_OK;
}

karst_result karst_tile_patches(const request *job, tile *part, const karst_structure *entry) {
    if (entry->patch_size == 0 || entry->patch_size == part->noise_size) {
        return KARST_OK;
    }
    part->noise_size = entry->patch_size;
    const karst_noise noise = patch_noise(job->stage->seed, entry->patch_size);
    return karst_noise_grid_2d(&noise, NULL, &part->region, job->simd, part->noise, job->error);
}
