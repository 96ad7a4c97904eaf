// One frame's draws, all of which are indirect.
#ifndef KARST_VULKAN_DRAW_LIST_H
#define KARST_VULKAN_DRAW_LIST_H

#include "vulkan/culling.h"

// What the vertex shader gets for each draw: shaders/quad.glsl.
typedef struct draw_instance {
    vec3 chunk_corner;
    float cell_size;
    uint32_t side;
    uint32_t first_face, first_lamps; // In words from the start of the page.
} draw_instance;

// One stream of these is both the indirect buffer and the buffer of instances.
typedef struct draw_record {
    VkDrawIndexedIndirectCommand command;
    draw_instance instance;
} draw_record;

// Draws that follow one another in one pass, and read the same page.
typedef struct draw_run {
    pass_kind pass;
    uint32_t page;
    uint32_t count;
} draw_run;

// Starts as all zeros, and is built anew for each frame.
typedef struct draw_list {
    stored indices; // Two triangles for each quad, shared by every draw of quads.
    visible_parts visible;
    draw_run *runs;
    uint32_t run_count;
    pool_span records;
    uint32_t record_count;
    uint64_t quad_count;
    uint64_t ground_triangle_count;
} draw_list;

karst_result karst_draw_list_create(storage *store, draw_list *list, karst_error *error);
void karst_draw_list_destroy(const karst_allocator *allocator, draw_list *list);

karst_result karst_draw_list_build(draw_list *list, storage *store, const chunk_meshes *meshes,
                                   const view *from, karst_error *error);

// Records the draws of the last build.
void karst_draw_list_record(const draw_list *list, const storage *store, VkPipelineLayout layout,
                            const pipeline_set *set, VkCommandBuffer commands);

// Notes that the present frame uses what the last build listed.
void karst_draw_list_finish(draw_list *list, storage *store);

#endif
