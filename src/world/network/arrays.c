// The array of a write, cut into tiles of a chunk's size for the codec.
#include "base/memory.h"
#include "world/cells.h"
#include "world/network/message.h"

enum { BEST_COMPRESSION = 4096 }; // No byte of the codec's stands for as many as this.

static cell_array array_of(const karst_edit *write) {
    const karst_box box = {.max = box_size(write->box)};
    return write->kind == KARST_EDIT_WRITE_GROUND
               ? (cell_array){(void *)write->ground, box, LAYER_GROUND, 0}
               : (cell_array){(void *)write->blocks, box, LAYER_BLOCKS, 0};
}

static karst_result stream_tiles(stream *wire, const cell_array *whole,
                                 const karst_allocator *allocator, karst_simd simd,
                                 karst_error *error) {
    const layer_index layer = whole->layer;
    const karst_box largest = box_intersection(whole->box, box_of_chunk((karst_int3){0}));
    const size_t tile_bytes = array_bytes(layer, largest);
    uint8_t *scratch =
        memory_allocate(allocator, tile_bytes + karst_encoded_bound(layout_of(layer, largest)));
    if (!scratch) {
        return out_of_memory(error);
    }
    const karst_box tiles = chunks_of_box(whole->box);
    FOR_EACH_IN_BOX (at, tiles) {
        const cell_array tile = {scratch, box_intersection(whole->box, box_of_chunk(at)), layer, 0};
        if (!wire->in) {
            karst_cells_copy(&tile, whole, tile.box);
        }
        karst_stream_cells(wire, scratch, layout_of(layer, tile.box), scratch + tile_bytes, simd);
        if (wire->has_failed) {
            break;
        }
        if (wire->in) {
            karst_cells_copy(whole, &tile, tile.box);
        }
    }
    memory_release(allocator, scratch);
    return wire->has_failed ? malformed_edit(error) : KARST_OK;
}

karst_result karst_write_array(stream *wire, const karst_edit *write,
                               const karst_allocator *allocator, karst_simd simd,
                               karst_error *error) {
    const cell_array whole = array_of(write);
    return stream_tiles(wire, &whole, allocator, simd, error);
}

karst_result karst_read_array(stream *wire, karst_edit *write, const karst_allocator *allocator,
                              karst_simd simd, void **cells, karst_error *error) {
    cell_array whole = array_of(write);
    const size_t size = array_bytes(whole.layer, whole.box);
    if (size / BEST_COMPRESSION > wire->size - wire->at) {
        return malformed_edit(error);
    }
    whole.cells = *cells = memory_allocate(allocator, size);
    if (!whole.cells) {
        return out_of_memory(error);
    }
    write->blocks = whole.cells;
    write->ground = whole.cells;
    return stream_tiles(wire, &whole, allocator, simd, error);
}
