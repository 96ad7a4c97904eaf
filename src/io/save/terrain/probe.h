// A probe: hashes of a few boxes of a generator's voxels, by which it is known again.
#ifndef KARST_IO_SAVE_TERRAIN_PROBE_H
#define KARST_IO_SAVE_TERRAIN_PROBE_H

#include "io/save/terrain/fields.h"

enum { PROBE_SITE_LIMIT = 16 };

typedef struct probe_site {
    karst_box box;
    uint64_t hash;
} probe_site;

typedef struct probe {
    uint32_t count;
    probe_site sites[PROBE_SITE_LIMIT];
} probe;

extern const layout karst_probe_layout;

// Chooses sites on the surface and hashes them. For both, `world` has passed its checks.
karst_result karst_probe_take(shelf *from, const karst_world_desc *world, probe *taken,
                              karst_error *error);

// Sets `*changed` to the first site whose voxels are no longer the same, or to NULL.
karst_result karst_probe_repeat(const karst_allocator *allocator, const karst_world_desc *world,
                                const probe *taken, const probe_site **changed, karst_error *error);

#endif
