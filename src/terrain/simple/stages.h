// The stages of the hills, ridged and caves generators.
#ifndef KARST_TERRAIN_SIMPLE_STAGES_H
#define KARST_TERRAIN_SIMPLE_STAGES_H

#include "terrain/patches/patch.h"

// Surface stages.
DECLARE_KERNEL(void, shape_hills, const karst_terrain_desc *desc, const flat_grid *grid,
               int32_t finest, surface *ground);
DECLARE_KERNEL(void, shape_ridged, const karst_terrain_desc *desc, const flat_grid *grid,
               int32_t finest, surface *ground);

// A banding stage.
DECLARE_KERNEL(void, band_columns, const karst_terrain_desc *desc, const flat_grid *grid,
               const strata *fine, strata *columns);

// Noise for a stage, without the octaves after the first whose cells are under `finest` voxels.
void karst_terrain_octaves(octave_set *octaves, const karst_noise *noise, int32_t finest);

// Whether even the first octave of some noise would alias.
static inline bool is_too_fine(float frequency, int32_t finest) {
    return finest > 1 && frequency * (float)finest > 1;
}

#endif
