// A volume as a source of terrain.
#include "base/coordinates.h"
#include "base/memory.h"
#include "base/result.h"
#include "io/volume/volume.h"

// The samples along one axis of a region that fall in the volume.
typedef struct overlap {
    int32_t first, count;
    int32_t voxel; // Of the first sample.
} overlap;

static overlap overlap_of(int32_t side, int32_t origin, int32_t size) {
    const int32_t first = samples_before(0, origin, size, 1);
    const int32_t count = samples_before(side, origin, size, 1) - first;
    return (overlap){first, count, count ? origin + first : 0};
}

static inline void copy_row(const karst_fill *fill, size_t to, const uint8_t *restrict values,
                            int32_t count, uint8_t threshold) {
    if (fill->ground) {
        karst_ground *restrict ground = fill->ground + to;
        for (ptrdiff_t i = 0; i < count; i++) {
            ground[i] = karst_ground_of(UINT8_MAX - values[i], KARST_MATERIAL_ROCK);
        }
    } else {
        karst_block *restrict blocks = fill->blocks + to;
        for (ptrdiff_t i = 0; i < count; i++) {
            blocks[i] = values[i] > threshold ? KARST_STONE : KARST_AIR;
        }
    }
}

// Rows are too short and far apart for the processor to foresee.
static inline void prefetch_row(const uint8_t *values, int32_t count) {
    for (int32_t i = 0; i < count; i += MEMORY_ALIGNMENT) {
        __builtin_prefetch(values + i);
    }
    __builtin_prefetch(values + count - 1);
}

static karst_result check_request(const karst_volume *volume, const karst_region *region,
                                  karst_error *error) {
    REQUIRE(volume, error, "the generator's volume is NULL");
    REQUIRE(region->size.x > 0 && region->size.z > 0 && region->step > 0, error,
            "a region's size and step must be at least 1");
    return KARST_OK;
}

static karst_result fill_from_volume(void *context, const karst_fill *fill, karst_error *error) {
    karst_volume *volume = context;
    REQUIRE(fill, error, "the request is NULL");
    TRY(check_request(volume, &fill->region, error));
    const bool is_ground = volume->layer == KARST_LAYER_GROUND;
    REQUIRE(is_ground ? fill->ground && !fill->blocks : fill->blocks && !fill->ground, error,
            "the volume fills %s only", is_ground ? "ground" : "blocks");
    const karst_int3 origin = fill->region.origin, size = fill->region.size;
    if (fill->region.step > 1) {
        karst_volume_fill_far(volume, fill);
        return KARST_OK;
    }
    const overlap xs = overlap_of(volume->size.x, origin.x, size.x);
    const overlap ys = overlap_of(volume->size.y, origin.y, max_i32(size.y, 0));
    const overlap zs = overlap_of(volume->size.z, origin.z, size.z);
    const int64_t slice = (int64_t)volume->size.x * volume->size.y;
    // In the file's order, in which the rows lie closest together.
    for (int64_t k = 0; k < zs.count && xs.count > 0; k++) {
        for (int64_t j = 0; j < ys.count; j++) {
            const int64_t row = (zs.voxel + k) * volume->size.y + ys.voxel + j;
            const uint8_t *values = &volume->values[row * volume->size.x + xs.voxel];
            const size_t to =
                (size_t)(((ys.first + j) * size.z + zs.first + k) * size.x + xs.first);
            if (k + 1 < zs.count) {
                prefetch_row(values + slice, xs.count);
            }
            copy_row(fill, to, values, xs.count, volume->threshold);
        }
    }
    return KARST_OK;
}

static int32_t last_tile(overlap samples) {
    return samples.count ? (samples.voxel + samples.count - 1) / TILE_SIZE : -1;
}

static karst_result bound_volume(void *context, const karst_region *region, karst_simd simd,
                                 karst_span *span, karst_error *error) {
    (void)simd;
    const karst_volume *volume = context;
    REQUIRE(region && span, error, "the region or the place for its span is NULL");
    TRY(check_request(volume, region, error));
    if (region->step > 1) {
        // A cell of blocks stands on its sample, so one under the volume may reach into it.
        *span = (karst_span){volume->layer == KARST_LAYER_GROUND ? 0 : 1 - region->step,
                             volume->size.y, 0};
        return KARST_OK;
    }
    const overlap xs = overlap_of(volume->size.x, region->origin.x, region->size.x);
    const overlap zs = overlap_of(volume->size.z, region->origin.z, region->size.z);
    int32_t bottom = INT32_MAX, top = 0;
    for (int32_t z = zs.voxel / TILE_SIZE; z <= last_tile(zs); z++) {
        for (int32_t x = xs.voxel / TILE_SIZE; x <= last_tile(xs); x++) {
            const tile_span tile = volume->tiles[z * tiles_across(volume->size.x) + x];
            if (tile.bottom < tile.top) {
                bottom = min_i32(bottom, tile.bottom);
                top = max_i32(top, tile.top);
            }
        }
    }
    *span = (karst_span){.bottom = min_i32(bottom, top), .top = top};
    return KARST_OK;
}

static karst_result check_table(void *context, const karst_block_table *blocks,
                                karst_error *error) {
    const karst_volume *volume = context;
    REQUIRE(volume && blocks, error, "the generator's volume or the block table is NULL");
    REQUIRE(volume->layer == KARST_LAYER_GROUND || KARST_STONE < blocks->count, error,
            "a volume of blocks needs block %d (stone) in the block table", KARST_STONE);
    return KARST_OK;
}

karst_generator karst_generator_volume(const karst_volume *volume) {
    return (karst_generator){.fill = fill_from_volume,
                             .bound = bound_volume,
                             .check = check_table,
                             .layers = volume ? volume->layer : 0,
                             .fills_tops = 1,
                             .context = (void *)volume};
}
