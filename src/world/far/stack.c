#include "world/far/stack.h"

#include "base/memory.h"
#include "mesh/far/mesher.h"
#include "voxel/ground.h"
#include "world/far/shade.h"

enum {
    // Two chunks, so that a surface which crosses between them is still generated in one request.
    WINDOW_CELLS = KARST_GROUND_SIZE * KARST_GROUND_SIZE * (KARST_GROUND_SIZE + KARST_CHUNK_SIZE),
    SHOWN_BEDROCK = 2, // Slices under a span whose materials may reach a mesh.
};

karst_result karst_stack_start(const far_job *far, far_stack *stack, int32_t level,
                               karst_box footprint) {
    const double start = karst_job_clock();
    karst_box varied = {0};
    for (layer_index layer = 0; layer < LAYERS; layer++) {
        karst_span *span = &stack->spans[layer];
        TRY(karst_far_bound(far->desc, level, layer, footprint, span, &far->work->error));
        if (span->bottom < span->top || span->solid_below) {
            varied = box_joined(varied, with_heights(footprint, span->bottom - 1, span->top));
        }
        const karst_box column = with_heights(footprint, INT32_MIN, INT32_MAX);
        varied = box_joined(varied, karst_edited_hull(far, level, layer, column));
    }
    stack->window = (far_window){with_heights(footprint, 0, 0), level, NULL, NULL, NULL};
    stack->varied = with_heights(footprint, varied.min.y - 1, varied.max.y);
    stack->room = WINDOW_CELLS / box_size(footprint).x / box_size(footprint).z;
    stack->lowest = stack->scanned = INT32_MAX;
    far->work->seconds.generate += karst_job_clock() - start;
    return KARST_OK;
}

far_contents karst_stack_contents(const far_job *far, const far_stack *stack, layer_index layer,
                                  karst_box box) {
    const int32_t level = stack->window.level;
    if (!box_is_empty(karst_edited_hull(far, level, layer, box))) {
        return FAR_MIXED;
    }
    const karst_span span = stack->spans[layer];
    const karst_box map = karst_far_map(far->desc, level, layer);
    const karst_box filled =
        with_heights(map, span.solid_below ? map.min.y : span.bottom, span.top);
    if (box_is_empty(box_intersection(box, filled))) {
        return FAR_AIR;
    }
    return box.max.y <= span.bottom && box_encloses(map, box) ? FAR_SOLID : FAR_MIXED;
}

// Bedrock is generated only where the map's edge or an edit may lay it bare.
static karst_result fill_layer(const far_job *far, const far_stack *stack, layer_index layer) {
    const far_window *window = &stack->window;
    const karst_span span = stack->spans[layer];
    int32_t bottom = span.bottom;
    if (span.solid_below) {
        const karst_box bedrock = with_heights(window->box, window->box.min.y, span.bottom);
        const bool is_hidden = karst_stack_contents(far, stack, layer, bedrock) == FAR_SOLID;
        bottom = is_hidden ? span.bottom - SHOWN_BEDROCK : INT32_MIN;
    }
    const far_window under = window_slices(window, INT32_MIN, bottom);
    const far_window within = window_slices(window, bottom, span.top);
    const far_window over = window_slices(window, span.top, INT32_MAX);
    karst_far_clear(far->desc, &under, layer, span.solid_below);
    karst_far_clear(far->desc, &over, layer, false);
    TRY(karst_far_generate(far->desc, &within, layer, &far->work->error));
    return karst_overlay_edits(far, window, layer);
}

static void raise_sky(const far_job *far, far_stack *stack) {
    const far_window fresh = window_slices(&stack->window, stack->varied.min.y,
                                           min_i32(stack->varied.max.y, stack->scanned));
    stack->scanned = min_i32(stack->scanned, stack->window.box.min.y);
    if (box_is_empty(fresh.box) || !meshes_are_lit(far->desc)) {
        return;
    }
    const karst_simd simd = far->desc->simd;
    if (far->has_layer[LAYER_BLOCKS]) {
        karst_far_sky_add(stack->sky, fresh.blocks, box_size(fresh.box), fresh.box.min.y, simd);
    }
    if (far->has_layer[LAYER_GROUND]) {
        PICK_KERNEL(raise_ground_sky, simd)
        (stack->sky, &fresh, highest_solid_density(far->desc->iso));
    }
}

static bool place_window(const far_job *far, far_stack *stack, karst_box box) {
    const size_t ground =
        far->has_layer[LAYER_GROUND] && far->has_layer[LAYER_BLOCKS] ? WINDOW_CELLS : 0;
    if (!MEMORY_RESERVE(far->allocator, stack->cells, ground + WINDOW_CELLS)) {
        return false;
    }
    uint8_t *blocks = (uint8_t *)(stack->cells + ground);
    stack->window =
        (far_window){box, stack->window.level, stack->cells, blocks, blocks + WINDOW_CELLS};
    return true;
}

// Loads from `top` down to `bottom`, or as far as there is room.
static karst_result load(const far_job *far, far_stack *stack, int32_t bottom, int32_t top) {
    const karst_box footprint = stack->window.box;
    if (!place_window(far, stack,
                      with_heights(footprint, max_i32(bottom, top - stack->room), top))) {
        return out_of_memory(&far->work->error);
    }
    const double start = karst_job_clock();
    for (layer_index layer = 0; layer < LAYERS; layer++) {
        if (far->has_layer[layer]) {
            TRY(fill_layer(far, stack, layer));
        }
    }
    const double filled = karst_job_clock();
    raise_sky(far, stack);
    far->work->seconds.generate += filled - start;
    far->work->seconds.light += karst_job_clock() - filled;
    return KARST_OK;
}

static bool clear_sky(const far_job *far, far_stack *stack) {
    const size_t area = box_area(stack->window.box);
    if (!MEMORY_RESERVE(far->allocator, stack->sky, area)) {
        return false;
    }
    for (size_t i = 0; i < area; i++) {
        stack->sky[i] = INT32_MIN;
    }
    return true;
}

static bool window_covers(const far_window *window, karst_box box) {
    return window->box.min.y <= box.min.y && box.max.y <= window->box.max.y;
}

karst_result karst_stack_reach(const far_job *far, far_stack *stack, karst_box box) {
    if (stack->scanned == INT32_MAX && !clear_sky(far, stack)) {
        return out_of_memory(&far->work->error);
    }
    const int32_t end = max_i32(box.max.y, stack->varied.min.y);
    while (meshes_are_lit(far->desc) && !far->work->cancelled) {
        const int32_t top = min_i32(stack->scanned, stack->varied.max.y);
        if (top <= end) {
            break;
        }
        TRY(load(far, stack, end == box.max.y ? stack->lowest : end, top));
    }
    return window_covers(&stack->window, box) ? KARST_OK
                                              : load(far, stack, stack->lowest, box.max.y);
}
