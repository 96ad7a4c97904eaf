// Chunks of smooth ground that have a surface, each lit as if it stood alone on bedrock.
#include "inputs.h"

typedef struct sampler {
    const karst_world_desc *world;
    bench_arena *arena;
    karst_lighter *lighter;
    karst_ground samples[KARST_GROUND_VOLUME];
    karst_bits solid;
    karst_sky sky;
    karst_ground_input chunks[BENCH_CHUNK_LIMIT];
    size_t count;
} sampler;

static karst_light light_alone(sampler *sample) {
    karst_sky_clear(&sample->sky);
    karst_sky_add(&sample->sky, &sample->solid, 0, KARST_SIMD_BEST);
    karst_light_input sun = {.skies[1][1] = &sample->sky};
    sun.stops_light[KARST_NEIGHBOURHOOD_CENTRE] = &sample->solid;
    sun.stops_light[karst_neighbour_index(0, -1, 0)] = karst_bits_full();
    return karst_flood_light(sample->lighter, &sun);
}

// A world has air outside its map, whatever the generator says.
static void clear_outside(karst_box map, karst_int3 origin, karst_ground *samples) {
    for (int32_t y = origin.y; y < origin.y + KARST_GROUND_SIZE; y++) {
        for (int32_t z = origin.z; z < origin.z + KARST_GROUND_SIZE; z++) {
            const bool outside = y < map.min.y || y >= map.max.y || z < map.min.z || z >= map.max.z;
            for (int32_t x = origin.x; x < origin.x + KARST_GROUND_SIZE; x++, samples++) {
                *samples = outside || x < map.min.x || x >= map.max.x ? KARST_GROUND_AIR : *samples;
            }
        }
    }
}

static karst_result take_chunk(sampler *sample, karst_int3 chunk, karst_error *error) {
    enum { SIDE = KARST_CHUNK_SIZE, SIZE = KARST_GROUND_SIZE };
    const karst_int3 origin = {chunk.x * SIDE - 1, chunk.y * SIDE - 1, chunk.z * SIDE - 1};
    const karst_grid grid = {{origin, {SIZE, SIZE, SIZE}, 1}, sample->samples};
    const karst_result result =
        karst_grid_fill(&grid, &sample->world->generator, KARST_SIMD_BEST, error);
    if (result != KARST_OK) {
        return result;
    }
    clear_outside(sample->world->map, origin, sample->samples);
    const float iso = sample->world->iso;
    karst_bits_from_ground(&sample->solid, sample->samples, iso, NULL, KARST_SIMD_BEST);
    if (sample->solid.used_slabs == 0 || sample->solid.full_slabs == UINT64_MAX) {
        return KARST_OK;
    }
    const karst_light *light = bench_keep_light(light_alone(sample), sample->arena);
    const karst_ground *samples =
        bench_copy(sample->arena, sample->samples, sizeof sample->samples);
    if (!light || !samples) {
        return bench_out_of_memory(error);
    }
    sample->chunks[sample->count++] = (karst_ground_input){samples, *light, iso, 0};
    return KARST_OK;
}

static karst_result take_chunks(sampler *sample, karst_box area, karst_error *error) {
    const karst_int3 low = karst_chunk_at(area.min);
    const karst_int3 high =
        karst_chunk_at((karst_int3){area.max.x - 1, area.max.y - 1, area.max.z - 1});
    const int32_t width = high.x - low.x + 1;
    const int32_t count = width * (high.z - low.z + 1);
    karst_result result = KARST_OK;
    for (int32_t i = 0; i < count; i++) {
        const int32_t column = bench_scattered(i, count);
        karst_int3 chunk = {low.x + column % width, high.y, low.z + column / width};
        for (; chunk.y >= low.y && sample->count < BENCH_CHUNK_LIMIT && result == KARST_OK;
             chunk.y--) {
            result = take_chunk(sample, chunk, error);
        }
    }
    return result;
}

static karst_result sample_ground(bench_input *input, karst_box area, bench_arena *arena,
                                  karst_error *error) {
    sampler *sample = bench_allocate(arena, sizeof *sample);
    if (!sample) {
        return bench_out_of_memory(error);
    }
    sample->world = &input->world;
    sample->arena = arena;
    karst_result result = karst_lighter_create(NULL, KARST_SIMD_BEST, &sample->lighter, error);
    if (result == KARST_OK) {
        result = take_chunks(sample, area, error);
    }
    karst_lighter_destroy(sample->lighter);
    input->grounds = sample->chunks;
    input->count = sample->count;
    if (result == KARST_OK && sample->count == 0) {
        return karst_fail(error, KARST_ERROR_FORMAT, "%s: there is no ground to time", input->name);
    }
    return result;
}

static karst_result sample_generator(karst_generator (*generator_of)(const karst_terrain_desc *),
                                     karst_terrain_desc desc, bench_input *input,
                                     bench_arena *arena, karst_error *error) {
    desc.layer = KARST_LAYER_GROUND;
    const karst_terrain_desc *kept = bench_copy(arena, &desc, sizeof desc);
    if (!kept) {
        return bench_out_of_memory(error);
    }
    input->world.generator = generator_of(kept);
    return sample_ground(input, bench_area(-64, 128), arena, error);
}

karst_result bench_hill_ground(bench_input *input, bench_arena *arena, karst_error *error) {
    return sample_generator(karst_generator_hills, karst_hills_defaults(), input, arena, error);
}

karst_result bench_ridged_ground(bench_input *input, bench_arena *arena, karst_error *error) {
    return sample_generator(karst_generator_ridged, karst_ridged_defaults(), input, arena, error);
}

karst_result bench_cave_ground(bench_input *input, bench_arena *arena, karst_error *error) {
    return sample_generator(karst_generator_caves, karst_caves_defaults(), input, arena, error);
}

karst_result bench_source_ground(bench_input *input, bench_arena *arena, karst_error *error) {
    const karst_result result = bench_source_world(input, arena, error);
    return result == KARST_OK ? sample_ground(input, input->world.map, arena, error) : result;
}

karst_result bench_dig_world(bench_input *input, bench_arena *arena, karst_error *error) {
    karst_terrain_desc *terrain = bench_allocate(arena, sizeof *terrain);
    if (!terrain) {
        return bench_out_of_memory(error);
    }
    *terrain = karst_caves_defaults();
    terrain->layer = KARST_LAYER_GROUND;
    input->world.generator = karst_generator_caves(terrain);
    input->world.map = (karst_box){{-192, -128, -192}, {192, 128, 192}};
    input->count = 25;
    return KARST_OK;
}
