#include "world/cells.h"

#include "base/memory.h"

static void fill_row(uint8_t *row, const cell_array *from, size_t count) {
    if (from->layer == LAYER_BLOCKS) {
        memset(row, from->uniform, count);
        return;
    }
    const karst_ground sample = from->uniform;
    for (size_t i = 0; i < count; i++) {
        memcpy(row + i * sizeof sample, &sample, sizeof sample);
    }
}

// The first voxel of each row of the part that two arrays share, and the length of those rows.
static karst_box row_starts(const cell_array *a, const cell_array *b, karst_box box,
                            size_t *count) {
    box = box_intersection(box, box_intersection(a->box, b->box));
    if (box_is_empty(box)) {
        *count = 0;
        return box;
    }
    *count = (size_t)box_size(box).x;
    return first_of_each_row(box);
}

void karst_cells_copy(const cell_array *to, const cell_array *from, karst_box box) {
    size_t count;
    const karst_box rows = row_starts(to, from, box, &count);
    FOR_EACH_IN_BOX (at, rows) {
        if (from->cells) {
            memmove(cell_address(to, at), cell_address(from, at), count * cell_bytes(to->layer));
        } else {
            fill_row(cell_address(to, at), from, count);
        }
    }
}

static void xor_row(uint8_t *restrict row, const uint8_t *restrict changes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        row[i] ^= changes[i];
    }
}

void karst_cells_xor(const cell_array *to, const cell_array *from, karst_box box) {
    size_t count;
    const karst_box rows = row_starts(to, from, box, &count);
    FOR_EACH_IN_BOX (at, rows) {
        xor_row(cell_address(to, at), cell_address(from, at), count * cell_bytes(to->layer));
    }
}

const void *karst_cells_whole(const voxels *contents, layer_index layer,
                              const karst_allocator *allocator, uint8_t **spare) {
    const cell_array own = layer_cells(contents, layer, (karst_int3){0});
    if (own.cells || !MEMORY_RESERVE(allocator, *spare, array_bytes(layer, own.box))) {
        return own.cells;
    }
    fill_row(*spare, &own, box_volume(own.box));
    return *spare;
}

bool karst_voxels_unshare(heap *memory, voxels *contents, layer_index layer) {
    const cell_array old = layer_cells(contents, layer, (karst_int3){0});
    void *cells = old.cells ? karst_buffer_unshare(memory, old.cells)
                            : karst_buffer_create(memory, buffer_of_layer(layer));
    if (!cells) {
        return false;
    }
    if (!old.cells) {
        fill_row(cells, &old, box_volume(old.box));
    }
    set_layer(contents, layer, cells);
    return true;
}
