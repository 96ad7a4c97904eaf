// What the rest of the library knows of a renderer.
#ifndef KARST_VULKAN_RENDERER_INTERNAL_H
#define KARST_VULKAN_RENDERER_INTERNAL_H

#include "vulkan/draw/draw_list.h"
#include "vulkan/draw/maps.h"
#include "vulkan/look/block_looks.h"
#include "vulkan/meshes/changes.h"

// The views of a frame. The cascades come last.
enum { EYE, BED, MIRROR, FIRST_CASCADE, VIEW_LIMIT = FIRST_CASCADE + CASCADE_LIMIT };

typedef struct frame_slot {
    VkDescriptorPool pool;
    VkDescriptorSet descriptors;
} frame_slot;

struct karst_renderer {
    karst_device *device;
    pipelines pipelines;
    storage store;
    texture_array textures;
    block_looks looks;
    stored stored_looks;
    stored quad_indices;
    ground_looks ground;
    bool has_ground_textures;
    chunk_meshes meshes;
    karst_mesher_choice mesher;
    changes changes;

    maps maps[KARST_QUALITY_HIGH + 1]; // For each quality that has been used.
    draw_list draws[VIEW_LIMIT];
    frame_slot slots[KARST_FRAMES_IN_FLIGHT_LIMIT];
};

#endif
