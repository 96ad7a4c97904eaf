// A gentle slope stored in whole values is a staircase. Here it is blurred, along rows and then
// columns, at strides that halve. Each stride acts only where the ground is as level as steps of
// that width imply: so planes of any slope, cliffs and crests stay as they are.
#include "base/coordinates.h"
#include "base/memory.h"
#include "base/result.h"
#include "io/heightmap/heightmap.h"

enum {
    WIDEST_STRIDE = 16, // Evens out steps up to about three times as wide.
    STRIP_WIDTH = 32,   // Columns blurred together: a cache line of them.
    FINEST_SHIFT = 7,   // A value is split into 2^shift levels.
    COARSEST_SHIFT = 3,
    LEVEL_LIMIT = 1 << 13, // Keeps the sharpest bend within 16 bits.
    WIDENED_BYTE = 257,    // What 8-bit values are multiplied by when they are saved in 16 bits.
};

// Lines of levels, side by side.
typedef struct strip {
    uint16_t *levels;
    size_t pitch; // From one place on a line to the next.
    int32_t lines, length;
} strip;

static int16_t clamp_i16(int16_t value, int16_t low, int16_t high) {
    const int16_t raised = (int16_t)(value < low ? low : value);
    return (int16_t)(raised < high ? raised : high);
}

static int16_t magnitude(int16_t value) {
    const int16_t negated = (int16_t)-value;
    return (int16_t)(value > negated ? value : negated);
}

// Weights of 1, 2, 1 where the unevenness is up to one step, fading to no blur at two. At fine
// strides only the bend counts as uneven, since rounding also ripples steep slopes.
static inline void blur(const int16_t *restrict from, int16_t *restrict to, ptrdiff_t count,
                        ptrdiff_t offset, int16_t step, bool is_fine) {
    for (ptrdiff_t i = 0; i < count; i++) {
        const int16_t before = (int16_t)(from[i - offset] - from[i]);
        const int16_t after = (int16_t)(from[i + offset] - from[i]);
        const int16_t bend = (int16_t)(before + after);
        const int16_t rise = clamp_i16(magnitude(before), magnitude(after), INT16_MAX);
        const int16_t unevenness = (int16_t)(is_fine ? magnitude(bend) : rise);
        const int16_t limit = clamp_i16((int16_t)(2 * step - unevenness), 0, step);
        const int16_t pull = clamp_i16(bend, (int16_t)-limit, limit);
        to[i] = (int16_t)(from[i] + ((int16_t)(pull + 2) >> 2));
    }
}

// Continues each line past both ends, turned half round about the end, which keeps its slope.
static void extend(int16_t *first, ptrdiff_t lines, ptrdiff_t length, ptrdiff_t reach) {
    int16_t *last = first + (length - 1) * lines;
    for (ptrdiff_t offset = lines; offset <= reach * lines; offset += lines) {
        for (ptrdiff_t line = 0; line < lines; line++) {
            first[line - offset] = (int16_t)(2 * first[line] - first[line + offset]);
            last[line + offset] = (int16_t)(2 * last[line] - last[line - offset]);
        }
    }
}

static size_t room_for(int32_t lines, int32_t length) {
    return (size_t)lines * (size_t)(length + 2 * WIDEST_STRIDE);
}

static void settle(uint16_t *restrict levels, const int16_t *restrict blurred, int32_t count,
                   int16_t highest) {
    for (int32_t i = 0; i < count; i++) {
        levels[i] = (uint16_t)clamp_i16(blurred[i], 0, highest);
    }
}

static void even_strip(strip lines, int16_t step, int16_t highest, int16_t *scratch) {
    int16_t *from = scratch + WIDEST_STRIDE * lines.lines;
    int16_t *to = from + room_for(lines.lines, lines.length);
    const bool is_packed = lines.pitch == (size_t)lines.lines;
    const int32_t runs = is_packed ? 1 : lines.length;
    const int32_t run = is_packed ? lines.length * lines.lines : lines.lines;
    for (int32_t i = 0; i < runs; i++) {
        memcpy(from + i * run, lines.levels + (size_t)i * lines.pitch, sizeof *from * (size_t)run);
    }
    for (int32_t stride = WIDEST_STRIDE; stride > 0; stride /= 2) {
        if (2 * stride >= lines.length) {
            continue;
        }
        extend(from, lines.lines, lines.length, stride);
        blur(from, to, lines.lines * lines.length, lines.lines * stride, step, stride <= 2);
        int16_t *blurred = to;
        to = from;
        from = blurred;
    }
    for (int32_t i = 0; i < runs; i++) {
        settle(lines.levels + (size_t)i * lines.pitch, from + i * run, run, highest);
    }
}

static bool holds_widened_bytes(const uint16_t *values, size_t count) {
    size_t index = 0;
    while (index < count && values[index] >> 8 == (values[index] & UINT8_MAX)) {
        index++;
    }
    return index == count;
}

static void split_values(karst_heightmap *map, uint16_t spacing, int shift) {
    const int coarseness = spacing == WIDENED_BYTE ? 8 : 0; // Divides its multiples by 257.
    const uint16_t lowest = (uint16_t)map->info.lowest;
    uint16_t *levels = map->levels;
    for (size_t index = 0; index < (size_t)map->width * (size_t)map->depth; index++) {
        levels[index] = (uint16_t)((uint16_t)(levels[index] - lowest) >> coarseness << shift);
    }
    map->unit = (float)spacing / (float)(1 << shift);
    map->offset = lowest;
}

karst_result karst_heightmap_even_steps(karst_heightmap *map, karst_error *error) {
    const size_t width = (size_t)map->width;
    const uint16_t spacing =
        holds_widened_bytes(map->levels, width * (size_t)map->depth) ? WIDENED_BYTE : 1;
    const uint32_t value_count = (map->info.highest - map->info.lowest) / spacing + 1;
    int shift = FINEST_SHIFT;
    while (value_count << shift > LEVEL_LIMIT && shift >= COARSEST_SHIFT) {
        shift--;
    }
    if (value_count == 1 || shift < COARSEST_SHIFT) {
        return KARST_OK; // There are no steps, or so many that they are too small to matter.
    }
    const size_t room = room_for(1, map->width) + room_for(STRIP_WIDTH, map->depth);
    int16_t *scratch = memory_allocate(&map->allocator, 2 * room * sizeof *scratch);
    if (!scratch) {
        return out_of_memory(error);
    }
    split_values(map, spacing, shift);
    const int16_t step = (int16_t)(1 << shift);
    const int16_t highest = (int16_t)((value_count - 1) << shift);
    for (int32_t z = 0; z < map->depth; z++) {
        even_strip((strip){map->levels + width * (size_t)z, 1, 1, map->width}, step, highest,
                   scratch);
    }
    for (int32_t x = 0; x < map->width; x += STRIP_WIDTH) {
        const int32_t lines = min_i32(STRIP_WIDTH, map->width - x);
        even_strip((strip){map->levels + x, width, lines, map->depth}, step, highest, scratch);
    }
    memory_release(&map->allocator, scratch);
    return KARST_OK;
}
