#include "base/memory.h"
#include "base/result.h"
#include "light/sun.h"

struct karst_lighter {
    light_field field;
    field_sky sky;
    karst_allocator allocator;
    karst_light (*light_scene)(light_field *field, field_sky *sky, const sun_scene *scene);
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
    created->allocator = memory;
    created->light_scene = PICK_KERNEL(light_scene, simd);
    *lighter = created;
    return KARST_OK;
}

void karst_lighter_destroy(karst_lighter *lighter) {
    if (lighter) {
        memory_release(&lighter->allocator, lighter);
    }
}

static int32_t field_coordinate(int32_t coordinate, int32_t origin) {
    const int64_t offset = (int64_t)coordinate - origin + FIELD_MARGIN;
    return offset < 0 ? 0 : offset > FIELD_SIZE ? FIELD_SIZE : (int32_t)offset;
}

static karst_int3 field_cell(karst_int3 voxel, karst_int3 origin) {
    return (karst_int3){field_coordinate(voxel.x, origin.x), field_coordinate(voxel.y, origin.y),
                        field_coordinate(voxel.z, origin.z)};
}

static sun_scene scene_of(const karst_light_input *input) {
    const int32_t y = clamp_i32(input->origin.y, -KARST_COORDINATE_LIMIT, KARST_COORDINATE_LIMIT);
    sun_scene scene = {input, y - FIELD_MARGIN, {.max = {FIELD_SIZE, FIELD_SIZE, FIELD_SIZE}}};
    if (input->map) {
        scene.map.min = field_cell(input->map->min, input->origin);
        scene.map.max = field_cell(input->map->max, input->origin);
    }
    return scene;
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

karst_light karst_flood_light(karst_lighter *lighter, const karst_light_input *input) {
    if (!lighter || !input) {
        return (karst_light){.uniform_sun = 0};
    }
    const sun_scene scene = scene_of(input);
    int32_t lowest = INT32_MAX;
    int32_t highest = INT32_MIN;
    for (int column = 0; column < 9; column++) {
        const karst_sky *sky = input->skies[column / 3][column % 3];
        lowest = min_i32(lowest, sky ? sky->lowest : INT32_MIN);
        highest = max_i32(highest, sky ? sky->highest : INT32_MIN);
    }
    if (highest <= scene.floor + RESULT_START) {
        return (karst_light){.uniform_sun = KARST_FULL_SUN};
    }
    if (lowest >= scene.floor + FIELD_SIZE - 1 && !reaches_outside(&scene)) {
        return (karst_light){.uniform_sun = 0};
    }
    const karst_light light = lighter->light_scene(&lighter->field, &lighter->sky, &scene);
    if (light.sun && reaches_outside(&scene)) {
        mark_outside(lighter->field.bytes, scene.map);
    }
    return light;
}
