#include "twins/far_shade.h"

static int32_t density_at(const far_window *window, karst_int3 at) {
    return karst_ground_density(window->ground[box_index(window->box, at)]);
}

int32_t twin_ground_sky(const far_window *window, uint8_t solid, int32_t x, int32_t z) {
    for (int32_t y = window->box.max.y - 1; y >= window->box.min.y; y--) {
        if (density_at(window, (karst_int3){x, y, z}) <= solid) {
            return y + 1;
        }
    }
    return INT32_MIN;
}

static uint8_t dimmed_by(int32_t distance) {
    return (uint8_t)clamp_i32(KARST_FULL_SUN - distance, 0, KARST_FULL_SUN);
}

uint8_t twin_ground_sun(const far_window *window, uint8_t solid, karst_int3 at) {
    if (at.y >= twin_ground_sky(window, solid, at.x, at.z)) {
        return KARST_FULL_SUN;
    }
    const int32_t step = 1 << window->level;
    int32_t shortest = INT32_MAX;
    for (int32_t i = 0; i < 9; i++) {
        const int32_t sky = twin_ground_sky(window, solid, at.x + i % 3 - 1, at.z + i / 3 - 1);
        shortest = min_i32(shortest, (max_i32(sky, at.y) - at.y) * step + step / 2);
    }
    return dimmed_by(shortest);
}

uint8_t twin_sea_bed_sun(const far_window *window, uint8_t solid, int32_t sea, karst_int3 at) {
    const int32_t step = 1 << window->level;
    const int32_t bed =
        at.y * step - (density_at(window, at) - solid) * step / KARST_DENSITY_PER_STEP;
    return dimmed_by(sea - bed);
}
