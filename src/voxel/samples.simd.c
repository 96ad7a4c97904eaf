// Whole-array passes over blocks and ground.
#include "base/simd/byte_rows.h"
#include "voxel/bits.h"
#include "voxel/ground.h"

// The lowest and highest of the bytes at even places, and of those at odd places.
typedef struct byte_ranges {
    uint8_t lowest[2], highest[2];
} byte_ranges;

typedef struct lane_ranges {
    vu8 lowest, highest;
} lane_ranges;

// `size` is even, and at least two vectors.
ALWAYS_INLINE lane_ranges scan_lanes(const uint8_t *bytes, size_t size) {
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
    return (lane_ranges){lowest, highest};
}

static byte_ranges find_ranges(const uint8_t *bytes, size_t size) {
    const lane_ranges lanes = scan_lanes(bytes, size);
    byte_ranges ranges = {{UINT8_MAX, UINT8_MAX}, {0, 0}};
    for (int lane = 0; lane < LANES_8; lane++) {
        uint8_t *low = &ranges.lowest[lane % 2];
        uint8_t *high = &ranges.highest[lane % 2];
        *low = lanes.lowest[lane] < *low ? lanes.lowest[lane] : *low;
        *high = lanes.highest[lane] > *high ? lanes.highest[lane] : *high;
    }
    return ranges;
}

// Folds the bytes of each word into its lowest, and then compares the words.
ALWAYS_INLINE uint8_t least_byte(vu8 bytes) {
    for (int shift = 32; shift >= 8; shift /= 2) {
        bytes = min_u8(bytes, (vu8)((vu64)bytes >> shift));
    }
    uint8_t least = bytes[0];
    for (int lane = 8; lane < LANES_8; lane += 8) {
        least = bytes[lane] < least ? bytes[lane] : least;
    }
    return least;
}

ALWAYS_INLINE block_range range_of(lane_ranges lanes) {
    return (block_range){least_byte(lanes.lowest), (karst_block)~least_byte(~lanes.highest)};
}

chunk_ranges KERNEL(find_block_ranges)(const karst_block *blocks) {
    chunk_ranges ranges;
    lane_ranges whole = {splat_u8(UINT8_MAX), splat_u8(0)};
    for (int y = 0; y < KARST_CHUNK_SIZE; y++, blocks += KARST_CHUNK_AREA) {
        const lane_ranges slab = scan_lanes(blocks, KARST_CHUNK_AREA);
        ranges.slabs[y] = range_of(slab);
        whole =
            (lane_ranges){min_u8(whole.lowest, slab.lowest), max_u8(whole.highest, slab.highest)};
    }
    ranges.whole = range_of(whole);
    return ranges;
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
