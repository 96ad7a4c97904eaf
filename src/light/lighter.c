#include "base/memory.h"
#include "base/result.h"
#include "light/lamps.h"
#include "light/patch.h"
#include "light/sun.h"

struct karst_lighter {
    light_field field;
    field_sky sky;
    light_window window;
    chunk_lamplight lamps;
    light_patch patch;
    karst_allocator allocator;
    karst_light (*light_scene)(light_field *field, field_sky *sky, const sun_scene *scene);
    const karst_glow *(*light_lamps)(chunk_lamplight *light, light_window *window,
                                     const karst_light_input *input);
    void (*relight)(light_patch *patch, light_window *window, const karst_light_input *input,
                    const karst_light *before, karst_box changed, bool is_alone);
    void (*write_patch)(const light_patch *patch, int32_t neighbour, uint8_t *sun,
                        karst_glow *lamps);
};

karst_result karst_lighter_create(const karst_allocator *allocator, karst_simd simd,
                                  karst_lighter **lighter, karst_error *error) {
    REQUIRE(lighter, error, "there is nowhere to put the lighter");
    *lighter = NULL;
    TRY(check_allocator(allocator, error));
    TRY(karst_simd_check(simd, error));
    const karst_allocator memory = allocator_or_default(allocator);
    karst_lighter *created = memory_allocate_zeroed(&memory, sizeof *created);
    if (!created) {
        return out_of_memory(error);
    }
    karst_field_prepare(&created->field);
    created->window.field = &created->field;
    created->allocator = memory;
    created->light_scene = PICK_KERNEL(light_scene, simd);
    created->light_lamps = PICK_KERNEL(light_lamps, simd);
    created->relight = PICK_KERNEL(relight, simd);
    created->write_patch = PICK_KERNEL(write_patch, simd);
    *lighter = created;
    return KARST_OK;
}

void karst_lighter_destroy(karst_lighter *lighter) {
    if (lighter) {
        memory_release(&lighter->allocator, lighter);
    }
}

static sun_scene scene_of(const karst_light_input *input) {
    const karst_box map =
        box_moved(map_of(input), (karst_int3){FIELD_MARGIN, FIELD_MARGIN, FIELD_MARGIN});
    const karst_box field = {.max = {FIELD_SIZE, FIELD_SIZE, FIELD_SIZE}};
    return (sun_scene){input, base_of(input) - FIELD_MARGIN, box_intersection(map, field)};
}

static void mark_outside(uint8_t *bytes, karst_box map) {
    const int32_t start = clamp_i32(map.min.x - RESULT_START, 0, KARST_LIGHT_SIZE);
    const int32_t end = clamp_i32(map.max.x - RESULT_START, start, KARST_LIGHT_SIZE);
    for (int32_t y = RESULT_START; y < RESULT_END; y++) {
        for (int32_t z = RESULT_START; z < RESULT_END; z++, bytes += KARST_LIGHT_SIZE) {
            if (!box_holds(map, (karst_int3){map.min.x, y, z})) {
                memset(bytes, KARST_LIGHT_OUTSIDE, KARST_LIGHT_SIZE);
            } else if (end - start < KARST_LIGHT_SIZE) {
                memset(bytes, KARST_LIGHT_OUTSIDE, (size_t)start);
                memset(bytes + end, KARST_LIGHT_OUTSIDE, (size_t)(KARST_LIGHT_SIZE - end));
            }
        }
    }
}

static karst_light flood_sun(karst_lighter *lighter, const karst_light_input *input) {
    const sun_scene scene = scene_of(input);
    const sky_range sky =
        sky_over(input, box_grown(box_of_neighbour(KARST_NEIGHBOURHOOD_CENTRE), 1));
    if (sky.highest <= scene.floor + RESULT_START) {
        return (karst_light){.uniform_sun = KARST_FULL_SUN};
    }
    if (sky.lowest >= scene.floor + FIELD_SIZE - 1 && !reaches_outside(&scene)) {
        return (karst_light){.uniform_sun = 0};
    }
    const karst_light light = lighter->light_scene(&lighter->field, &lighter->sky, &scene);
    if (light.sun && reaches_outside(&scene)) {
        mark_outside(lighter->field.bytes, scene.map);
    }
    return light;
}

karst_light karst_flood_light(karst_lighter *lighter, const karst_light_input *input) {
    if (!lighter || !input) {
        return (karst_light){.uniform_sun = 0};
    }
    karst_light light = flood_sun(lighter, input);
    if (has_lamps(input)) {
        light.lamps = lighter->light_lamps(&lighter->lamps, &lighter->window, input);
    }
    return light;
}

void karst_expand_sun(const karst_light_input *input, uint32_t uniform_sun, uint8_t *sun,
                      karst_simd simd) {
    if (!input || !sun) {
        return;
    }
    if (uniform_sun) {
        PICK_KERNEL(expand_sun, simd)(input, sun);
    } else {
        memset(sun, 0, KARST_LIGHT_VOLUME);
    }
    const sun_scene scene = scene_of(input);
    if (reaches_outside(&scene)) {
        mark_outside(sun, scene.map);
    }
}

karst_relit karst_relight(karst_lighter *lighter, const karst_light_input *input,
                          const karst_light before[KARST_NEIGHBOURHOOD], karst_box changed,
                          bool is_alone) {
    if (!lighter) {
        return (karst_relit){0};
    }
    lighter->patch.relit = (karst_relit){0};
    if (input && before && !box_is_empty(changed) &&
        box_encloses(box_of_neighbour(KARST_NEIGHBOURHOOD_CENTRE), changed) &&
        max_i32(box_size(changed).x, box_size(changed).z) <= KARST_RELIGHT_LIMIT) {
        lighter->relight(&lighter->patch, &lighter->window, input, before, changed, is_alone);
    }
    return lighter->patch.relit;
}

void karst_relight_write(const karst_lighter *lighter, int32_t neighbour, uint8_t *sun,
                         karst_glow *lamps) {
    if (lighter && neighbour >= 0 && neighbour < KARST_NEIGHBOURHOOD) {
        lighter->write_patch(&lighter->patch, neighbour, sun, lamps);
    }
}
