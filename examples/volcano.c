// Reuses the stages of the biomes generator. Its heights get a volcano, which then has biomes,
// caves, water and trees like any other land.
#include <karst/karst.h>
#include <math.h>
#include <stdio.h>

static karst_result add_volcano(void *context, const karst_region *region, karst_simd simd,
                                float *heights, karst_error *error) {
    const karst_terrain_hook *usual = context;
    const karst_result result = usual->sample(usual->context, region, simd, heights, error);
    for (int32_t k = 0; k < region->size.z && result == KARST_OK; k++) {
        for (int32_t i = 0; i < region->size.x; i++) {
            const float x = (float)(region->origin.x + i * region->step);
            const float z = (float)(region->origin.z + k * region->step);
            *heights++ += fmaxf(0, 400 - 0.8F * fabsf(sqrtf(x * x + z * z) - 60));
        }
    }
    return result;
}

int main(void) {
    karst_terrain_hook usual = karst_biomes_heights(NULL);
    karst_biomes_desc land = karst_biomes_defaults();
    land.terrain.surface = (karst_terrain_hook){add_volcano, &usual};

    // A world would take karst_generator_biomes(&land). Queries need none.
    for (int32_t x = 60; x < 700; x += 100) {
        karst_land column;
        karst_error error;
        if (karst_land_at(&land, &(karst_xz){x, 0}, 1, 1, KARST_SIMD_BEST, &column, &error) < 0) {
            fprintf(stderr, "%s\n", error.message);
            return 1;
        }
        printf("%s at height %.0f\n", land.biomes.biomes[column.biome].name, column.height);
    }
    return 0;
}
