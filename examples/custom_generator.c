// A generator of your own: floating islands, as thick as the noise is high.
#include <karst/karst.h>

#include <stdio.h>
#include <stdlib.h>

enum { ISLAND_BOTTOM = 16, ISLAND_TOP = 48 };

static karst_result fill_islands(void *context, const karst_fill *fill, karst_error *error) {
    const karst_region *region = &fill->region;
    const size_t columns = (size_t)region->size.x * (size_t)region->size.z;
    float *thickness = malloc(columns * sizeof *thickness);
    if (!thickness) {
        return karst_fail(error, KARST_ERROR_MEMORY, "no memory for the islands");
    }
    const karst_result result =
        karst_noise_grid_2d(context, NULL, region, fill->simd, thickness, error);
    for (int32_t slice = 0; result == KARST_OK && slice < region->size.y; slice++) {
        const int32_t depth = ISLAND_TOP - (region->origin.y + slice * region->step);
        for (size_t column = 0; depth > 0 && column < columns; column++) {
            if ((float)depth <= thickness[column] * (ISLAND_TOP - ISLAND_BOTTOM)) {
                fill->blocks[(size_t)slice * columns + column] =
                    depth == 1 ? KARST_GRASS : KARST_STONE;
            }
        }
    }
    free(thickness);
    return result;
}

// Optional: with this the world never asks for the empty sky above and below.
static karst_result bound_islands(void *context, const karst_region *region, karst_simd simd,
                                  karst_span *span, karst_error *error) {
    (void)context, (void)region, (void)simd, (void)error;
    *span = (karst_span){.bottom = ISLAND_BOTTOM, .top = ISLAND_TOP, .solid_below = 0};
    return KARST_OK;
}

int main(void) {
    karst_noise noise = karst_noise_defaults();
    karst_world_desc desc = karst_world_defaults();
    desc.generator =
        (karst_generator){.fill = fill_islands, .bound = bound_islands, .context = &noise};
    desc.view_distance = 128;

    karst_world *world;
    karst_error error;
    if (karst_world_create(&desc, &world, &error) != KARST_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    karst_event event;
    karst_result result = karst_world_add_viewer(world, (karst_vec3){0, 60, 0}, NULL, &error);
    while (result == KARST_OK) {
        result = karst_world_wait(world, &event, &error);
    }
    const unsigned long long triangles = karst_world_get_stats(world).triangles;
    if (result == KARST_DONE) {
        printf("%llu triangles of islands\n", triangles);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    karst_world_destroy(world);
    return result == KARST_DONE && triangles > 0 ? 0 : 1;
}
