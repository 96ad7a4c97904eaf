// A finite map computed whole by the plain twins, to hold a streamed world against.
#ifndef WORLD_REGION_H
#define WORLD_REGION_H

#include "base/coordinates.h"
#include "world/host.h"

// Arrays over the map.
typedef struct whole {
    karst_box map;
    const karst_block_table *table;
    karst_block *blocks;
    karst_ground *ground;
    uint8_t *sun;
} whole;

whole whole_compute(const karst_world_desc *desc);
void whole_free(whole *region);

// The inverse of box_index.
karst_int3 voxel_in(karst_box box, size_t index);

// Streams the whole map, showing each mesh to `inspect`. Checks that queries agree with the region,
// and that other orders, thread counts and instruction sets give the same meshes.
void assert_streams_alike(karst_world_desc desc, const whole *region,
                          void (*inspect)(void *context, const karst_event *event), void *context);

#endif
