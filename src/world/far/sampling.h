// What the generator gives at any level, with the map's edges applied. Boxes and spans are in the
// level's units, and a value depends only on its level and coordinates.
#ifndef KARST_WORLD_FAR_SAMPLING_H
#define KARST_WORLD_FAR_SAMPLING_H

#include "terrain/far.h"
#include "world/cells.h"

// Both layers over a box. If only one is in use, the other's arrays overlap its own.
typedef struct far_window {
    karst_box box;
    int32_t level;
    karst_ground *ground;
    karst_block *blocks;
    uint8_t *tops;
} far_window;

static inline far_source far_source_of(const karst_world_desc *desc) {
    return (far_source){&desc->generator, desc->map, desc->simd, desc->blocks};
}

static inline karst_box with_heights(karst_box box, int32_t bottom, int32_t top) {
    box.min.y = bottom;
    box.max.y = top;
    return box;
}

static inline size_t box_area(karst_box box) {
    return box_volume(with_heights(box, 0, 1));
}

// Those of a window's slices that lie from `bottom` up to `top`, which may be none.
static inline far_window window_slices(const far_window *whole, int32_t bottom, int32_t top) {
    bottom = clamp_i32(bottom, whole->box.min.y, whole->box.max.y);
    top = clamp_i32(top, bottom, whole->box.max.y);
    const size_t first = (size_t)(bottom - whole->box.min.y) * box_area(whole->box);
    return (far_window){with_heights(whole->box, bottom, top), whole->level, whole->ground + first,
                        whole->blocks + first, whole->tops + first};
}

static inline cell_array window_cells(const far_window *window, layer_index layer) {
    return (cell_array){layer == LAYER_GROUND ? (void *)window->ground : window->blocks,
                        window->box, layer, 0};
}

// The first sample of a level at or after a voxel.
static inline int32_t sample_from(int32_t voxel, int32_t level) {
    return -(-voxel >> level);
}

// The samples of a level that lie in a box of voxels.
static inline karst_box samples_in(karst_box box, int32_t level) {
    return (karst_box){{sample_from(box.min.x, level), sample_from(box.min.y, level),
                        sample_from(box.min.z, level)},
                       {sample_from(box.max.x, level), sample_from(box.max.y, level),
                        sample_from(box.max.z, level)}};
}

// The cells of a layer outside which the generator's terrain is air.
karst_box karst_far_map(const karst_world_desc *desc, int32_t level, layer_index layer);

// Bounds a layer over the columns of a box. `solid_below` holds within karst_far_map.
karst_result karst_far_bound(const karst_world_desc *desc, int32_t level, layer_index layer,
                             karst_box columns, karst_span *span, karst_error *error);

// Both overwrite one layer of a window, which may be empty.
karst_result karst_far_generate(const karst_world_desc *desc, const far_window *window,
                                layer_index layer, karst_error *error);
void karst_far_clear(const karst_world_desc *desc, const far_window *window, layer_index layer,
                     bool is_solid);

#endif
