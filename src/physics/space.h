// The world as one query sees it.
//
// Positions are local: they are measured from the voxel where the query starts, so the arithmetic
// is the same anywhere in the world. Voxels and cells keep the world's coordinates.
#ifndef KARST_PHYSICS_SPACE_H
#define KARST_PHYSICS_SPACE_H

#include "base/coordinates.h"
#include "physics/bounds.h"
#include "world/peek.h"

typedef struct space {
    const karst_world *world;
    const karst_block_table *blocks;
    karst_int3 origin;
    karst_filter filter;
    uint32_t block_flags; // It meets blocks with any of these; with none, all but air.
    uint8_t last_solid;   // The greatest density that is solid.

    // The last chunk that was looked at.
    karst_int3 chunk;
    bool is_loaded;
    chunk_view view;
} space;

void karst_space_open(space *around, const karst_world *world, karst_filter filter, vec start);

static inline vec space_local(const space *around, vec position) {
    return vec_sub(position, vec_of(around->origin));
}

static inline vec space_global(const space *around, vec position) {
    return vec_add(position, vec_of(around->origin));
}

static inline vec space_corner(const space *around, karst_int3 voxel) {
    return vec_of(int3_sub(voxel, around->origin));
}

static inline karst_int3 space_voxel(const space *around, vec position) {
    return int3_add(vec_floor(position), around->origin);
}

// The chunk that holds a voxel, until the next call; NULL if it is unknown.
static inline const chunk_view *space_chunk(space *around, karst_int3 voxel) {
    const karst_int3 chunk = chunk_holding(voxel);
    if ((chunk.x ^ around->chunk.x) | (chunk.y ^ around->chunk.y) | (chunk.z ^ around->chunk.z)) {
        around->chunk = chunk;
        around->is_loaded = karst_world_peek(around->world, chunk, &around->view);
    }
    return around->is_loaded ? &around->view : NULL;
}

static inline karst_block block_at(const chunk_view *view, karst_int3 voxel) {
    const int32_t index =
        karst_chunk_index(local_of(voxel.x), local_of(voxel.y), local_of(voxel.z));
    return view->blocks ? view->blocks[index] : view->uniform_block;
}

static inline bool space_has_flag(const space *around, karst_block block, uint32_t flags) {
    return block < around->blocks->count && around->blocks->types[block].flags & flags;
}

static inline bool space_counts(const space *around, karst_block block) {
    return around->block_flags ? space_has_flag(around, block, around->block_flags)
                               : block != KARST_AIR;
}

// Something that a ray or a box has met.
typedef struct touch {
    uint32_t layer;   // 0 for unknown terrain.
    karst_int3 voxel; // The block, or the lowest sample of the cell.
    vec point;        // On it or near.
    vec normal;       // Of unit length, or zero if the query began inside.
} touch;

// Fills in all of a hit but its position and distance. Gives KARST_HIT or KARST_NOT_READY.
karst_result karst_space_describe(space *around, const touch *met, karst_hit *hit);

#endif
