#include "base/workspace.h"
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
    karst_simd simd;
};

karst_result karst_lighter_create(const karst_allocator *allocator, karst_simd simd,
                                  karst_lighter **lighter, karst_error *error) {
    TRY(create_workspace(WORKSPACE_TYPE(karst_lighter), allocator, simd, lighter, error));
    karst_lighter *created = *lighter;
    karst_field_prepare(&created->field);
    created->window.field = &created->field;
    return KARST_OK;
}

void karst_lighter_destroy(karst_lighter *lighter) {
    if (lighter) {
        memory_release(&lighter->allocator, lighter);
    }
}

karst_light karst_flood_light(karst_lighter *lighter, const karst_light_input *input) {
    if (!lighter || !input) {
        return (karst_light){.uniform_sun = 0};
    }
    karst_light light = karst_flood_sun(&lighter->field, &lighter->sky, input, lighter->simd);
    if (has_lamps(input)) {
        light.lamps =
            PICK_KERNEL(light_lamps, lighter->simd)(&lighter->lamps, &lighter->window, input);
    }
    return light;
}

karst_relit karst_relight(karst_lighter *lighter, const karst_light_input *input,
                          const karst_light before[KARST_NEIGHBOURHOOD], karst_box changed,
                          bool is_alone) {
    lighter->patch.relit = (karst_relit){0};
    if (!box_is_empty(changed) &&
        box_encloses(box_of_neighbour(KARST_NEIGHBOURHOOD_CENTRE), changed) &&
        max_i32(box_size(changed).x, box_size(changed).z) <= KARST_RELIGHT_LIMIT) {
        PICK_KERNEL(relight, lighter->simd)
        (&lighter->patch, &lighter->window, input, before, changed, is_alone);
    }
    return lighter->patch.relit;
}

void karst_relight_write(const karst_lighter *lighter, int32_t neighbour, uint8_t *sun,
                         karst_glow *lamps) {
    PICK_KERNEL(write_patch, lighter->simd)(&lighter->patch, neighbour, sun, lamps);
}
