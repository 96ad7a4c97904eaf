// Sunlight on far ground, one sample at a time.
#ifndef TWINS_FAR_SHADE_H
#define TWINS_FAR_SHADE_H

#include "world/far/sampling.h"

// The height over a column's highest solid sample, or INT32_MIN.
int32_t twin_ground_sky(const far_window *window, uint8_t solid, int32_t x, int32_t z);

// Both take a sample that is not on the window's walls.
uint8_t twin_ground_sun(const far_window *window, uint8_t solid, karst_int3 at);
uint8_t twin_sea_bed_sun(const far_window *window, uint8_t solid, int32_t sea, karst_int3 at);

#endif
