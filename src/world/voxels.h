// One immutable version of a chunk's contents. Jobs read it while the world moves on.
#ifndef KARST_WORLD_VOXELS_H
#define KARST_WORLD_VOXELS_H

#include "base/coordinates.h"
#include "karst/world.h"
#include "world/heap.h"

typedef enum layer_index { LAYER_BLOCKS, LAYER_GROUND, LAYERS } layer_index;

typedef enum bits_role {
    BITS_FILLED,
    BITS_HIDES_FACES,
    BITS_STOPS_LIGHT,
    BITS_CASTS_SHADOW,
    BITS_CUT_OUT,
    BITS_PLANT,
    BITS_TRANSLUCENT,
    BITS_LIQUID,
    BITS_ROLES,
} bits_role;

typedef enum voxel_detail {
    VOXELS_UNKNOWN,
    VOXELS_BITS,  // Only the bits and lamps, which is all that neighbours need.
    VOXELS_WHOLE, // Each layer too: its array or, with none, its uniform value.
} voxel_detail;

typedef struct voxels {
    voxel_detail detail;
    uint32_t recorded; // Bit i: layer i was loaded from an edited chunk's record.
    bool has_surface;  // Its ground has both solid and open samples.
    karst_block uniform_block;
    karst_ground uniform_ground;
    const karst_block *blocks;          // A buffer.
    const karst_ground *ground;         // A buffer, with its border: a mesh needs no neighbour's.
    const karst_bits *bits[BITS_ROLES]; // Buffers (mostly the same one), NULL or the full bits.
    karst_lamps lamps;                  // A buffer.
} voxels;

// An edited chunk, compressed. A buffer that it should have and lacks is in the store.
typedef struct packed_layers {
    const uint8_t *record;  // As record.h has it.
    const uint8_t *digest;  // How the edits look at coarse levels.
    uint32_t layers;        // Bit i: the record has layer i. 0 if there is no record.
    uint32_t digest_levels; // Bit L: the digest changes some sample of level L. 0 if there is none.
    bool is_as_generated;   // Its edits have come to nothing, so a store need not keep it.
} packed_layers;

static const voxels air_voxels = {.detail = VOXELS_WHOLE, .uniform_ground = KARST_GROUND_AIR};

static inline bool has_ground(const karst_world_desc *desc) {
    return desc->generator.layers & KARST_LAYER_GROUND;
}

static inline bool has_blocks(const karst_world_desc *desc) {
    return desc->generator.layers != KARST_LAYER_GROUND;
}

static inline bool gives_samples(const karst_world_desc *desc) {
    return has_ground(desc) && desc->outputs & KARST_OUTPUT_GROUND_SAMPLES;
}

static inline bool generates(const karst_world_desc *desc, layer_index layer) {
    return layer == LAYER_GROUND ? has_ground(desc) : has_blocks(desc);
}

// The voxels whose chunks may have a mesh. Ground is closed off in the cell between a map's first
// sample and the air before it, and that cell belongs to the chunk before.
static inline karst_box meshed_box(const karst_world_desc *desc) {
    return box_stretched(desc->map, 1, 0);
}

// Those whose chunks may have one without being edited.
static inline karst_box generated_box(const karst_world_desc *desc) {
    return has_ground(desc) ? meshed_box(desc) : desc->map;
}

// A chunk with the border that its ground has.
static inline karst_box with_ground_border(karst_box box) {
    return box_stretched(box, 1, 2);
}

// The flags, of which a block needs any, that put it in a role; none for BITS_FILLED.
static inline uint32_t role_flags(bits_role role) {
    static const uint32_t flags[BITS_ROLES] = {
        [BITS_HIDES_FACES] = KARST_BLOCK_HIDES_FACES,
        [BITS_STOPS_LIGHT] = KARST_BLOCK_STOPS_LIGHT,
        [BITS_CASTS_SHADOW] = KARST_BLOCK_STOPS_LIGHT | KARST_BLOCK_STOPS_SUN,
        [BITS_CUT_OUT] = KARST_BLOCK_CUT_OUT,
        [BITS_PLANT] = KARST_BLOCK_PLANT,
        [BITS_TRANSLUCENT] = KARST_BLOCK_TRANSLUCENT,
        [BITS_LIQUID] = KARST_BLOCK_LIQUID,
    };
    return flags[role];
}

static inline bool has_role(const karst_block_table *blocks, int block, bits_role role) {
    return role == BITS_FILLED ? block != KARST_AIR : blocks->types[block].flags & role_flags(role);
}

static inline bool bit_at(const karst_bits *bits, karst_int3 cell) {
    return bits && bits->rows[cell.y][cell.z] >> cell.x & 1;
}

static inline karst_block block_at(const voxels *contents, karst_int3 cell) {
    return contents->blocks ? contents->blocks[karst_chunk_index(cell.x, cell.y, cell.z)]
                            : contents->uniform_block;
}

static inline karst_ground ground_at(const voxels *contents, karst_int3 cell) {
    return contents->ground ? contents->ground[karst_ground_index(cell.x, cell.y, cell.z)]
                            : contents->uniform_ground;
}

static inline buffer_kind buffer_of_layer(layer_index layer) {
    return layer == LAYER_GROUND ? BUFFER_GROUND : BUFFER_BLOCKS;
}

static inline void set_layer(voxels *contents, layer_index layer, const void *buffer) {
    if (layer == LAYER_GROUND) {
        contents->ground = buffer;
    } else {
        contents->blocks = buffer;
    }
}

// What a column's span alone says of one of its chunks, which may be nothing.
voxels karst_voxels_from_span(const karst_world_desc *desc, karst_span span, karst_int3 chunk);

// Adds bits and lamps to voxels that have only their layers, and drops arrays that are uniform.
// With `forgets_air`, ground that is all clear air counts as uniform whatever its materials.
karst_result karst_voxels_derive(heap *memory, const karst_world_desc *desc, karst_int3 chunk,
                                 bool forgets_air, voxels *contents, karst_error *error);

packed_layers karst_packed_share(const packed_layers *layers);
void karst_packed_release(heap *memory, packed_layers *layers);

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
