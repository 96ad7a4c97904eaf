#include "world/surroundings.h"

#include <string.h>

// The part of the map around a chunk, moved so that the chunk's lowest voxel is at `origin`.
static karst_box map_around(karst_box map, karst_int3 chunk, karst_int3 origin) {
    const karst_box own = box_of_chunk(chunk);
    const karst_int3 low = own.min;
    return box_moved(box_intersection(map, box_grown(own, KARST_CHUNK_SIZE)),
                     int3_sub(origin, low));
}

void karst_light_scene_of(const karst_world_desc *desc, const surroundings *near,
                          light_scene *scene) {
    karst_light_input *input = &scene->input;
    input->origin = (karst_int3){0, light_height(desc, near->chunk.y), 0};
    scene->map = map_around(desc->map, near->chunk, input->origin);
    input->map = &scene->map;
    for (int i = 0; i < KARST_NEIGHBOURHOOD; i++) {
        input->stops_light[i] = near->around[i].bits[BITS_STOPS_LIGHT];
        input->lamps[i] = near->around[i].lamps;
    }
    memcpy(input->skies, near->skies, sizeof input->skies);
    input->free_lamps = near->free_lamps;
    input->free_lamp_count = near->free_lamp_count;
}

void karst_surroundings_retain(const surroundings *near) {
    for (int i = 0; i < KARST_NEIGHBOURHOOD; i++) {
        karst_voxels_share(&near->around[i]);
    }
    for (int i = 0; i < 9; i++) {
        karst_buffer_retain(near->skies[i / 3][i % 3]);
    }
}

void karst_surroundings_release(heap *memory, surroundings *near) {
    for (int i = 0; i < KARST_NEIGHBOURHOOD; i++) {
        karst_voxels_release(memory, &near->around[i]);
    }
    for (int i = 0; i < 9; i++) {
        karst_buffer_release(memory, near->skies[i / 3][i % 3]);
    }
}

karst_light karst_light_share(karst_light light) {
    karst_buffer_retain(light.sun);
    karst_buffer_retain(light.lamps);
    return light;
}

void karst_light_release(heap *memory, karst_light *light) {
    karst_buffer_release(memory, light->sun);
    karst_buffer_release(memory, light->lamps);
    *light = (karst_light){0};
}
