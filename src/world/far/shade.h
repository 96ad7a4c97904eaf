// Sunlight on far ground, from sky heights alone. `sky` has one for each column of the window.
#ifndef KARST_WORLD_FAR_SHADE_H
#define KARST_WORLD_FAR_SHADE_H

#include "base/dispatch.h"
#include "world/far/sampling.h"

// `solid` is the highest density that is.
DECLARE_KERNEL(void, raise_ground_sky, int32_t *sky, const far_window *window, uint8_t solid);

// Whether any open sample lies under its sky height.
DECLARE_KERNEL(bool, has_shade, const int32_t *sky, const far_window *window, uint8_t solid);

// Writes the sun at the window's samples, except those on its walls, to an array over `sun_box`.
DECLARE_KERNEL(void, shade_ground, const int32_t *sky, const far_window *window, uint8_t *sun,
               karst_box sun_box);

// Dims the same samples by a level for each voxel from a sea's height down to the nearest ground.
// The sea ends with the columns of `map`.
DECLARE_KERNEL(void, shade_sea_bed, const far_window *window, karst_box map, int32_t sea,
               uint8_t solid, uint8_t *sun, karst_box sun_box);

#endif
