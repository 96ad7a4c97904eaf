// Merging pieces into quads. They come in the order of their cells: by Y, then Z, then X.
//
// A table says which quad a piece might extend. The two are compared in full, so a stale entry does
// no harm and the tables are never cleared. Whether they join is too random to branch on.
#ifndef KARST_MESH_FAR_MERGE_H
#define KARST_MESH_FAR_MERGE_H

#include "base/memory.h"
#include "mesh/far/pieces.h"

// An axis of a side, as the places of its coordinate and of its extent in a quad.
typedef struct merge_axis {
    uint32_t place_shift, extent_shift, extent_mask;
} merge_axis;

// Extends quads[*latest] by `next` if they join, or else appends it. Gives the new count.
ALWAYS_INLINE uint32_t extend_or_append(karst_far_quad *quads, uint32_t count, uint32_t *latest,
                                        karst_far_quad next, merge_axis axis) {
    quads[count] = next;
    const uint32_t index = *latest < count ? *latest : count;
    const karst_far_quad before = quads[index];
    const uint32_t extent_bits = axis.extent_mask << axis.extent_shift;
    const uint32_t extent = (before.look >> axis.extent_shift & axis.extent_mask) + 1;
    const uint32_t differences = ((before.place + (extent << axis.place_shift)) ^ next.place) |
                                 ((before.look ^ next.look) & ~extent_bits);
    // All ones if they join, so that it picks the target by XOR, and as -1 takes back the count.
    const uint32_t joins = -(uint32_t)(differences == 0);
    const uint32_t target = count ^ ((count ^ index) & joins);
    quads[target].look = next.look + (extent << axis.extent_shift & joins);
    *latest = target;
    return count + 1 + joins;
}

static inline void start_mesh(karst_far_mesher *mesher) {
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        mesher->sides[side].count = 0;
    }
}

ALWAYS_INLINE bool stack_pieces(karst_far_mesher *mesher, int side, const karst_far_quad *pieces,
                                size_t piece_count) {
    stacks *stacked = &mesher->sides[side];
    if (!MEMORY_RESERVE(&mesher->allocator, stacked->quads, stacked->count + piece_count)) {
        return false;
    }
    const merge_axis v = {is_wall(side) ? FAR_Y_SHIFT : FAR_Z_SHIFT, FAR_HEIGHT_SHIFT, 4095};
    karst_far_quad *quads = stacked->quads;
    uint32_t count = stacked->count;
    for (size_t i = 0; i < piece_count; i++) {
        const karst_int3 at = karst_far_quad_corner(pieces[i]);
        uint32_t *latest = &stacked->latest[at.x + (is_wall(side) ? at.z * STACK_PITCH : 0)];
        count = extend_or_append(quads, count, latest, pieces[i], v);
    }
    stacked->count = count;
    return true;
}

ALWAYS_INLINE uint32_t widen_stacks(karst_far_mesher *mesher, int side, karst_far_quad *quads) {
    const bool runs_along_z = is_x_side(side);
    const merge_axis u = {runs_along_z ? FAR_Z_SHIFT : 0, FAR_WIDTH_SHIFT, 255};
    const karst_far_quad *stacked = mesher->sides[side].quads;
    const uint32_t stack_count = mesher->sides[side].count;
    uint32_t count = 0;
    for (uint32_t i = 0; i < stack_count; i++) {
        const karst_int3 at = karst_far_quad_corner(stacked[i]);
        uint32_t *latest = &mesher->latest_run[at.y % WHOLE][runs_along_z ? at.x : 0];
        count = extend_or_append(quads, count, latest, stacked[i], u);
    }
    return count;
}

// At full detail, the faces at the foot of a wall have two corners of occlusion 2, and so do those
// in the inner corners of a staircase. A far wall has the shape of the many that it stands for, so
// its height says what share of them are at the foot, and its width what share are in a corner.
ALWAYS_INLINE void occlude_walls(karst_far_quad *quads, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t width = karst_far_quad_width(quads[i]);
        const uint32_t height = karst_far_quad_height(quads[i]);
        // Four quarters times a cell's height over the wall's, rounded, with no division.
        const int32_t foot = (height <= 18) + (height <= 25) + (height <= 42) + (height <= 128);
        const int32_t corner = width == 1;
        quads[i].look |= (uint32_t)(foot + corner) << FAR_OCCLUSION_SHIFT;
    }
}

static inline bool finish_mesh(karst_far_mesher *mesher, int32_t level, karst_far_mesh *mesh) {
    size_t room = 0;
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        room += mesher->sides[side].count;
    }
    if (!MEMORY_RESERVE(&mesher->allocator, mesher->quads, room)) {
        return false;
    }
    *mesh = (karst_far_mesh){.quads = mesher->quads, .level = level};
#pragma GCC unroll 6
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        karst_far_quad *quads = mesher->quads + mesh->quad_count;
        const uint32_t count = widen_stacks(mesher, side, quads);
        if (is_wall(side)) {
            occlude_walls(quads, count);
        }
        mesh->quad_count += count;
        mesh->side_starts[side + 1] = mesh->quad_count;
    }
    return true;
}

#endif
