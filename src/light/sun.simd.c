// The road from a scene to its light, which most chunks leave early.
#include "light/sun.h"

ALWAYS_INLINE void read_span(int8_t *restrict heights, const karst_sky *column, int32_t z,
                             int32_t x, int32_t count, int32_t floor) {
    read_sky(heights + x, column, place_at(x), place_at(z), count, floor, FIELD_SIZE);
}

// Reads the heights of the rows from `start` up to `end`.
static void read_heights(field_sky *sky, const sun_scene *scene, int32_t start, int32_t end) {
    const int32_t floor = scene->floor;
    for (int32_t z = start; z < end; z++) {
        const karst_sky *const *columns = scene->input->skies[neighbour_at(z) + 1];
        read_span(sky->heights[z], columns[0], z, 0, FIELD_MARGIN, floor);
        read_span(sky->heights[z], columns[1], z, FIELD_MARGIN, KARST_CHUNK_SIZE, floor);
        read_span(sky->heights[z], columns[2], z, FIELD_SIZE - FIELD_MARGIN, FIELD_MARGIN, floor);
    }
}

// Sets one slab of the result to full sun or none. Only the first and last stores are unaligned.
ALWAYS_INLINE void write_sunlit(uint8_t *bytes, const int8_t *heights, int8_t y) {
    const size_t last = RESULT_AREA - LANES_8;
    store_i8(bytes, (load_i8(heights) <= y) & KARST_FULL_SUN);
#pragma GCC unroll 4
    for (size_t at = -(uintptr_t)bytes % LANES_8; at < last; at += LANES_8) {
        store_i8(bytes + at, (load_i8(heights + at) <= y) & KARST_FULL_SUN);
    }
    store_i8(bytes + last, (load_i8(heights + last) <= y) & KARST_FULL_SUN);
}

// A band at a time, so that its bytes are still in the nearest cache when shade is added to them.
static void write_result(light_field *field, const field_sky *sky) {
    int8_t heights[RESULT_AREA];
    for (size_t z = 0; z < KARST_LIGHT_SIZE; z++) {
        memcpy(heights + z * KARST_LIGHT_SIZE, &sky->heights[RESULT_START + z][RESULT_START],
               KARST_LIGHT_SIZE);
    }
    for (size_t y = RESULT_START; y < RESULT_END; y++) {
        write_sunlit(field->bytes + (y - RESULT_START) * RESULT_AREA, heights, (int8_t)y);
        if ((y + 1) % BRICK_SIZE == 0 || y + 1 == RESULT_END) {
            KERNEL(write_levels)(field, y / BRICK_SIZE);
        }
    }
}

karst_light KERNEL(flood_scene)(light_field *field, field_sky *sky, const sun_scene *scene) {
    read_heights(sky, scene, RESULT_START, RESULT_END);
    const exposure exposed = KERNEL(find_exposure)(sky, scene);
    if (exposed != SOME_SHADED) {
        return (karst_light){.uniform_sun = exposed == ALL_SUNLIT ? KARST_FULL_SUN : 0};
    }
    read_heights(sky, scene, 0, RESULT_START);
    read_heights(sky, scene, RESULT_END, FIELD_SIZE);
    KERNEL(darken_cubes)(field);
    KERNEL(find_sun_reach)(field, sky);
    KERNEL(fill_field)(field, sky, scene);
    KERNEL(clip_field)(field, scene->map);
    KERNEL(spread_light)(field);
    if (!reaches_outside(scene) && !KERNEL(result_is_lit)(field)) {
        return (karst_light){.uniform_sun = 0};
    }
    write_result(field, sky);
    return (karst_light){.sun = field->bytes};
}
