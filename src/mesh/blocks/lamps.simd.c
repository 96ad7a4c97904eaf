// The lamplight of faces, a batch at a time, in the same two steps as their records.
#include "base/simd/quarters.h"
#include "mesh/blocks/fetch.h"

// The cells in front of each face, as lines at V - 1, V and V + 1 with a quarter for each cell.
// The last line may be the very end of its array, so it lies a quarter higher than the others.
typedef struct lamp_lines {
    _Alignas(64) uint64_t low[BATCH];
    uint64_t middle[BATCH];
    uint64_t high[BATCH];
} lamp_lines;

ALWAYS_INLINE uint64_t four_glows(const karst_glow *from) {
    uint64_t glows;
    memcpy(&glows, from, sizeof glows);
    return glows;
}

ALWAYS_INLINE void fetch_along_x(lamp_lines *lines, const uint32_t *offsets, size_t count,
                                 const karst_glow *front, ptrdiff_t step) {
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        const karst_glow *line = front + offsets[i] - 1;
        lines->low[i] = four_glows(line - step);
        lines->middle[i] = four_glows(line);
        lines->high[i] = four_glows(line + step - 1);
    }
}

ALWAYS_INLINE uint64_t glows_along_z(const karst_glow *middle) {
    return middle[-LIGHT_ROW] | (uint64_t)middle[0] << 16 | (uint64_t)middle[LIGHT_ROW] << 32;
}

ALWAYS_INLINE void fetch_along_z(lamp_lines *lines, const uint32_t *offsets, size_t count,
                                 const karst_glow *front) {
#pragma GCC unroll 2
    for (size_t i = 0; i < count; i++) {
        const karst_glow *cell = front + offsets[i];
        lines->low[i] = glows_along_z(cell - LIGHT_SLAB);
        lines->middle[i] = glows_along_z(cell);
        lines->high[i] = glows_along_z(cell + LIGHT_SLAB) << 16;
    }
}

// Lines are dark from `count` to the end of the last vector.
static void fetch_lamps(lamp_lines *lines, const karst_glow *lamps, int side,
                        const uint32_t *indices, size_t count) {
    _Alignas(64) uint32_t offsets[BATCH];
    find_light_offsets(offsets, indices, count);
    const size_t last_vector = (count - 1) / LANES_64 * LANES_64;
    store_u64(lines->low + last_vector, splat_u64(0));
    store_u64(lines->middle + last_vector, splat_u64(0));
    store_u64(lines->high + last_vector, splat_u64(0));
    const karst_glow *front = lamps + first_light_in_front(side);
    if (is_x_side(side)) {
        fetch_along_z(lines, offsets, count, front);
    } else {
        fetch_along_x(lines, offsets, count, front, is_wall(side) ? LIGHT_SLAB : LIGHT_ROW);
    }
}

ALWAYS_INLINE vu64 greatest_bytes(const vu64 cells[4], uint64_t mask) {
    return (vu64)max_u8(max_u8((vu8)(cells[0] & mask), (vu8)(cells[1] & mask)),
                        max_u8((vu8)(cells[2] & mask), (vu8)(cells[3] & mask)));
}

// Red and blue have a byte each once green is masked off. The greatest byte has the greatest green
// whatever red lies under it.
ALWAYS_INLINE vu64 brightest_glows(const vu64 cells[4]) {
    return greatest_bytes(cells, 0x0F0F0F0F0F0F0F0FU) |
           (greatest_bytes(cells, UINT64_MAX) & 0x00F000F000F000F0U);
}

// Each corner's quarter looks for 3 in its own two bits of occlusion.
ALWAYS_INLINE vu64 walled_corners(vu64 records) {
    return (vu64)((vu16)(~SHUFFLE_QUARTERS(records, 0, 0, 0, 0) & 0xC00030000C000300U) == 0);
}

ALWAYS_INLINE vu64 face_lamps(vu64 low, vu64 middle, vu64 high, vu64 records) {
    const uint64_t even = 0x0000FFFF0000FFFFU;
    const vu64 beside = (low & ~even) | (high & even);
    const vu64 diagonal = (low & even) | (high & ~even);
    const vu64 cells[4] = {SHUFFLE_QUARTERS(middle, 1, 1, 1, 1),
                           SHUFFLE_QUARTERS(middle, 0, 2, 0, 2),
                           SHUFFLE_QUARTERS(beside, 1, 1, 2, 2),
                           SHUFFLE_QUARTERS(diagonal, 0, 2, 1, 3) & ~walled_corners(records)};
    return brightest_glows(cells);
}

// Asks for whatever slabs of lamps a batch needs and earlier ones have not asked for. Returns the
// byte that this reaches.
ALWAYS_INLINE size_t ask_for_slabs(const karst_block_mesher *mesher, const uint32_t *indices,
                                   size_t count) {
    const size_t slab = sizeof(karst_glow[LIGHT_SLAB]);
    const size_t lowest = indices[0] / KARST_CHUNK_AREA * slab;
    const size_t end = (indices[count - 1] / KARST_CHUNK_AREA + 3) * slab;
    size_t asked = mesher->lamps_asked > lowest ? mesher->lamps_asked : lowest;
    for (; asked < end; asked += CACHE_LINE) {
        prefetch_beyond(mesher->light.lamps, asked);
    }
    return asked;
}

// Asks for a little more with each vector of faces, slowly enough that it costs no time.
ALWAYS_INLINE size_t ask_for_more(const karst_glow *lamps, size_t asked) {
    enum { STEP = 16 * LANES_64 };
    if (asked >= sizeof(karst_glow[KARST_LIGHT_VOLUME])) {
        return asked;
    }
    for (size_t line = 0; line < STEP; line += CACHE_LINE) {
        prefetch_beyond(lamps, asked + line);
    }
    return asked + STEP;
}

void KERNEL(shade_lamps)(karst_block_mesher *mesher, int side, const uint32_t *indices,
                         const karst_face *records, size_t first, size_t count) {
    const karst_glow *cells = mesher->light.lamps;
    size_t asked = ask_for_slabs(mesher, indices, count);
    lamp_lines lines;
    fetch_lamps(&lines, cells, side, indices, count);
    // The last vector of a side must not reach into the next one's lamps.
    karst_face_lamps *lamps = count == BATCH ? mesher->lamps + first : lines.low;
    vu64 any = {0};
    for (size_t i = 0; i < count; i += LANES_64) {
        const vu64 corners = face_lamps(load_u64(lines.low + i), load_u64(lines.middle + i),
                                        load_u64(lines.high + i), load_u32_as_words(records + i));
        store_u64(lamps + i, corners);
        any |= corners;
        asked = ask_for_more(cells, asked);
    }
    mesher->lamps_asked = asked;
    if (count != BATCH) {
        memcpy(mesher->lamps + first, lamps, count * sizeof *lamps);
    }
    mesher->has_lamplight |= any_bit(any);
}
