// A volume from afar: copies of its mean values, each half as wide as the one before. Means take
// the values at its faces to go on, so that what touches a face does not wear away.
#include "base/coordinates.h"
#include "base/memory.h"
#include "io/volume/volume.h"

// The copy whose values each stand for 2^scale voxels a side.
typedef struct copy {
    const uint8_t *values;
    karst_int3 size;
    int32_t scale;
} copy;

// The four rows that meet along a line between values.
typedef struct row_bundle {
    const uint8_t *rows[4];
} row_bundle;

static copy copy_at(const karst_volume *volume, int32_t scale) {
    const karst_int3 size = volume->size;
    return (copy){
        scale ? volume->means[scale - 1] : volume->values,
        {cells_across(size.x, scale), cells_across(size.y, scale), cells_across(size.z, scale)},
        scale};
}

// Rows `y` and `z`, and those before them.
static row_bundle rows_around(const copy *from, int64_t y, int64_t z) {
    row_bundle bundle;
    for (int i = 0; i < 4; i++) {
        const int64_t row = (int64_t)clamped_index(z - i / 2, from->size.z) * from->size.y +
                            clamped_index(y - i % 2, from->size.y);
        bundle.rows[i] = from->values + row * from->size.x;
    }
    return bundle;
}

static inline int32_t sum_across(const row_bundle *bundle, int32_t x) {
    return bundle->rows[0][x] + bundle->rows[1][x] + bundle->rows[2][x] + bundle->rows[3][x];
}

// Of the eight values around a corner.
static inline int32_t sum_around(const copy *from, const row_bundle *bundle, int64_t x) {
    return sum_across(bundle, clamped_index(x - 1, from->size.x)) +
           sum_across(bundle, clamped_index(x, from->size.x));
}

// Halves round up and down on alternate rows, or each copy would be denser than the last.
static void halve(copy from, uint8_t *restrict to) {
    for (int32_t z = 1; z <= from.size.z; z += 2) {
        for (int32_t y = 1; y <= from.size.y; y += 2) {
            const row_bundle bundle = rows_around(&from, y, z);
            const int32_t rounding = 3 + ((y ^ z) >> 1 & 1);
            for (int32_t x = 1; x < from.size.x; x += 2) {
                *to++ =
                    (uint8_t)((sum_across(&bundle, x - 1) + sum_across(&bundle, x) + rounding) >>
                              3);
            }
            if (from.size.x & 1) {
                *to++ = (uint8_t)((sum_around(&from, &bundle, from.size.x) + rounding) >> 3);
            }
        }
    }
}

bool karst_volume_reserve_means(karst_volume *volume) {
    size_t starts[MEAN_COPIES + 1] = {0};
    for (int32_t i = 0; i < MEAN_COPIES; i++) {
        starts[i + 1] = starts[i] + box_volume((karst_box){.max = copy_at(volume, i + 1).size});
    }
    uint8_t *all = memory_allocate(&volume->allocator, starts[MEAN_COPIES]);
    for (int32_t i = 0; all && i < MEAN_COPIES; i++) {
        volume->means[i] = all + starts[i];
    }
    return all != NULL;
}

static void average(void *context) {
    karst_volume *volume = context;
    for (int32_t i = 0; i < MEAN_COPIES; i++) {
        halve(copy_at(volume, i), volume->means[i]);
    }
}

static int64_t nearest_corner(const copy *from, int64_t coordinate) {
    return (coordinate + (1 << from->scale >> 1)) >> from->scale;
}

// The samples of a region that show anything of the volume.
static karst_box samples_shown(const karst_volume *volume, const karst_region *region) {
    const karst_int3 origin = region->origin, size = region->size, side = volume->size;
    const int32_t step = region->step;
    const int32_t under = volume->layer == KARST_LAYER_GROUND ? 0 : step - 1;
    const int32_t before = under / 2, after = under - before;
    return (karst_box){{samples_before(-before, origin.x, size.x, step),
                        samples_before(-under, origin.y, max_i32(size.y, 0), step),
                        samples_before(-before, origin.z, size.z, step)},
                       {samples_before(side.x + after, origin.x, size.x, step),
                        samples_before(side.y, origin.y, max_i32(size.y, 0), step),
                        samples_before(side.z + after, origin.z, size.z, step)}};
}

// The cell ends where the mean crosses the level, between its sums at its floor and its ceiling.
static uint8_t top_between(int32_t floor, int32_t ceiling, int32_t level) {
    return ceiling > level ? 0 : karst_cell_top(floor - level, floor - ceiling);
}

static void fill_row(const karst_volume *volume, const copy *from, const karst_fill *fill,
                     karst_int3 first, int32_t end) {
    const karst_int3 origin = fill->region.origin;
    const int64_t step = fill->region.step, y = origin.y + first.y * step;
    const int64_t z = nearest_corner(from, origin.z + first.z * step);
    const row_bundle floor = rows_around(from, nearest_corner(from, y), z);
    const row_bundle ceiling = rows_around(from, nearest_corner(from, y + step), z);
    const int32_t level = 8 * volume->threshold + 4;
    size_t index = box_index((karst_box){.max = fill->region.size}, first);
    for (int32_t i = first.x; i < end; i++, index++) {
        const int64_t x = nearest_corner(from, origin.x + i * step);
        const int32_t sum = sum_around(from, &floor, x);
        if (fill->ground) {
            fill->ground[index] =
                karst_ground_of((uint8_t)(UINT8_MAX - (sum + 3) / 8), KARST_MATERIAL_ROCK);
        } else if (sum > level) {
            fill->blocks[index] = KARST_STONE;
            if (fill->tops) {
                fill->tops[index] =
                    y + step > volume->size.y && sum_around(from, &ceiling, x) > level
                        ? karst_cell_top((int32_t)(volume->size.y - y), (int32_t)step)
                        : top_between(sum, sum_around(from, &ceiling, x), level);
            }
        }
    }
}

void karst_volume_fill_far(karst_volume *volume, const karst_fill *fill) {
    once_run(&volume->averaged, average, volume);
    const copy from = copy_at(volume, min_i32(level_of_step(fill->region.step) - 1, MEAN_COPIES));
    const karst_box shown = samples_shown(volume, &fill->region);
    for (int32_t k = shown.min.z; k < shown.max.z; k++) {
        for (int32_t j = shown.min.y; j < shown.max.y; j++) {
            fill_row(volume, &from, fill, (karst_int3){shown.min.x, j, k}, shown.max.x);
        }
    }
}
