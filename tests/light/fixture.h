// What the tests of floods share.
#ifndef LIGHT_FIXTURE_H
#define LIGHT_FIXTURE_H

#include "base/coordinates.h"
#include "light/relight.h"
#include "light/scene.h"
#include "support/test.h"
#include "twins/sun.h"

enum { SIZE = KARST_CHUNK_SIZE, FAR = 2 * SIZE };

// The lighters serve every test, so that whatever one flood leaves behind meets the next.
extern karst_lighter *lighters[KARST_SIMD_AVX512 + 1];
extern twin_lighter *twin;
extern test_scene world;

int create_lighters(void **state);
int destroy_lighters(void **state);

karst_int3 random_cell(uint64_t *seed, int32_t low, int32_t high);
karst_int3 sum(karst_int3 a, karst_int3 b);

void fill_layer(int32_t bottom, int32_t top, cell_kind kind);

// Ground at any height, with boxes of every kind in it and over it.
void build_random_scene(uint64_t *seed);

// Sets the glow of the block at a cell, and updates the input. scene_reset takes all away.
void set_lamp(karst_int3 cell, karst_glow glow);

#endif
