#include "world/far/sampling.h"

#include "base/callback.h"
#include "terrain/shortcuts.h"
#include "voxel/ground.h"

#include <string.h>

enum {
    TALLEST_CLOSED_MAP = 1024,
    // Ground runs on over the map's ceiling, or a surface just under it would sink by up to a step.
    SLICES_OVER_CEILING = 3,
    ANY_BLOCK = 1,
};

// Nobody sees the underside of a wide, deep map, which would double its triangles.
static bool is_bottomless(const karst_world_desc *desc, int32_t level) {
    const karst_box map = desc->map;
    const bool is_wide = (int64_t)map.max.x - map.min.x > KARST_WHOLE_MAP_LIMIT ||
                         (int64_t)map.max.z - map.min.z > KARST_WHOLE_MAP_LIMIT;
    return level > 0 && is_wide && map.max.y - map.min.y > TALLEST_CLOSED_MAP;
}

// The slice that the map's floor runs through. It counts as inside, so that thin maps last.
static int32_t floor_slice(const karst_world_desc *desc, int32_t level) {
    return desc->map.min.y >> level;
}

karst_box karst_far_map(const karst_world_desc *desc, int32_t level, layer_index layer) {
    karst_box map =
        layer == LAYER_GROUND ? samples_in(desc->map, level) : box_coarser(desc->map, level);
    map.min.y = is_bottomless(desc, level) ? -KARST_COORDINATE_LIMIT : floor_slice(desc, level);
    map.max.y += layer == LAYER_GROUND && level > 0 ? SLICES_OVER_CEILING : 0;
    return map;
}

static karst_int3 voxel_at(karst_box samples, int32_t height, int32_t level) {
    return (karst_int3){samples.min.x * (1 << level), height, samples.min.z * (1 << level)};
}

static karst_result bound_ground(const karst_world_desc *desc, int32_t level, karst_box columns,
                                 karst_span *span, karst_error *error) {
    const karst_box map = desc->map;
    karst_span heights = {map.min.y, map.max.y, 0};
    const karst_generator ground = karst_generator_of_layer(&desc->generator, KARST_LAYER_GROUND);
    if (ground.bound) {
        const karst_region region = {voxel_at(columns, map.min.y, level),
                                     box_size(with_heights(columns, 0, 1)), 1 << level};
        TRY_CALLBACK("the generator's bound", &region, error, ground.bound, ground.context, &region,
                     desc->simd, &heights);
    }
    const int32_t floor = floor_slice(desc, level);
    *span = (karst_span){floor, floor, 0};
    if (heights.top <= map.min.y) {
        return KARST_OK;
    }
    span->top = heights.top < map.max.y ? sample_from(heights.top, level)
                                        : karst_far_map(desc, level, LAYER_GROUND).max.y;
    if (heights.bottom > map.min.y) {
        span->bottom = min_i32(sample_from(min_i32(heights.bottom, map.max.y), level), span->top);
        span->solid_below = heights.solid_below;
    }
    return KARST_OK;
}

karst_result karst_far_bound(const karst_world_desc *desc, int32_t level, layer_index layer,
                             karst_box columns, karst_span *span, karst_error *error) {
    const karst_box map = karst_far_map(desc, level, layer);
    columns = box_intersection(with_heights(columns, map.min.y, map.max.y), map);
    *span = (karst_span){0};
    if (!generates(desc, layer) || box_is_empty(columns)) {
        return KARST_OK;
    }
    if (layer == LAYER_GROUND) {
        TRY(bound_ground(desc, level, columns, span, error));
    } else {
        const karst_generator blocks =
            karst_generator_of_layer(&desc->generator, KARST_LAYER_BLOCKS);
        far_source source = far_source_of(desc);
        source.generator = &blocks;
        TRY(karst_bound_far(&source, level, columns, span, error));
        span->solid_below = span->solid_below && !has_ground(desc);
    }
    if (span->bottom <= floor_slice(desc, level)) {
        span->bottom = span->bottom < span->top ? map.min.y : span->top;
        span->solid_below = false;
    }
    return KARST_OK;
}

void karst_far_clear(const karst_world_desc *desc, const far_window *window, layer_index layer,
                     bool is_solid) {
    const size_t count = box_volume(window->box);
    if (layer == LAYER_BLOCKS) {
        memset(window->blocks, is_solid ? ANY_BLOCK : KARST_AIR, count);
        memset(window->tops, 0, count);
    } else if (is_solid) {
        memset(window->ground, 0, count * sizeof *window->ground);
    } else {
        PICK_KERNEL(clear_ground, desc->simd)(window->ground, count);
    }
}

// Fills a window as if its lowest slice were at a height in the map.
static karst_result ask_for_ground(const karst_world_desc *desc, const far_window *window,
                                   int32_t height, karst_error *error) {
    const karst_box box = window->box;
    const karst_box part = box_intersection(
        box, with_heights(samples_in(desc->map, window->level), box.min.y, box.max.y));
    const cell_array cells = window_cells(window, LAYER_GROUND);
    return karst_cells_generate(desc, &cells, part, voxel_at(part, height, window->level),
                                1 << window->level, error);
}

// Fills slices above or below the map from the nearest height in it, as a level surface would go
// on. What is more solid than `least` becomes air.
static karst_result extend_ground(const karst_world_desc *desc, const far_window *window,
                                  int32_t height, int32_t least, karst_error *error) {
    const karst_box box = window->box;
    if (box_is_empty(box)) {
        return KARST_OK;
    }
    const far_window known = window_slices(window, box.min.y, box.min.y + 1);
    TRY(ask_for_ground(desc, &known, height, error));
    for (int32_t y = box.max.y - 1; y >= box.min.y; y--) {
        const int64_t rise = (int64_t)y * (1 << window->level) - height;
        const int32_t change = (int32_t)(rise * KARST_DENSITY_PER_STEP >> window->level);
        karst_ground *slice = window_slices(window, y, y + 1).ground;
        for (size_t i = 0, area = box_area(box); i < area; i++) {
            const int32_t from = karst_ground_density(known.ground[i]);
            const int32_t to = clamp_i32(from + change, 0, KARST_GROUND_AIR);
            slice[i] = from == KARST_GROUND_AIR || to < least
                           ? KARST_GROUND_AIR
                           : karst_ground_of((uint8_t)to, karst_ground_material(known.ground[i]));
        }
    }
    return KARST_OK;
}

static karst_result generate_ground(const karst_world_desc *desc, const far_window *window,
                                    karst_error *error) {
    const karst_box inside = samples_in(desc->map, window->level);
    const far_window under = window_slices(window, INT32_MIN, inside.min.y);
    const far_window within = window_slices(window, inside.min.y, inside.max.y);
    const far_window over = window_slices(window, inside.max.y, INT32_MAX);
    TRY(extend_ground(desc, &under, desc->map.min.y, 0, error));
    TRY(extend_ground(desc, &over, desc->map.max.y - 1, highest_solid_density(desc->iso) + 1,
                      error));
    return box_is_empty(within.box)
               ? KARST_OK
               : ask_for_ground(desc, &within, within.box.min.y * (1 << window->level), error);
}

// Under a bottomless map, the cells of its floor go on down.
static karst_result generate_blocks(const karst_world_desc *desc, const far_window *window,
                                    karst_error *error) {
    const far_source source = far_source_of(desc);
    const int32_t floor = floor_slice(desc, window->level);
    const far_window under = window_slices(window, INT32_MIN, floor);
    const far_window within = window_slices(window, floor, INT32_MAX);
    if (!box_is_empty(under.box)) {
        const size_t area = box_area(under.box), count = box_volume(under.box);
        TRY(karst_sample_far(&source, window->level, with_heights(under.box, floor, floor + 1),
                             under.blocks, under.tops, error));
        for (size_t first = area; first < count; first += area) {
            memcpy(under.blocks + first, under.blocks, area);
        }
        memset(under.tops, 0, count);
    }
    return box_is_empty(within.box) ? KARST_OK
                                    : karst_sample_far(&source, window->level, within.box,
                                                       within.blocks, within.tops, error);
}

karst_result karst_far_generate(const karst_world_desc *desc, const far_window *window,
                                layer_index layer, karst_error *error) {
    const karst_box map = karst_far_map(desc, window->level, layer);
    if (!generates(desc, layer) || box_is_empty(box_intersection(window->box, map))) {
        karst_far_clear(desc, window, layer, false);
        return KARST_OK;
    }
    const far_window under = window_slices(window, INT32_MIN, map.min.y);
    const far_window within = window_slices(window, map.min.y, map.max.y);
    const far_window over = window_slices(window, map.max.y, INT32_MAX);
    karst_far_clear(desc, &under, layer, false);
    karst_far_clear(desc, &over, layer, false);
    return layer == LAYER_GROUND ? generate_ground(desc, &within, error)
                                 : generate_blocks(desc, &within, error);
}
