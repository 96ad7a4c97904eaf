// The distances from samples to a chunk's surface, one sample at a time.
#ifndef TWINS_BEARINGS_H
#define TWINS_BEARINGS_H

#include "world/far/digest.h"

// As the kernel find_bearings.
void twin_find_bearings(const karst_ground *ground, uint8_t solid, bearing *bearings);

#endif
