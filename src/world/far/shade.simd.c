#include "world/far/shade.h"

#include "mesh/far/pieces.h"

enum { WIDEST_ROW = 2 * KARST_CHUNK_SIZE + 3 };

void KERNEL(raise_ground_sky)(int32_t *restrict sky, const far_window *window, uint8_t solid) {
    const size_t area = box_area(window->box);
    const karst_ground *restrict slice = window->ground;
    for (int32_t y = window->box.min.y, top = window->box.max.y; y < top; y++, slice += area) {
        for (size_t i = 0; i < area; i++) {
            sky[i] = max_i32(sky[i], karst_ground_density(slice[i]) <= solid ? y + 1 : INT32_MIN);
        }
    }
}

bool KERNEL(has_shade)(const int32_t *sky, const far_window *window, uint8_t solid) {
    const size_t area = box_area(window->box);
    const karst_ground *slice = window->ground;
    int32_t found = 0;
    for (int32_t y = window->box.min.y; y < window->box.max.y && !found; y++, slice += area) {
        for (size_t i = 0; i < area; i++) {
            found |= (karst_ground_density(slice[i]) > solid) & (y < sky[i]);
        }
    }
    return found;
}

// As with far blocks, light comes round from the most open of the columns that touch a sample's.
void KERNEL(shade_ground)(const int32_t *sky, const far_window *window, uint8_t *sun,
                          karst_box sun_box) {
    const karst_box box = window->box;
    const int32_t pitch = box_size(box).x, width = pitch - 2, level = window->level;
    for (int32_t z = box.min.z + 1; z < box.max.z - 1; z++) {
        const int32_t *restrict own = sky + (z - box.min.z) * pitch + 1;
        int32_t lowest[WIDEST_ROW];
        for (int32_t x = 0; x < width; x++) {
            lowest[x] = INT32_MAX;
            for (int32_t at = x - pitch; at <= x + pitch; at += pitch) {
                lowest[x] = min_i32(min_i32(lowest[x], own[at]), min_i32(own[at - 1], own[at + 1]));
            }
        }
        for (int32_t y = box.min.y; y < box.max.y; y++) {
            uint8_t *restrict row = sun + box_index(sun_box, (karst_int3){box.min.x + 1, y, z});
            for (int32_t x = 0; x < width; x++) {
                row[x] =
                    (uint8_t)(y >= own[x] ? KARST_FULL_SUN : sun_in_shade(lowest[x], y - 1, level));
            }
        }
    }
}

// Light fades within less than a step, so it goes by the depth of the bed, not of the sample.
void KERNEL(shade_sea_bed)(const far_window *window, karst_box map, int32_t sea, uint8_t solid,
                           uint8_t *sun, karst_box sun_box) {
    const int32_t bottom = window->box.min.y, top = window->box.max.y;
    const karst_box inner = box_intersection(with_heights(box_grown(window->box, -1), bottom, top),
                                             with_heights(map, bottom, top));
    if (box_is_empty(inner)) {
        return;
    }
    const int32_t width = box_size(inner).x, step = 1 << window->level;
    for (karst_int3 at = inner.min; at.y < inner.max.y; at.y++) {
        const int32_t sample_depth = sea - at.y * step;
        for (at.z = inner.min.z; at.z < inner.max.z; at.z++) {
            const karst_ground *restrict samples = window->ground + box_index(window->box, at);
            uint8_t *restrict row = sun + box_index(sun_box, at);
            for (int32_t x = 0; x < width; x++) {
                const int32_t clearance = (karst_ground_density(samples[x]) - solid) * step;
                const int32_t depth = sample_depth + clearance / KARST_DENSITY_PER_STEP;
                row[x] = (uint8_t)clamp_i32(KARST_FULL_SUN - depth, 0, row[x]);
            }
        }
    }
}
