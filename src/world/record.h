// An edited chunk as bytes: in memory, in a store and over a network. Numbers are little-endian.
//
//     0   'C'
//     1   the version: 1
//     2   the layers that it has: 1 for blocks, 2 for ground, or 3. The others are the generator's.
//     3   0
//     4   the chunk's X, Y and Z, as three int32
//     16  the size of its blocks, as a uint32
//     20  its 64^3 blocks, and then its 67^3 ground, each as voxel/codec.h encodes it
#ifndef KARST_WORLD_RECORD_H
#define KARST_WORLD_RECORD_H

#include "world/cells.h"

typedef struct record_parts {
    karst_int3 chunk;
    uint32_t layers; // Bit i: it has layer i.
    const uint8_t *bytes[LAYERS];
    size_t sizes[LAYERS];
} record_parts;

// Writes some of the layers of whole voxels to `bytes`, which has room for KARST_CHUNK_BYTES_LIMIT,
// and gives the size, or 0 if memory runs out. `spare` is as for karst_cells_whole.
size_t karst_record_write(const voxels *contents, karst_int3 chunk, uint32_t layers,
                          karst_simd simd, const karst_allocator *allocator, uint8_t **spare,
                          uint8_t *bytes);

// Both are safe on any bytes, and false if they make no sense.
bool karst_record_split(const void *bytes, size_t size, record_parts *parts);
bool karst_record_decode(const record_parts *parts, layer_index layer, void *cells,
                         karst_simd simd);

// Decodes a layer for a world. A block that its table lacks is damage too.
bool karst_record_load(const record_parts *parts, layer_index layer, void *cells,
                       const karst_world_desc *desc);

enum { RECORD_UNDECODABLE = 1 };

// generate.c. Fills a chunk from the layers of a record, and the rest from the generator, with air
// outside the map. Gives KARST_OK, RECORD_UNDECODABLE or a failure.
karst_result karst_voxels_load(heap *memory, const karst_world_desc *desc, karst_int3 chunk,
                               const record_parts *edited, voxels *contents, karst_error *error);

#endif
