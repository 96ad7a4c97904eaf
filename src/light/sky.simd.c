// The height of each column of a chunk, counted for a whole slab of columns at once.
#include "light/sky.h"
#include "base/coordinates.h"
#include "base/simd/bit_planes.h"

enum { COUNT_BITS = 2 * NIBBLE_BITS };

// Counts, for each column, the slabs from `start` up to `end` that have a shadow in or above them.
// Bit b of each count goes to plane b, which is a word for each row.
static void count_covered(const karst_bits *shadows, int start, int end,
                          uint64_t *restrict planes) {
    // A column is covered in its first n slabs and no others, and the nth step of a Gray code flips
    // just the bit at n's lowest set bit. So each slab touches one plane.
    uint64_t covered[KARST_CHUNK_SIZE] = {0};
    for (int y = end - 1; y >= start; y--) {
        uint64_t *flipped = planes + __builtin_ctz((unsigned)(y - start + 1)) * KARST_CHUNK_SIZE;
        for (int z = 0; z < KARST_CHUNK_SIZE; z += LANES_64) {
            const vu64 columns = load_u64(covered + z) | load_u64(&shadows->rows[y][z]);
            store_u64(covered + z, columns);
            store_u64(flipped + z, load_u64(flipped + z) ^ columns);
        }
    }
    for (int bit = COUNT_BITS - 2; bit >= 0; bit--) { // From Gray code to binary.
        for (int z = 0; z < KARST_CHUNK_SIZE; z++) {
            planes[bit * KARST_CHUNK_SIZE + z] ^= planes[(bit + 1) * KARST_CHUNK_SIZE + z];
        }
    }
}

ALWAYS_INLINE void read_nibbles(nibble_rows *nibbles, const uint64_t *planes) {
    vu64 words[NIBBLE_BITS];
    for (int bit = 0; bit < NIBBLE_BITS; bit++) {
        words[bit] = load_u64(planes + bit * KARST_CHUNK_SIZE);
    }
    interleave_planes(words);
    unpack_nibbles(nibbles, words);
}

static void unpack_counts(const uint64_t *planes, uint8_t *counts) {
    for (int z = 0; z < KARST_CHUNK_SIZE; z += LANES_64) {
        nibble_rows low;
        nibble_rows high;
        read_nibbles(&low, planes + z);
        read_nibbles(&high, planes + NIBBLE_BITS * KARST_CHUNK_SIZE + z);
        for (int row = 0; row < LANES_64; row++) {
            for (int i = 0; i < ROW_BYTES / LANES_8; i++, counts += LANES_8) {
                store_u64(counts, (vu64)low.rows[row][i] | (vu64)high.rows[row][i] << NIBBLE_BITS);
            }
        }
    }
}

void KERNEL(raise_sky)(karst_sky *sky, const karst_bits *shadows, int32_t base_y) {
    // Nothing under the highest full slab shows.
    const int start = shadows->full_slabs ? 64 - __builtin_clzll(shadows->full_slabs) : 0;
    const int end = 64 - __builtin_clzll(shadows->used_slabs);
    uint64_t planes[COUNT_BITS * KARST_CHUNK_SIZE] = {0};
    count_covered(shadows, start, end, planes);
    uint8_t counts[KARST_CHUNK_AREA];
    unpack_counts(planes, counts);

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
