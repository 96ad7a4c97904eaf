#include "light/scene.h"

#include <string.h>

enum { SIZE = KARST_CHUNK_SIZE };

void scene_reset(test_scene *scene, cell_kind kind) {
    scene->input = (karst_light_input){0};
    memset(scene->stops_light, kind == ROCK ? 0xFF : 0, sizeof scene->stops_light);
    memset(scene->shadows, kind != AIR ? 0xFF : 0, sizeof scene->shadows);
}

static int32_t within_scene(int32_t coordinate) {
    return coordinate < -SIZE ? -SIZE : coordinate > 2 * SIZE ? 2 * SIZE : coordinate;
}

static void set_bits(uint64_t *row, uint64_t cells, bool value) {
    *row = value ? *row | cells : *row & ~cells;
}

void scene_fill(test_scene *scene, karst_box box, cell_kind kind) {
    uint64_t cells[3] = {0};
    for (int32_t x = within_scene(box.min.x); x < within_scene(box.max.x); x++) {
        cells[(x >> 6) + 1] |= UINT64_C(1) << (x & 63);
    }
    for (int32_t y = within_scene(box.min.y); y < within_scene(box.max.y); y++) {
        for (int32_t z = within_scene(box.min.z); z < within_scene(box.max.z); z++) {
            for (int32_t dx = -1; dx <= 1; dx++) {
                const int32_t i = karst_neighbour_index(dx, y >> 6, z >> 6);
                set_bits(&scene->stops_light[i].rows[y & 63][z & 63], cells[dx + 1], kind == ROCK);
                set_bits(&scene->shadows[i].rows[y & 63][z & 63], cells[dx + 1], kind != AIR);
            }
        }
    }
}

void scene_set(test_scene *scene, karst_int3 cell, cell_kind kind) {
    scene_fill(scene, (karst_box){cell, {cell.x + 1, cell.y + 1, cell.z + 1}}, kind);
}

void summarise_bits(karst_bits *bits) {
    bits->used_slabs = bits->full_slabs = 0;
    for (int y = 0; y < SIZE; y++) {
        uint64_t any = 0;
        uint64_t all = UINT64_MAX;
        bits->low_x[y] = bits->high_x[y] = 0;
        for (int z = 0; z < SIZE; z++) {
            any |= bits->rows[y][z];
            all &= bits->rows[y][z];
            bits->low_x[y] |= (bits->rows[y][z] & 1) << z;
            bits->high_x[y] |= bits->rows[y][z] >> 63 << z;
        }
        bits->used_slabs |= (uint64_t)(any != 0) << y;
        bits->full_slabs |= (uint64_t)(all == UINT64_MAX) << y;
    }
}

static const karst_bits *shortest_form(karst_bits *bits) {
    summarise_bits(bits);
    return !bits->used_slabs ? NULL : bits->full_slabs == UINT64_MAX ? karst_bits_full() : bits;
}

void scene_finish(test_scene *scene) {
    for (int32_t dz = -1; dz <= 1; dz++) {
        for (int32_t dx = -1; dx <= 1; dx++) {
            karst_sky *sky = &scene->skies[dz + 1][dx + 1];
            karst_sky_clear(sky);
            for (int32_t dy = -1; dy <= 1; dy++) {
                const int32_t i = karst_neighbour_index(dx, dy, dz);
                scene->input.stops_light[i] = shortest_form(&scene->stops_light[i]);
                karst_sky_add(sky, shortest_form(&scene->shadows[i]),
                              scene->input.origin.y + dy * SIZE, KARST_SIMD_BEST);
            }
            scene->input.skies[dz + 1][dx + 1] = sky->highest == INT32_MIN ? NULL : sky;
        }
    }
}
