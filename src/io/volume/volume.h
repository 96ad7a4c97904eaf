// A volume in memory.
#ifndef KARST_IO_VOLUME_VOLUME_H
#define KARST_IO_VOLUME_VOLUME_H

#include "karst/volume.h"

enum { TILE_SIZE = 16 };

// The heights between which a square of columns holds anything but air. Empty if top <= bottom.
typedef struct tile_span {
    int32_t bottom, top;
} tile_span;

struct karst_volume {
    karst_allocator allocator;
    karst_volume_info info;
    karst_int3 size;
    uint32_t layer;
    uint8_t threshold; // The highest value that is not solid.
    uint8_t *values;   // In the file's order.
    tile_span *tiles;  // X runs fastest.
};

static inline int32_t tiles_across(int32_t voxels) {
    return (voxels + TILE_SIZE - 1) / TILE_SIZE;
}

#endif
