// Whole-array passes over blocks and ground.
#include "base/simd/byte_rows.h"
#include "voxel/bits.h"
#include "voxel/ground.h"

// The lowest and highest of the bytes at even places, and of those at odd places.
typedef struct byte_ranges {
    uint8_t lowest[2], highest[2];
} byte_ranges;

// `size` is even, and at least two vectors.
static byte_ranges find_ranges(const uint8_t *bytes, size_t size) {
    vu8 lowest = splat_u8(UINT8_MAX);
    vu8 highest = splat_u8(0);
    const size_t last = size - 2 * LANES_8;
    for (size_t at = 0; at < size; at += 2 * LANES_8) {
        const uint8_t *pair = bytes + (at < last ? at : last);
        const vu8 first = load_u8(pair);
        const vu8 second = load_u8(pair + LANES_8);
        lowest = min_u8(lowest, min_u8(first, second));
        highest = max_u8(highest, max_u8(first, second));
    }
    byte_ranges ranges = {{UINT8_MAX, UINT8_MAX}, {0, 0}};
    for (int lane = 0; lane < LANES_8; lane++) {
        uint8_t *low = &ranges.lowest[lane % 2];
        uint8_t *high = &ranges.highest[lane % 2];
        *low = lowest[lane] < *low ? lowest[lane] : *low;
        *high = highest[lane] > *high ? highest[lane] : *high;
    }
    return ranges;
}

block_range KERNEL(find_block_range)(const karst_block *blocks) {
    const byte_ranges ranges = find_ranges(blocks, KARST_CHUNK_VOLUME);
    return (block_range){ranges.lowest[ranges.lowest[1] < ranges.lowest[0]],
                         ranges.highest[ranges.highest[1] > ranges.highest[0]]};
}

ground_range KERNEL(find_ground_range)(const karst_ground *ground) {
    const byte_ranges ranges =
        find_ranges((const uint8_t *)ground, KARST_GROUND_VOLUME * sizeof *ground);
    ground_range range;
    memcpy(&range.lowest, ranges.lowest, sizeof range.lowest);
    memcpy(&range.highest, ranges.highest, sizeof range.highest);
    return range;
}

void KERNEL(clear_ground)(karst_ground *ground, size_t count) {
    for (size_t i = 0; i < count; i++) {
        ground[i] = KARST_GROUND_AIR;
    }
}
