// The sides of a block, as near and far meshes see them.
#ifndef KARST_MESH_SIDES_H
#define KARST_MESH_SIDES_H

#include "base/axes.h"
#include "karst/blocks.h"

typedef struct side_frame {
    int u, v;        // The axes.
    uint32_t normal; // As a vertex has it: a signed byte for each axis, X lowest.
    uint32_t mirror; // Which corner has the texture's origin.
    bool clockwise;  // Seen from outside, corners 0, 1 and 3 turn that way.
} side_frame;

static const side_frame side_frames[KARST_SIDE_COUNT] = {
    [KARST_SIDE_NEG_X] = {AXIS_Z, AXIS_Y, 0x000081, 2, false},
    [KARST_SIDE_POS_X] = {AXIS_Z, AXIS_Y, 0x00007F, 3, true},
    [KARST_SIDE_NEG_Y] = {AXIS_X, AXIS_Z, 0x008100, 2, false},
    [KARST_SIDE_POS_Y] = {AXIS_X, AXIS_Z, 0x007F00, 0, true},
    [KARST_SIDE_NEG_Z] = {AXIS_X, AXIS_Y, 0x810000, 3, true},
    [KARST_SIDE_POS_Z] = {AXIS_X, AXIS_Y, 0x7F0000, 2, false},
};

static inline bool is_x_side(int side) {
    return side <= KARST_SIDE_POS_X;
}

static inline bool is_wall(int side) {
    return side != KARST_SIDE_NEG_Y && side != KARST_SIDE_POS_Y;
}

#endif
