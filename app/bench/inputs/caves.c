// "caves": higher hills, carved by 3D noise right up to their surface so that sunlight gets in.
#include "inputs.h"

#include <stdlib.h>

static const float BASE_HEIGHT = 48;
static const float HOLLOW_ABOVE = 0.12f;

static karst_generator uncarved_hills(karst_terrain_desc *terrain) {
    *terrain = karst_hills_defaults();
    terrain->base_height = BASE_HEIGHT;
    return karst_generator_hills(terrain);
}

static karst_result carve(const karst_fill *fill, karst_error *error) {
    const size_t count = bench_volume(fill->region.size);
    float *hollowness = malloc(count * sizeof *hollowness);
    if (!hollowness) {
        return bench_out_of_memory(error);
    }
    karst_noise noise = karst_noise_defaults();
    noise.frequency = 0.04f;
    noise.octaves = 2;
    const karst_result result =
        karst_noise_grid_3d(&noise, &fill->region, fill->simd, hollowness, error);
    if (result == KARST_OK) {
        karst_block *blocks = fill->blocks;
        for (size_t i = 0; i < count; i++) {
            blocks[i] = hollowness[i] > HOLLOW_ABOVE ? KARST_AIR : blocks[i];
        }
    }
    free(hollowness);
    return result;
}

static karst_result fill_caves(void *context, const karst_fill *fill, karst_error *error) {
    (void)context;
    karst_terrain_desc terrain;
    const karst_generator hills = uncarved_hills(&terrain);
    const karst_result result = hills.fill(hills.context, fill, error);
    return result == KARST_OK ? carve(fill, error) : result;
}

static karst_result bound_caves(void *context, const karst_region *region, karst_simd simd,
                                karst_span *span, karst_error *error) {
    (void)context;
    karst_terrain_desc terrain;
    const karst_generator hills = uncarved_hills(&terrain);
    const karst_result result = hills.bound(hills.context, region, simd, span, error);
    span->bottom = -KARST_COORDINATE_LIMIT;
    return result;
}

static const karst_generator caves = {.fill = fill_caves, .bound = bound_caves};

// Only the layer that the surface runs through: the dark below it would be no work to light.
karst_result bench_cave_chunks(bench_input *input, bench_arena *arena, karst_error *error) {
    input->world.generator = caves;
    return bench_sample_chunks(input, bench_area(0, 64), arena, error);
}

karst_result bench_cave_world(bench_input *input, bench_arena *arena, karst_error *error) {
    input->world.generator = caves;
    input->world.map = bench_area(-64, 64);
    return bench_source_world(input, arena, error);
}
