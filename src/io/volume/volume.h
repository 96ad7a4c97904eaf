// A volume in memory.
#ifndef KARST_IO_VOLUME_VOLUME_H
#define KARST_IO_VOLUME_VOLUME_H

#include "base/once.h"
#include "karst/far_mesh.h"
#include "karst/volume.h"

enum { TILE_SIZE = 16, MEAN_COPIES = KARST_LEVEL_LIMIT - 1 };

// The heights between which a square of columns holds anything but air. Empty if top <= bottom.
typedef struct tile_span {
    int32_t bottom, top;
} tile_span;

struct karst_volume {
    karst_allocator allocator;
    karst_volume_info info;
    karst_int3 size;
    uint32_t layer;
    uint8_t threshold;           // The highest value that is not solid.
    uint8_t *values;             // In the file's order.
    uint8_t *means[MEAN_COPIES]; // Item n: of cubes 2^(n + 1) voxels a side.
    once averaged;               // The means are untouched room until they are first asked for.
    tile_span *tiles;            // X runs fastest.
};

static inline int32_t tiles_across(int32_t voxels) {
    return (voxels + TILE_SIZE - 1) / TILE_SIZE;
}

karst_result karst_volume_check_desc(const karst_volume_desc *desc, karst_error *error);

// Refuses a size that is past the limits.
karst_result karst_volume_check_size(karst_int3 size, karst_error *error);

// Is asked for each value once: in order, unless there is a task system.
typedef struct volume_reader {
    karst_result (*read)(void *context, uint64_t start, void *values, size_t count,
                         karst_error *error);
    void *context;
} volume_reader;

// `desc` has a size, and has passed both checks.
karst_result karst_volume_read(volume_reader reader, const karst_volume_desc *desc,
                               karst_volume **made, karst_error *error);

// Gives false if memory runs out.
bool karst_volume_reserve_means(karst_volume *volume);

// Fills a valid request whose step is above 1 from the mean value around each sample.
void karst_volume_fill_far(karst_volume *volume, const karst_fill *fill);

#endif
