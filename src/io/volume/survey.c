#include "io/volume/survey.h"

#include "base/coordinates.h"

#include <string.h>

enum { TALLY_LIMIT = 240 }; // Whole vectors, and few enough to count in a byte.

static uint8_t max_u8(uint8_t a, uint8_t b) {
    return a > b ? a : b;
}

// Raises `peaks` to the values, and gives the number that are solid.
static uint64_t scan_slice(const karst_volume *volume, karst_volume_info *info,
                           const uint8_t *restrict values, uint8_t *restrict peaks, size_t area) {
    const uint8_t threshold = volume->threshold;
    uint8_t lowest = (uint8_t)info->lowest;
    uint64_t solid = 0;
    for (size_t start = 0; start < area; start += TALLY_LIMIT) {
        const size_t end = area - start < TALLY_LIMIT ? area : start + TALLY_LIMIT;
        uint8_t tally = 0;
        for (size_t index = start; index < end; index++) {
            peaks[index] = max_u8(peaks[index], values[index]);
            lowest = lowest < values[index] ? lowest : values[index];
            tally = (uint8_t)(tally + (values[index] > threshold));
        }
        solid += tally;
    }
    info->lowest = lowest;
    return solid;
}

static uint8_t highest_of(const uint8_t *values, int32_t count) {
    uint8_t highest = 0;
    for (int32_t index = 0; index < count; index++) {
        highest = max_u8(highest, values[index]);
    }
    return highest;
}

static void widen(int32_t *min, int32_t *max, int32_t first, int32_t last) {
    *min = *min < *max ? min_i32(*min, first) : first;
    *max = max_i32(*max, last + 1);
}

// `row` has a solid voxel.
static void widen_bounds(const karst_volume *volume, karst_volume_info *info, const uint8_t *row,
                         int32_t y) {
    int32_t first = 0, last = volume->size.x - 1;
    while (row[first] <= volume->threshold) {
        first++;
    }
    while (row[last] <= volume->threshold) {
        last--;
    }
    karst_box *bounds = &info->bounds;
    widen(&bounds->min.x, &bounds->max.x, first, last);
    widen(&bounds->min.y, &bounds->max.y, y, y);
}

// `row` has the highest values along Z, within one row of tiles.
static void measure_row(const karst_volume *volume, karst_volume_info *info, const uint8_t *row,
                        int32_t y, tile_span *tiles) {
    const uint8_t air = volume->layer == KARST_LAYER_GROUND ? 0 : volume->threshold;
    uint8_t highest = 0;
    for (int32_t x = 0; x < volume->size.x; x += TILE_SIZE, tiles++) {
        const uint8_t peak = highest_of(row + x, min_i32(TILE_SIZE, volume->size.x - x));
        if (peak > air) {
            widen(&tiles->bottom, &tiles->top, y, y);
        }
        highest = max_u8(highest, peak);
    }
    info->highest = max_u8((uint8_t)info->highest, highest);
    if (highest > volume->threshold) {
        widen_bounds(volume, info, row, y);
    }
}

void karst_volume_survey(const karst_volume *volume, int32_t z, slab_survey *slab) {
    karst_volume_info *info = &slab->info;
    uint8_t *peaks = slab->peaks;
    const karst_int3 size = volume->size;
    const size_t area = (size_t)size.x * (size_t)size.y;
    if (z % TILE_SIZE == 0) {
        memset(peaks, 0, area);
    }
    const uint64_t solid = scan_slice(volume, info, volume->values + area * (size_t)z, peaks, area);
    if (solid > 0) {
        info->voxels += solid;
        widen(&info->bounds.min.z, &info->bounds.max.z, z, z);
    }
    if (z % TILE_SIZE == TILE_SIZE - 1 || z == size.z - 1) {
        tile_span *tiles = volume->tiles + z / TILE_SIZE * tiles_across(size.x);
        for (int32_t y = 0; y < size.y; y++) {
            measure_row(volume, info, peaks + y * size.x, y, tiles);
        }
    }
}
