// The stages of the biomes generator. Those that take a karst_terrain_desc need it to be the first
// member of a karst_biomes_desc.
#ifndef KARST_TERRAIN_BIOMES_STAGES_H
#define KARST_TERRAIN_BIOMES_STAGES_H

#include "karst/biomes.h"
#include "terrain/patches/patch.h"

// The stages give their sizes in voxels at these settings, and scale them to the user's.
#define USUAL_AMPLITUDE 640.0F
#define USUAL_FREQUENCY 0.0005F

// A bit for each two voxels of height, set where a cliff has its second rock.
#define CLIFF_LAYERS 0x9B1CE4C7U

enum {
    BATCH_COLUMNS = 128,
    FULL_ROOF = 7, // Voxels of rock over caves, away from their mouths.
};

// Columns that may lie anywhere, and what is known of them.
typedef struct column_batch {
    _Alignas(64) int32_t x[BATCH_COLUMNS];
    int32_t z[BATCH_COLUMNS];
    float heights[BATCH_COLUMNS], slopes[BATCH_COLUMNS]; // At full detail.
    int32_t count;                                       // At least 1.
} column_batch;

static inline const karst_biomes_desc *biomes_of(const karst_terrain_desc *desc) {
    _Static_assert(offsetof(karst_biomes_desc, terrain) == 0, "the two share an address");
    return (const karst_biomes_desc *)desc;
}

static inline int32_t sea_level(const karst_terrain_desc *desc) {
    return (int32_t)floorf(desc->base_height);
}

// Up to this step, the relief leaves out no octave that it has at full detail. Its narrowest cells
// are the last of the meanders, which are 20.6 usual voxels wide, or of the hills and gullies,
// whose first are 339.9. An octave is kept if its cells are 1.5 steps wide, and 4 voxels.
static inline int32_t sharp_step_of(const karst_terrain_desc *desc) {
    float hills = 339;
    for (int32_t octave = 1; octave < desc->octaves; octave++) {
        hills /= 2.24F;
    }
    return max_i32(2, (int32_t)(fminf(hills, 20) * USUAL_FREQUENCY / desc->frequency / 1.5F));
}

// A surface stage.
DECLARE_KERNEL(void, shape_biomes, const karst_terrain_desc *desc, const flat_grid *grid,
               int32_t finest, surface *ground);

// A fine surface stage.
DECLARE_KERNEL(void, shape_biomes_finely, const karst_terrain_desc *desc, const flat_grid *grid,
               spot_run spots, surface ground[SPOT_COUNT]);

// The heights of a batch, in an array for each spot. It sets whole vectors.
DECLARE_KERNEL(void, shape_batch, const karst_biomes_desc *desc, const column_batch *batch,
               spot_run spots, int32_t finest, float *const heights[]);

// A banding stage.
DECLARE_KERNEL(void, band_biomes, const karst_terrain_desc *desc, const flat_grid *grid,
               const strata *fine, strata *columns);

// Sets all but the heights of `land`. It flags a cave mouth wherever the roof would allow one.
DECLARE_KERNEL(void, describe_batch, const karst_biomes_desc *desc, const column_batch *batch,
               karst_land *land);

// Only the heights, the biomes and KARST_LAND_UNDER_WATER of `land` mean anything. They need no
// slopes, and so take a third of the work.
karst_result karst_glance_at_land(const karst_biomes_desc *desc, const karst_xz *columns,
                                  size_t count, karst_land *land, karst_error *error);

void karst_layer_cliffs(const strata *columns, const patch *target);

// Furnishings, for step 1.
DECLARE_KERNEL(void, fill_water, const karst_terrain_desc *desc, const strata *columns,
               const patch *target);
void karst_lay_ores(const karst_terrain_desc *desc, const patch *target);
karst_result karst_grow_crystals(const karst_terrain_desc *desc, const strata *columns,
                                 const patch *target, karst_simd simd, karst_error *error);

// Plants at step 1, and the canopy beyond.
overgrowing_stage karst_grow_vegetation;

const karst_biomes_desc *karst_biomes_or_defaults(const karst_biomes_desc *desc);

// Refuses what can be refused without a block table.
karst_result karst_biomes_check_desc(const karst_biomes_desc *desc, karst_error *error);
karst_result karst_biomes_check_blocks(const karst_biomes_desc *desc,
                                       const karst_block_table *blocks, karst_error *error);

#endif
