// A chunk's sun where no kernel is needed: when it is plainly uniform, and outside the map.
#include "light/sun.h"
#include "light/relight.h"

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

karst_light karst_flood_sun(light_field *field, field_sky *sky, const karst_light_input *input,
                            karst_simd simd) {
    const sun_scene scene = scene_of(input);
    const sky_range range =
        sky_over(input, box_grown(box_of_neighbour(KARST_NEIGHBOURHOOD_CENTRE), 1));
    if (range.highest <= scene.floor + RESULT_START) {
        return (karst_light){.uniform_sun = KARST_FULL_SUN};
    }
    if (range.lowest >= scene.floor + FIELD_SIZE - 1 && !reaches_outside(&scene)) {
        return (karst_light){.uniform_sun = 0};
    }
    const karst_light light = PICK_KERNEL(flood_scene, simd)(field, sky, &scene);
    if (light.sun && reaches_outside(&scene)) {
        mark_outside(field->bytes, scene.map);
    }
    return light;
}

void karst_expand_sun(const karst_light_input *input, uint32_t uniform_sun, uint8_t *sun,
                      karst_simd simd) {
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
