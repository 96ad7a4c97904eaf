// The height of each column of a chunk, counted for a whole slab of columns at once.
#include "light/sky.h"
#include "base/coordinates.h"
#include "base/simd/bit_planes.h"

enum { COUNT_BITS = 7 }; // For 0 to 64.

// Counts, for each column, the slabs from `start` up to `end` that have a shadow in or above them.
// Bit b of each count goes to planes[b].
static void count_covered(const karst_bits *shadows, int start, int end,
                          uint64_t planes[restrict COUNT_BITS][KARST_CHUNK_SIZE]) {
    // A column is covered in its first n slabs and no others, and the nth step of a Gray code flips
    // just the bit at n's lowest set bit. So each slab touches one plane.
    uint64_t covered[KARST_CHUNK_SIZE] = {0};
    for (int y = end - 1; y >= start; y--) {
        uint64_t *flipped = planes[__builtin_ctz((unsigned)(y - start + 1))];
        for (int z = 0; z < KARST_CHUNK_SIZE; z += LANES_64) {
            const vu64 columns = load_u64(covered + z) | load_u64(&shadows->rows[y][z]);
            store_u64(covered + z, columns);
            store_u64(flipped + z, load_u64(flipped + z) ^ columns);
        }
    }
    for (int bit = COUNT_BITS - 2; bit >= 0; bit--) { // From Gray code to binary.
        for (int z = 0; z < KARST_CHUNK_SIZE; z++) {
            planes[bit][z] ^= planes[bit + 1][z];
        }
    }
}

void KERNEL(raise_sky)(karst_sky *sky, const karst_bits *shadows, int32_t base_y) {
    // Nothing under the highest full slab shows.
    const int start = shadows->full_slabs ? 64 - __builtin_clzll(shadows->full_slabs) : 0;
    const int end = 64 - __builtin_clzll(shadows->used_slabs);
    uint64_t planes[COUNT_BITS][KARST_CHUNK_SIZE] = {{0}};
    count_covered(shadows, start, end, planes);
    uint8_t counts[KARST_CHUNK_AREA];
    for (int z = 0; z < KARST_CHUNK_SIZE; z++) {
        bytes_from_planes(counts + z * KARST_CHUNK_SIZE, &planes[0][z], KARST_CHUNK_SIZE,
                          COUNT_BITS);
    }

    const int32_t floor = base_y + start;
    const int32_t uncovered = shadows->full_slabs ? floor : INT32_MIN;
    int32_t lowest = INT32_MAX;
    for (int z = 0; z < KARST_CHUNK_SIZE; z++) {
        for (int x = 0; x < KARST_CHUNK_SIZE; x++) {
            const int32_t count = counts[z * KARST_CHUNK_SIZE + x];
            const int32_t height = max_i32(sky->heights[z][x], count ? floor + count : uncovered);
            sky->heights[z][x] = height;
            lowest = min_i32(lowest, height);
        }
    }
    sky->lowest = lowest;
    sky->highest = max_i32(sky->highest, base_y + end);
}
