// How a chunk's blocks have changed, one voxel at a time.
#ifndef TWINS_DIGEST_H
#define TWINS_DIGEST_H

#include "world/far/digest.h"

// As the kernel compare_blocks, but for the header's levels. The survey must start as zeros.
void twin_compare_blocks(layer_change *change, digest_header *header);

// As the kernel digest_blocks, but given all of the generator's cells of chunk (0, 0, 0).
void twin_digest_blocks(const layer_change *change, const far_window *whole, uint16_t *entries);

#endif
