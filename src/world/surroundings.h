// All that lies around a chunk and that its light and meshes depend on.
#ifndef KARST_WORLD_SURROUNDINGS_H
#define KARST_WORLD_SURROUNDINGS_H

#include "world/voxels.h"

typedef struct surroundings {
    karst_int3 chunk;
    voxels around[KARST_NEIGHBOURHOOD];
    const karst_sky *skies[3][3]; // Buffers.
    const karst_free_lamp *free_lamps;
    uint32_t free_lamp_count;
} surroundings;

// An input for the light kernels, with the box that it points to.
typedef struct light_scene {
    karst_light_input input;
    karst_box map;
} light_scene;

// Light's heights count from the map's lowest chunk, so that they stay within the coordinate limit
// even in the chunk under it that closes ground off.
static inline int32_t light_height(const karst_world_desc *desc, int32_t chunk_y) {
    return (chunk_y - chunk_of(desc->map.min.y)) * KARST_CHUNK_SIZE;
}

// The chunk at an index of the neighbourhood of another.
static inline karst_int3 neighbour_of(karst_int3 chunk, int32_t index) {
    return (karst_int3){chunk.x + index % 3 - 1, chunk.y + index / 9 - 1,
                        chunk.z + index / 3 % 3 - 1};
}

void karst_light_scene_of(const karst_world_desc *desc, const surroundings *near,
                          light_scene *scene);

// Counts a reference to, or lets go of, each buffer of voxels and sky.
void karst_surroundings_retain(const surroundings *near);
void karst_surroundings_release(heap *memory, surroundings *near);

// Likewise for light whose arrays are buffers.
karst_light karst_light_share(karst_light light);
void karst_light_release(heap *memory, karst_light *light);

#endif
