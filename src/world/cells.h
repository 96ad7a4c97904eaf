// Either layer's cells over a box, so that blocks and ground are moved by the same code.
#ifndef KARST_WORLD_CELLS_H
#define KARST_WORLD_CELLS_H

#include "voxel/codec.h"
#include "world/voxels.h"

typedef struct cell_array {
    void *cells; // NULL if all are `uniform`, and then it can only be read.
    karst_box box;
    layer_index layer;
    uint16_t uniform;
} cell_array;

static inline uint32_t cell_bytes(layer_index layer) {
    return layer == LAYER_GROUND ? sizeof(karst_ground) : sizeof(karst_block);
}

static inline cell_layout layout_of(layer_index layer, karst_box box) {
    return (cell_layout){box_size(box), cell_bytes(layer)};
}

static inline size_t array_bytes(layer_index layer, karst_box box) {
    return box_volume(box) * cell_bytes(layer);
}

static inline void *cell_address(const cell_array *array, karst_int3 voxel) {
    return (uint8_t *)array->cells + box_index(array->box, voxel) * cell_bytes(array->layer);
}

// What a chunk's array of a layer covers.
static inline karst_box layer_box(layer_index layer, karst_int3 chunk) {
    return layer == LAYER_GROUND ? with_ground_border(box_of_chunk(chunk)) : box_of_chunk(chunk);
}

// The chunks whose arrays of a layer have cells of a box.
static inline karst_box chunks_holding(layer_index layer, karst_box box) {
    return chunks_of_box(layer == LAYER_GROUND ? box_stretched(box, 2, 1) : box);
}

// A layer of whole voxels. Write to it only after karst_voxels_unshare.
static inline cell_array layer_cells(const voxels *contents, layer_index layer, karst_int3 chunk) {
    const karst_box box = layer_box(layer, chunk);
    return layer == LAYER_GROUND
               ? (cell_array){(void *)contents->ground, box, layer, contents->uniform_ground}
               : (cell_array){(void *)contents->blocks, box, layer, contents->uniform_block};
}

// Each works on the part of `box` that both arrays cover. A copy may go towards the start of its
// own array.
void karst_cells_copy(const cell_array *to, const cell_array *from, karst_box box);
void karst_cells_xor(const cell_array *to, const cell_array *from, karst_box box);

// Has the generator fill a part of an array, whose first cell is at the voxel `origin`, and fills
// the rest with air. The part may be empty; its voxels must lie in the map.
karst_result karst_cells_generate(const karst_world_desc *desc, const cell_array *to,
                                  karst_box part, karst_int3 origin, int32_t step,
                                  karst_error *error);

// The same for the voxels in `wanted`, whether or not the generator has the layer.
karst_result karst_cells_generate_part(const karst_world_desc *desc, const cell_array *to,
                                       karst_box wanted, karst_error *error);

static inline karst_result karst_cells_generate_whole(const karst_world_desc *desc,
                                                      const cell_array *to, karst_error *error) {
    return karst_cells_generate_part(desc, to, to->box, error);
}

// A layer of whole voxels as an array. A uniform one is written out in `*spare`, which grows to fit
// and is the caller's to release. NULL if memory runs out.
const void *karst_cells_whole(const voxels *contents, layer_index layer,
                              const karst_allocator *allocator, uint8_t **spare);

// Gives whole voxels an array of a layer that nothing else refers to. False if memory runs out.
bool karst_voxels_unshare(heap *memory, voxels *contents, layer_index layer);

#endif
