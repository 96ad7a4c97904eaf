// Reading a chunk's karst_light_input. Coordinates are the chunk's.
#ifndef KARST_LIGHT_INPUT_H
#define KARST_LIGHT_INPUT_H

#include "base/coordinates.h"
#include "base/simd/narrowing.h"
#include "karst/light.h"

#include <string.h>

// The rows of one slab of a chunk. An empty or full slab is not read.
static inline const uint64_t *slab_rows(const karst_bits *bits, int32_t y) {
    static const uint64_t empty[KARST_CHUNK_SIZE];
    if (!bits || !(bits->used_slabs >> y & 1)) {
        return empty;
    }
    return bits->full_slabs >> y & 1 ? karst_bits_full()->rows[0] : bits->rows[y];
}

// The cells that stop light in the rows from (y, z) on, in the chunk at offset `dx`.
static inline const uint64_t *stops_from(const karst_light_input *input, int32_t dx, int32_t y,
                                         int32_t z) {
    const karst_bits *bits =
        input->stops_light[karst_neighbour_index(dx, chunk_of(y), chunk_of(z))];
    return slab_rows(bits, local_of(y)) + local_of(z);
}

static inline bool stops_light_at(const karst_light_input *input, karst_int3 cell) {
    return *stops_from(input, chunk_of(cell.x), cell.y, cell.z) >> local_of(cell.x) & 1;
}

static inline karst_box box_of_neighbour(int32_t index) {
    return box_of_chunk((karst_int3){index % 3 - 1, index / 9 - 1, index / 3 % 3 - 1});
}

static inline int32_t in_neighbourhood(int32_t coordinate, int32_t origin) {
    const int64_t offset = (int64_t)coordinate - origin;
    const int32_t low = -KARST_CHUNK_SIZE, high = 2 * KARST_CHUNK_SIZE;
    return offset < low ? low : offset > high ? high : (int32_t)offset;
}

static inline karst_int3 cell_in_neighbourhood(karst_int3 voxel, karst_int3 origin) {
    return (karst_int3){in_neighbourhood(voxel.x, origin.x), in_neighbourhood(voxel.y, origin.y),
                        in_neighbourhood(voxel.z, origin.z)};
}

// The part of the neighbourhood that is in the map.
static inline karst_box map_of(const karst_light_input *input) {
    if (!input->map) {
        return box_grown(box_of_neighbour(KARST_NEIGHBOURHOOD_CENTRE), KARST_CHUNK_SIZE);
    }
    return (karst_box){cell_in_neighbourhood(input->map->min, input->origin),
                       cell_in_neighbourhood(input->map->max, input->origin)};
}

// The world's Y of the chunk's lowest cells.
static inline int32_t base_of(const karst_light_input *input) {
    return clamp_i32(input->origin.y, -KARST_COORDINATE_LIMIT, KARST_COORDINATE_LIMIT);
}

static inline bool sees_sun(const karst_light_input *input, karst_int3 cell) {
    const karst_sky *sky = input->skies[chunk_of(cell.z) + 1][chunk_of(cell.x) + 1];
    return !sky || base_of(input) + cell.y >= sky->heights[local_of(cell.z)][local_of(cell.x)];
}

typedef struct sky_range {
    int32_t lowest, highest;
} sky_range;

// Bounds on the sky's height over a box, in the world's Y.
static inline sky_range sky_over(const karst_light_input *input, karst_box box) {
    const karst_box columns = chunks_of_box(box);
    sky_range range = {INT32_MAX, INT32_MIN};
    for (int32_t dz = columns.min.z; dz < columns.max.z; dz++) {
        for (int32_t dx = columns.min.x; dx < columns.max.x; dx++) {
            const karst_sky *sky = input->skies[dz + 1][dx + 1];
            range.lowest = min_i32(range.lowest, sky ? sky->lowest : INT32_MIN);
            range.highest = max_i32(range.highest, sky ? sky->highest : INT32_MIN);
        }
    }
    return range;
}

// Reads `count` heights of a column from (x, z) on, as counts from `floor` up to `limit`.
ALWAYS_INLINE void read_sky(int8_t *restrict heights, const karst_sky *column, int32_t x, int32_t z,
                            int32_t count, int32_t floor, int32_t limit) {
    if (!column) {
        memset(heights, 0, (size_t)count);
        return;
    }
    const int32_t *from = &column->heights[z][x];
    int32_t i = 0;
    for (; i + LANES_32 <= count; i += LANES_32) {
        const vi32 low = splat_i32(floor),
                   clamped = confine_i32(load_i32(from + i), low, low + limit);
        store_first_as_u8((uint8_t *)heights + i, clamped - low, LANES_32);
    }
    for (; i < count; i++) {
        heights[i] = (int8_t)(clamp_i32(from[i], floor, floor + limit) - floor);
    }
}

#endif
