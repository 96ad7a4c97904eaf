// Lighting and meshing the ground of a far part.
#include "base/memory.h"
#include "voxel/ground.h"
#include "world/far/part.h"
#include "world/far/shade.h"

static karst_result read_ground(const far_job *far, const far_part *part, int32_t which,
                                karst_seam_slab *slab) {
    const far_stack *stack = &far->scratch->stacks[which];
    const karst_simd simd = far->desc->simd;
    const karst_box box = karst_part_cells(far, part, which, LAYER_GROUND);
    const far_window slices = window_slices(&stack->window, box.min.y, box.max.y);
    *slab = (karst_seam_slab){slices.ground, {.uniform_sun = KARST_FULL_SUN}};

    // What lies under the map is lit, as at full detail.
    const karst_box map = karst_far_map(far->desc, slices.level, LAYER_GROUND);
    const far_window shady =
        window_slices(&slices, max_i32(max_i32(stack->varied.min.y, map.min.y), box.min.y + 1),
                      min_i32(stack->varied.max.y, box.max.y - 1));
    const uint8_t solid = highest_solid_density(far->desc->iso);
    const bool has_shade = PICK_KERNEL(has_shade, simd)(stack->sky, &shady, solid);
    // A vertex under the sea may take its light from the first slice above.
    const far_window sunken =
        window_slices(&shady, INT32_MIN, ((sea_height(far->desc) - 1) >> slices.level) + 2);
    const bool is_sunken = sea_casts_shadow(far->desc) && !box_is_empty(sunken.box);
    if (!has_shade && !is_sunken) {
        return KARST_OK;
    }
    const karst_box lit = part->part == BODY ? box_stretched(box, 0, -1) : box;
    if (!MEMORY_RESERVE(far->allocator, far->scratch->sun[which], box_volume(lit))) {
        return out_of_memory(&far->work->error);
    }
    uint8_t *sun = memset(far->scratch->sun[which], KARST_FULL_SUN, box_volume(lit));
    if (has_shade) {
        PICK_KERNEL(shade_ground, simd)(stack->sky, &shady, sun, lit);
    }
    if (is_sunken) {
        PICK_KERNEL(shade_sea_bed, simd)(&sunken, map, sea_height(far->desc), solid, sun, lit);
    }
    slab->light.sun = sun;
    return KARST_OK;
}

static bool has_surface(const karst_world_desc *desc, const karst_ground *samples) {
    const ground_range range = PICK_KERNEL(find_ground_range, desc->simd)(samples);
    const uint8_t solid = highest_solid_density(desc->iso);
    return karst_ground_density(range.lowest) <= solid &&
           karst_ground_density(range.highest) > solid;
}

karst_result karst_part_mesh_ground(const far_job *far, const far_part *part, karst_event *event) {
    const karst_world_desc *desc = far->desc;
    karst_error *error = &far->work->error;
    karst_seam_input seam = {
        .iso = desc->iso, .level = far->work->level, .side = part->part - FIRST_SEAM};
    for (int32_t which = first_stack(part); which < KARST_SEAM_LEVELS; which++) {
        TRY(read_ground(far, part, which, &seam.slabs[which]));
    }
    const karst_seam_slab *own = &seam.slabs[KARST_SEAM_COARSE];
    const karst_ground_input body = {own->samples, own->light, seam.iso, seam.level};
    if (part->part == BODY && desc->outputs & KARST_OUTPUT_GROUND_SAMPLES) {
        event->ground = has_surface(desc, body.samples) ? body : event->ground;
        return KARST_OK;
    }
    if (!*far->smooth_mesher) {
        TRY(karst_smooth_mesher_create(far->allocator, desc->simd, far->smooth_mesher, error));
    }
    return part->part == BODY ? karst_mesh_ground(*far->smooth_mesher, &body, &event->smooth, error)
                              : karst_mesh_seam(*far->smooth_mesher, &seam, &event->smooth, error);
}
