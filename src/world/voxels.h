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
    VOXELS_BITS,  // Only the bits, which is all that neighbours need.
    VOXELS_WHOLE, // Each layer too: its array or, with none, its uniform value.
} voxel_detail;

typedef struct voxels {
    voxel_detail detail;
    bool has_surface; // Its ground has both solid and open samples.
    karst_block uniform_block;
    karst_ground uniform_ground;
    const karst_block *blocks;          // A buffer.
    const karst_ground *ground;         // A buffer, with its border: a mesh needs no neighbour's.
    const karst_bits *bits[BITS_ROLES]; // Buffers (mostly the same one), NULL or the full bits.
} voxels;

static const voxels air_voxels = {.detail = VOXELS_WHOLE, .uniform_ground = KARST_GROUND_AIR};

static inline bool has_ground(const karst_world_desc *desc) {
    return desc->generator.layers & KARST_LAYER_GROUND;
}

static inline bool has_blocks(const karst_world_desc *desc) {
    return desc->generator.layers != KARST_LAYER_GROUND;
}

// The voxels whose chunks may have a mesh. Ground is closed off in the cell between a map's first
// sample and the air before it, and that cell belongs to the chunk before.
static inline karst_box meshed_box(const karst_world_desc *desc) {
    const karst_int3 low = desc->map.min;
    const int32_t border = has_ground(desc);
    return (karst_box){{low.x - border, low.y - border, low.z - border}, desc->map.max};
}

// A chunk with the border that its ground has.
static inline karst_box with_ground_border(karst_box box) {
    return (karst_box){{box.min.x - 1, box.min.y - 1, box.min.z - 1},
                       {box.max.x + 2, box.max.y + 2, box.max.z + 2}};
}

// What a column's span alone says of one of its chunks, which may be nothing.
voxels karst_voxels_from_span(const karst_world_desc *desc, karst_span span, karst_int3 chunk);

// Fills a chunk from the generator, with air outside the map.
karst_result karst_voxels_generate(heap *memory, const karst_world_desc *desc, karst_int3 chunk,
                                   voxels *contents, karst_error *error);

// Another reference to the same bits.
const karst_bits *karst_bits_share(const karst_bits *bits);
void karst_bits_release(heap *memory, const karst_bits *bits);

// Another reference to the same contents.
voxels karst_voxels_share(const voxels *contents);

// Leaves them unknown.
void karst_voxels_release(heap *memory, voxels *contents);

// Lets go of the layers' arrays, if there are any, and keeps the bits.
void karst_voxels_drop_arrays(heap *memory, voxels *contents);

static inline bool voxels_have_arrays(const voxels *contents) {
    return contents->blocks || contents->ground;
}

static inline bool voxels_are_uniform(const voxels *contents) {
    return contents->detail == VOXELS_WHOLE && !voxels_have_arrays(contents);
}

static inline bool voxels_are_air(const voxels *contents) {
    return voxels_are_uniform(contents) && contents->uniform_block == KARST_AIR &&
           contents->uniform_ground == KARST_GROUND_AIR;
}

static inline bool voxels_may_show(const voxels *contents) {
    return contents->detail == VOXELS_UNKNOWN || contents->bits[BITS_FILLED] ||
           contents->has_surface;
}

#endif
