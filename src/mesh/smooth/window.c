#include "mesh/smooth/window.h"

#include "base/memory.h"

// A layer reads four slabs. When the window is full, the last three move back to its start.
enum { KEPT_SLABS = 3, MOST_FRESH_SLABS = 8 };

static int32_t fresh_slabs(const smooth_field *field) {
    return field->size.y < MOST_FRESH_SLABS ? field->size.y : MOST_FRESH_SLABS;
}

bool karst_window_reserve(karst_smooth_mesher *mesher) {
    const smooth_field *field = &mesher->field;
    const size_t count = (size_t)((KEPT_SLABS + fresh_slabs(field)) * field->slab);
    return MEMORY_RESERVE(&mesher->allocator, mesher->window, count + SMOOTH_SPARE);
}

static void copy_slab(const smooth_field *field, const karst_ground *samples, int32_t y,
                      karst_ground *to) {
    const size_t width = (size_t)field->size.x, depth = (size_t)field->size.z;
    const size_t row = (size_t)field->row;
    const karst_ground *from =
        samples + (size_t)(y < field->size.y ? y : field->size.y - 1) * depth * width;
    for (size_t z = 1; z <= depth; z++, from += width) {
        to[z * row] = from[0];
        memcpy(to + z * row + 1, from, width * sizeof *to);
        to[z * row + 1 + width] = from[width - 1];
    }
    memcpy(to, to + row, row * sizeof *to);
    memcpy(to + (depth + 1) * row, to + depth * row, row * sizeof *to);
}

const karst_ground *karst_window_raise(karst_smooth_mesher *mesher, const karst_ground *samples,
                                       int32_t y) {
    const smooth_field *field = &mesher->field;
    const ptrdiff_t slab = field->slab;
    karst_ground *above = mesher->window + (KEPT_SLABS + y % fresh_slabs(field)) * slab;
    if (y == 0) {
        copy_slab(field, samples, 0, above - 2 * slab);
        copy_slab(field, samples, 0, above - slab);
    } else if (y % fresh_slabs(field) == 0) {
        memcpy(mesher->window, mesher->window + fresh_slabs(field) * slab,
               (size_t)(KEPT_SLABS * slab) * sizeof *above);
    }
    copy_slab(field, samples, y + 1, above);
    return above - slab + field->row + 1;
}
