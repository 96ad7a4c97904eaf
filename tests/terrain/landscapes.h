// The built-in generators behind one interface, whichever layer they fill.
#ifndef TERRAIN_LANDSCAPES_H
#define TERRAIN_LANDSCAPES_H

#include "regions.h"
#include "twins/terrain.h"

typedef struct landscape {
    twin_landform form;
    karst_terrain_desc desc;
} landscape;

// Each generator in each layer.
enum { LANDSCAPE_COUNT = 2 * TWIN_LANDFORM_COUNT };

landscape default_landscape(twin_landform form, uint32_t layer);

// Number `index` of them, with its defaults. The numbers wrap round.
landscape nth_landscape(int32_t index);
landscape random_landscape(uint64_t *state, int32_t index);

// Points into `land`.
karst_generator generator_of(const landscape *land);

// Blocks widened to 16 bits, or ground. Release them with free.
uint16_t *voxels_of(const landscape *land, karst_region region, karst_simd simd);
karst_span span_of(const landscape *land, karst_region region, karst_simd simd);

// Moves a region up or down until it meets the terrain's span.
karst_region near_surface(const landscape *land, karst_region region, uint64_t *state);

bool is_solid(const landscape *land, uint16_t voxel);

void assert_equals_twin(const landscape *land, karst_region region);

// Checks the slices just above and below the span of a region's columns.
void assert_inside_bound(const landscape *land, karst_region region);

// Checks that `fill` fails as said, and `bound` too if `also_bound`.
void assert_refused(const landscape *land, karst_region region, bool also_bound,
                    karst_result expected, const char *words);

#endif
