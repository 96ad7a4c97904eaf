// The road from a scene to its light, which most chunks leave early.
#include "light/sun.h"
#include "base/simd/byte_rows.h"

ALWAYS_INLINE void read_span(int8_t *restrict heights, const karst_sky *column, int32_t z,
                             int32_t x, int32_t count, int32_t floor) {
    if (!column) {
        memset(heights + x, 0, (size_t)count);
        return;
    }
    const int32_t *from = column->heights[z];
    for (int32_t i = x; i < x + count; i++) {
        heights[i] = (int8_t)(clamp_i32(from[i], floor, floor + FIELD_SIZE) - floor);
    }
}

// Reads the heights of the rows from `start` up to `end`, and widens `lowest` and `highest`.
static void read_heights(field_sky *sky, const sun_scene *scene, int32_t start, int32_t end) {
    const int32_t west = KARST_CHUNK_SIZE - FIELD_MARGIN;
    const int32_t floor = scene->floor;
    for (int32_t z = start; z < end; z++) {
        const karst_sky *const *columns = scene->input->skies[neighbour_at(z) + 1];
        read_span(sky->heights[z][CORE], columns[1], place_at(z), 0, KARST_CHUNK_SIZE, floor);
        read_span(sky->heights[z][MARGINS], columns[2], place_at(z), 0, FIELD_MARGIN, floor);
        read_span(sky->heights[z][MARGINS], columns[0], place_at(z), west, FIELD_MARGIN, floor);
    }
    // The unused middle of the margins is always 0, so only the minimum needs it masked.
    vu8 lowest = splat_u8((uint8_t)sky->lowest);
    vu8 highest = splat_u8((uint8_t)sky->highest);
    uint8_t unused[ROW_BYTES] = {0};
    memset(unused + FIELD_MARGIN, UINT8_MAX, west - FIELD_MARGIN);
    for (int32_t z = start; z < end; z++) {
        for (int at = 0; at < ROW_BYTES; at += LANES_8) {
            const vu8 core = load_u8(&sky->heights[z][CORE][at]);
            const vu8 margins = load_u8(&sky->heights[z][MARGINS][at]);
            lowest = min_u8(lowest, min_u8(core, margins | load_u8(unused + at)));
            highest = max_u8(highest, max_u8(core, margins));
        }
    }
    for (int lane = 0; lane < LANES_8; lane++) {
        sky->lowest = min_i32(sky->lowest, lowest[lane]);
        sky->highest = max_i32(sky->highest, highest[lane]);
    }
}

karst_light KERNEL(light_scene)(light_field *field, field_sky *sky, const sun_scene *scene) {
    sky->lowest = FIELD_SIZE;
    sky->highest = 0;
    read_heights(sky, scene, RESULT_START, RESULT_END);
    const exposure exposed = KERNEL(find_exposure)(sky, scene);
    if (exposed != SOME_SHADED) {
        return (karst_light){.uniform_sun = exposed == ALL_SUNLIT ? KARST_FULL_SUN : 0};
    }
    read_heights(sky, scene, 0, RESULT_START);
    read_heights(sky, scene, RESULT_END, FIELD_SIZE);
    KERNEL(flood_field)(field, sky, scene);
    if (!reaches_outside(scene) && !KERNEL(result_is_lit)(field)) {
        return (karst_light){.uniform_sun = 0};
    }
    KERNEL(write_levels)(field, KARST_FULL_SUN);
    return (karst_light){.sun = field->bytes};
}
