// What a block mesh should hold, worked out one face at a time.
#ifndef TWINS_BLOCK_MESH_H
#define TWINS_BLOCK_MESH_H

#include "karst/block_mesh.h"

typedef struct twin_cell {
    karst_block block;
    bool hides_faces;
    uint8_t sun; // A level, or KARST_LIGHT_OUTSIDE.
    karst_glow lamps;
    uint32_t clear; // Its KARST_BLOCK_CLEAR flag, if any.
    bool is_ground;
} twin_cell;

// Any blocks, in any coordinates.
typedef struct twin_scene {
    twin_cell (*cell_at)(const void *context, karst_int3 voxel);
    const void *context;
} twin_scene;

// The scene that a mesher's input describes, from -1 to 64. It keeps the pointer.
twin_scene twin_scene_of(const karst_block_input *input);

// The record of one side of a block, with KARST_SHADE_* bits; 0 if that face is not drawn.
// Shores are of KARST_WATER.
karst_face twin_face(twin_scene scene, karst_int3 block, int side, uint32_t shading);

// The KARST_PASS_* of the faces of a block, or of the shore in a voxel with none.
int32_t twin_pass(twin_cell cell);

// The lamplight on a side of a block that is drawn.
karst_face_lamps twin_face_lamps(twin_scene scene, karst_int3 block, int side);

// What a fully shaded record becomes with only some KARST_SHADE_* bits.
karst_face twin_reshade(karst_face face, uint32_t shading);

// The voxel that lies u and v along a side's axes from `voxel`, and `out` in the way it faces.
karst_int3 twin_step(karst_int3 voxel, int side, int32_t u, int32_t v, int32_t out);

// The records of a chunk, by side and block index; 0 where no face is drawn.
typedef struct twin_faces {
    karst_face sides[KARST_SIDE_COUNT][KARST_CHUNK_VOLUME];
    karst_face_lamps lamps[KARST_SIDE_COUNT][KARST_CHUNK_VOLUME];
} twin_faces;

void twin_chunk_faces(const karst_block_input *input, uint32_t shading, twin_faces *faces);

// Spreads out a packed or plain mesh. False if it has a face twice, or one outside the chunk.
bool twin_spread_mesh(const karst_quad_mesh *mesh, twin_faces *faces);

// How many quads full greedy merging makes of faces whose records agree in the bits of `key`.
// It ignores lamps, and clears the faces.
uint32_t twin_greedy_count(twin_faces *faces, uint32_t key);

#endif
