// One view's draws, all of which are indirect.
#ifndef KARST_VULKAN_DRAW_LIST_H
#define KARST_VULKAN_DRAW_LIST_H

#include "vulkan/view/culling.h"

// What the vertex shader gets for each draw: shaders/quad.glsl.
typedef struct draw_instance {
    vec3 chunk_corner;
    float cell_size;
    uint32_t side;
    uint32_t first_face, first_lamps; // In words from the start of the page; 0 for no lamps.
} draw_instance;

// One stream of these is both the indirect buffer and the buffer of instances.
typedef struct draw_record {
    VkDrawIndexedIndirectCommand command;
    draw_instance instance;
} draw_record;

// Draws that follow one another in one pass, and read the same page and indices.
typedef struct draw_run {
    pass_kind pass;
    uint32_t page;
    bool is_sorted; // Its indices are the list's own.
    uint32_t slice; // Each is drawn in a rendering of its own.
    uint32_t count;
} draw_run;

// Starts as all zeros, and is built anew for each frame.
typedef struct draw_list {
    visible_parts visible;
    draw_run *runs;
    uint32_t run_count;
    uint32_t passes; // A bit for each that has a run.
    pool_span quad_indices;
    pool_span records;
    uint32_t record_count;
    pool_span sorted_indices;
    uint32_t sorted_count;
    uint32_t *face_order;
    uint64_t slice_triangles;
    uint64_t quad_count;
    uint64_t ground_triangle_count;
} draw_list;

// Two triangles for each quad, which every list shares.
karst_result karst_quad_indices_create(storage *store, stored *indices, karst_error *error);

void karst_draw_list_destroy(const karst_allocator *allocator, draw_list *list);

// Whether it fails or not, karst_draw_list_finish must follow.
karst_result karst_draw_list_build(draw_list *list, storage *store, const chunk_meshes *meshes,
                                   const view *from, pool_span quad_indices, karst_error *error);

static inline uint64_t draw_list_triangles(const draw_list *list) {
    return 2 * list->quad_count + list->ground_triangle_count;
}

static inline bool draw_list_is_sliced(const draw_list *list) {
    return list->run_count > 0 && list->runs[list->run_count - 1].slice > 0;
}

// Records the draws of the last build whose passes lie from `first` up to `end`, within a rendering
// of `target`, which it ends and resumes between slices.
void karst_draw_list_record(const draw_list *list, const storage *store, VkPipelineLayout layout,
                            const pipeline_set *set, pass_kind first, pass_kind end,
                            const karst_frame *target);

// Notes that the last frame recorded uses what the last build listed.
void karst_draw_list_finish(draw_list *list, storage *store);

#endif
