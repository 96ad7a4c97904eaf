// An edited chunk as bytes: in memory, in a store and, if whole, over a network. Numbers are
// little-endian.
//
//     0   'C'
//     1   the version: 1
//     2   the layers that it has: 1 for blocks, 2 for ground, or 3. The others are the generator's.
//     3   1 if its ground is only its differences from the generator's, and otherwise 0
//     4   the chunk's X, Y and Z, as three int32
//     16  the size of its blocks, as a uint32
//     20  its 64^3 blocks, and then its 67^3 ground, each as voxel/codec.h encodes it
//
// Differences are six bytes for the corners of a box within the 67^3, and then that box, encoded.
#ifndef KARST_WORLD_RECORD_H
#define KARST_WORLD_RECORD_H

#include "world/cells.h"

typedef struct record_parts {
    karst_int3 chunk;
    uint32_t layers; // Bit i: it has layer i.
    const uint8_t *bytes[LAYERS];
    size_t sizes[LAYERS];
    karst_box differing; // What differences cover, from the array's corner. Empty if it is whole.
} record_parts;

static inline bool has_differences(const record_parts *parts) {
    return !box_is_empty(parts->differing);
}

// Differences may go only where they will never be laid on other terrain. With no store to write
// to, they stay in their world.
static inline bool takes_differences(const karst_store *store) {
    return !store->write || store->has_fixed_terrain;
}

// Writes some of the layers of whole voxels to `bytes`, which has room for KARST_CHUNK_BYTES_LIMIT,
// and gives the size, or 0 if memory runs out. `spare` is as for karst_cells_whole.
size_t karst_record_write(const voxels *contents, karst_int3 chunk, uint32_t layers,
                          karst_simd simd, const karst_allocator *allocator, uint8_t **spare,
                          uint8_t *bytes);

// Writes a record from its parts, and gives the size. Its blocks may be in place already.
size_t karst_record_join(const record_parts *parts, uint8_t *bytes);

// Both are safe on any bytes, and false if they make no sense. Differences decode as their box.
bool karst_record_split(const void *bytes, size_t size, record_parts *parts);
bool karst_record_decode(const record_parts *parts, layer_index layer, void *cells,
                         karst_simd simd);

// The rest give KARST_OK, this or a failure.
enum { RECORD_UNDECODABLE = 1 };

// Fills a layer's whole array for a world. Only the voxels in `wanted` need be right. A block that
// its table lacks is damage too.
karst_result karst_record_load(const record_parts *parts, const cell_array *to, karst_box wanted,
                               heap *memory, const karst_world_desc *desc, karst_error *error);

// Writes a record that has differences as a whole one. `bytes` is as for karst_record_write.
karst_result karst_record_expand(const record_parts *parts, heap *memory,
                                 const karst_world_desc *desc, uint8_t *bytes, size_t *size,
                                 karst_error *error);

// generate.c. Fills a chunk from the layers of a record, and the rest from the generator, with air
// outside the map.
karst_result karst_voxels_load(heap *memory, const karst_world_desc *desc, karst_int3 chunk,
                               const record_parts *edited, voxels *contents, karst_error *error);

#endif
