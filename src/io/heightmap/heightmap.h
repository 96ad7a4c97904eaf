// A heightmap in memory.
#ifndef KARST_IO_HEIGHTMAP_HEIGHTMAP_H
#define KARST_IO_HEIGHTMAP_HEIGHTMAP_H

#include "base/once.h"
#include "karst/far_mesh.h"
#include "karst/heightmap.h"

struct karst_heightmap {
    karst_allocator allocator;
    karst_heightmap_info info;
    int32_t width, depth;
    uint16_t *levels; // A pixel's value is level * unit + offset, which floats give exactly.
    // Picture n has the mean level of each square of 2^(n + 1) pixels a side.
    uint16_t *means[KARST_LEVEL_LIMIT - 1];
    once averaged; // The means are untouched room until they are first asked for.
    float unit, offset;
    karst_terrain_desc terrain;
};

static inline float height_of(const karst_heightmap *map, float level) {
    return (level * map->unit + map->offset) * map->info.scale;
}

// The hook that gives the heights of the levels.
karst_terrain_hook karst_heightmap_surface(karst_heightmap *map);

// The stages of loading, in order.

// Sets the size, the levels, and what the info says of the file. The levels are the values.
karst_result karst_heightmap_read(karst_heightmap *map, const char *path, karst_error *error);

// Chooses the scale, if it is 0, then the map and the terrain's settings.
karst_result karst_heightmap_shape(karst_heightmap *map, float scale, uint32_t layer,
                                   karst_error *error);

// Makes the levels finer, and spreads each step of one value over the flat ground beside it.
karst_result karst_heightmap_even_steps(karst_heightmap *map, karst_error *error);

// Makes room for the means, and gives the terrain its hook for them.
karst_result karst_heightmap_reserve_means(karst_heightmap *map, karst_error *error);

#endif
