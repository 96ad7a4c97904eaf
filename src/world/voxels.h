// One immutable version of a chunk's contents. Jobs read it while the world moves on.
#ifndef KARST_WORLD_VOXELS_H
#define KARST_WORLD_VOXELS_H

#include "karst/world.h"
#include "world/heap.h"

typedef enum bits_role {
    BITS_FILLED,
    BITS_HIDES_FACES,
    BITS_STOPS_LIGHT,
    BITS_CASTS_SHADOW,
    BITS_ROLES,
} bits_role;

typedef enum voxel_detail {
    VOXELS_UNKNOWN,
    VOXELS_BITS,    // Only the bits, which is all that neighbours need.
    VOXELS_UNIFORM, // Every block is `uniform`.
    VOXELS_ARRAY,   // They are in `blocks`.
} voxel_detail;

typedef struct voxels {
    voxel_detail detail;
    karst_block uniform;
    const karst_block *blocks;          // A buffer.
    const karst_bits *bits[BITS_ROLES]; // Buffers (mostly the same one), NULL or the full bits.
} voxels;

// Fills a chunk from the generator, with air outside the map.
karst_result karst_voxels_generate(heap *memory, const karst_world_desc *desc, karst_int3 chunk,
                                   voxels *contents, karst_error *error);

// What a column's span alone says of one of its chunks, which may be nothing.
voxels karst_voxels_from_span(karst_span span, karst_box map, karst_int3 chunk);

// Another reference to the same contents.
voxels karst_voxels_share(const voxels *contents);

// Leaves them unknown.
void karst_voxels_release(heap *memory, voxels *contents);

// Lets go of the array of blocks, if there is one, and keeps the bits.
void karst_voxels_drop_array(heap *memory, voxels *contents);

static inline bool voxels_are_air(const voxels *contents) {
    return contents->detail == VOXELS_UNIFORM && contents->uniform == KARST_AIR;
}

#endif
