// The inputs that rows run on.
#ifndef BENCH_INPUTS_H
#define BENCH_INPUTS_H

#include "../method.h"

// Completes an input that has its name, and the user's world or else one of hills.
typedef karst_result bench_builder(bench_input *input, bench_arena *arena, karst_error *error);

bench_builder bench_hill_chunks, bench_hill_world;
bench_builder bench_cave_chunks, bench_cave_world;
bench_builder bench_town_chunks;
bench_builder bench_far_hills, bench_far_caves, bench_far_mountains, bench_far_biomes;
bench_builder bench_biomes_forest, bench_biomes_taiga, bench_biomes_foothills;
bench_builder bench_few_lamp_chunks, bench_many_lamp_chunks;
bench_builder bench_block_regions, bench_ground_regions;
bench_builder bench_source_chunks, bench_source_world;
bench_builder bench_hill_ground, bench_ridged_ground, bench_cave_ground, bench_source_ground;
bench_builder bench_block_hills, bench_block_caves, bench_ground_hills, bench_ground_caves;
bench_builder bench_one_lamp, bench_torches, bench_coloured_lamps;
bench_builder bench_surface_lamps, bench_cave_lamps, bench_skylights, bench_dig_world;
bench_builder bench_touched_blocks, bench_rewritten_blocks;
bench_builder bench_touched_ground, bench_rewritten_ground;
bench_builder bench_saved_box, bench_small_save, bench_large_save;

typedef struct bench_grids {
    int32_t count;
    karst_int3 size; // At most BENCH_GRID_LIMIT samples.
    float frequency;
    int32_t octaves;
} bench_grids;

karst_result bench_scatter_grids(bench_input *input, const bench_grids *wanted, bench_arena *arena,
                                 karst_error *error);

// Fills an input with chunks of its world that have a surface, from all over `area`.
karst_result bench_sample_chunks(bench_input *input, karst_box area, bench_arena *arena,
                                 karst_error *error);

// The corner of one of many chunks on both sides of zero.
static inline karst_int3 bench_scattered_corner(int32_t i) {
    return (karst_int3){(i * 37 % 101 - 50) * KARST_CHUNK_SIZE, (i % 7 - 3) * KARST_CHUNK_SIZE,
                        (i * 59 % 103 - 51) * KARST_CHUNK_SIZE};
}

// A copy of the light and of its arrays, or NULL.
const karst_light *bench_keep_light(karst_light light, bench_arena *arena);

// The columns below `count` in a scattered order: multiples of a greater prime visit each once.
static inline int32_t bench_scattered(int32_t turn, int32_t count) {
    return (int32_t)(turn * INT64_C(1000003) % count);
}

// 24 random bits, the same on every platform.
static inline uint32_t bench_random(uint32_t *seed) {
    *seed = *seed * 1664525U + 1013904223U;
    return *seed >> 8;
}

// Eight by eight columns, between two heights.
static inline karst_box bench_area(int32_t bottom, int32_t top) {
    return (karst_box){{-256, bottom, -256}, {256, top, 256}};
}

#endif
