// A chunk and the cells around it, as a mesher's input.
#ifndef MESH_SCENE_H
#define MESH_SCENE_H

#include "twins/block_mesh.h"

typedef struct test_chunk {
    karst_block_input input; // Its blocks and light are allocated alone, so that overruns show.
    karst_light light;
    karst_glow *lamps; // The scene's. They are in `light` only once a test puts them there.
    karst_bits filled;
    karst_bits hides_faces[KARST_NEIGHBOURHOOD];
    karst_clear_input clear;
    karst_bits *clear_bits;
} test_chunk;

// Asks the scene once for each cell from -1 to 64. Bits with none set become NULL, and `filled` is
// the centre's own bits where they are equal, as in a world.
test_chunk *test_chunk_create(twin_scene scene);

// Gives the input the same scene's clear blocks and ground, with shores of KARST_WATER.
void test_chunk_add_clear(test_chunk *chunk, twin_scene scene);

void test_chunk_destroy(test_chunk *chunk);

// Air in full sun, or a block that hides faces and holds no light.
twin_cell ordinary_cell(int32_t block);

typedef struct noise {
    uint64_t seed;
    int32_t per_mille; // Of the cells that are filled.
    int32_t types;
    int32_t clear_types; // The first so many hide no faces.
    karst_int3 grain;    // Cells are alike in boxes of 2 to these powers.
} noise;

// A scene of random blocks and light, whose context is a `noise`.
twin_cell noise_cell(const void *context, karst_int3 at);

// A mesher with the default allocator.
karst_block_mesher *test_mesher(karst_simd simd);

#endif
