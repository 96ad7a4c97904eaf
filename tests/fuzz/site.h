// A small world of both layers that stays loaded between inputs, since making one takes long.
#ifndef FUZZ_SITE_H
#define FUZZ_SITE_H

#include "base/coordinates.h"
#include "fuzz/harness.h"

enum { SITE_SIDE = 8, SITE_VOLUME = SITE_SIDE * SITE_SIDE * SITE_SIDE };

// It lies across a border of chunks.
static const karst_box site_map = {{-4, 1, 1}, {4, 1 + SITE_SIDE, 1 + SITE_SIDE}};

typedef struct site_voxels {
    karst_block blocks[SITE_VOLUME];
    karst_ground ground[SITE_VOLUME];
} site_voxels;

// Settings for another like it, with no threads. They last until the next call.
karst_world_desc site_desc(uint32_t layer);

// Nothing updates it, so its edits are applied at once.
karst_world *site_world(void);

// Also checks that each block is a known one.
site_voxels site_read(const karst_world *world);

#endif
