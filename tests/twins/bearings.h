// The distances from samples to a chunk's surface, and the digest of ground, one sample at a time.
#ifndef TWINS_BEARINGS_H
#define TWINS_BEARINGS_H

#include "world/far/digest.h"

// As the kernel find_bearings.
void twin_find_bearings(const karst_ground *ground, uint8_t solid, bearing *bearings);

// As the kernel digest_ground, but given all of the generator's samples of chunk (0, 0, 0).
void twin_digest_ground(const layer_change *change, const far_window *whole, uint16_t *entries);

#endif
