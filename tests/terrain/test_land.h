// A plain generator that uses the structure stage, as a user's would.
#ifndef TERRAIN_TEST_LAND_H
#define TERRAIN_TEST_LAND_H

#include "regions.h"

typedef struct test_land {
    karst_structure_table table;
    uint32_t seed, layer;
    karst_land everywhere;                            // What `shape` starts from.
    void (*shape)(karst_xz column, karst_land *land); // May be NULL.
} test_land;

// Level grass whose first air is at height 0, with one entry.
test_land level_land(karst_structure entry);

// Ridges of slope 0.5 that run along Z, 100 voxels apart.
void make_ridges(karst_xz column, karst_land *land);

karst_land test_land_at(const test_land *world, int32_t x, int32_t z);
karst_structure_stage stage_of(const test_land *world);

// It points to `world`.
karst_generator generator_of(const test_land *world);

typedef struct sampled {
    karst_region region;
    karst_block *blocks;
    uint8_t *tops; // All 0 at step 1.
} sampled;

sampled sample_blocks(const karst_generator *generator, karst_region region, karst_simd simd);
void release_sampled(sampled *blocks);

// The block at a sample, which is air outside the region.
karst_block block_at(const sampled *blocks, int32_t i, int32_t j, int32_t k);

// A model that fills a box with palette entry 1, but for entry 2 in its top corner of lowest X and
// Z.
karst_model *marked_box(karst_int3 size);

// An entry for such a model, in bricks with a mark of planks.
karst_structure entry_of_box(const karst_model *model);

#endif
