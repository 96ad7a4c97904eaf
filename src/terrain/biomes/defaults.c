// The default settings and biomes.
#include "terrain/biomes/stages.h"

// clang-format off
#define ANY {-INFINITY, INFINITY}
#define UNDER(limit) {-INFINITY, (limit)}
#define OVER(limit) {(limit), INFINITY}
#define OF(name) {KARST_##name, KARST_MATERIAL_##name}
#define ROCK {KARST_STONE, KARST_MATERIAL_ROCK}

static const karst_biomes_desc defaults = {
    .terrain = {.base_height = 24, .amplitude = USUAL_AMPLITUDE, .frequency = USUAL_FREQUENCY,
                .octaves = 5, .layer = KARST_LAYER_BLOCKS, .carve_depth = 72},
    .biomes = {KARST_BIOME_PLAINS + 1, {
        //                        name, elevation, temperature, moisture,
        //                        cover, soil, cliffs, steepest, hills, dunes, mesas
        [KARST_BIOME_OCEAN] =     {"ocean", UNDER(-14), ANY, ANY,
                                   OF(GRAVEL), OF(GRAVEL), {ROCK, ROCK}, 1, 0, 0, 0},
        [KARST_BIOME_SHALLOWS] =  {"shallows", UNDER(-0.5F), ANY, ANY,
                                   OF(SAND), OF(SAND), {OF(GRAVEL), OF(GRAVEL)}, 1, 0, 0, 0},
        [KARST_BIOME_BEACH] =     {"beach", UNDER(1.7F), OVER(-0.6F), ANY,
                                   OF(SAND), OF(SAND), {OF(GRAVEL), OF(GRAVEL)}, 1, 0, 0, 0},
        [KARST_BIOME_PEAKS] =     {"peaks", OVER(130), UNDER(-0.85F), ANY,
                                   OF(SNOW), ROCK, {ROCK, ROCK}, 1.15F, 0, 0, 0},
        [KARST_BIOME_MOUNTAINS] = {"mountains", OVER(130), UNDER(-0.55F), ANY,
                                   OF(TUNDRA), ROCK, {ROCK, ROCK}, 0.6F, 0, 0, 0},
        [KARST_BIOME_TUNDRA] =    {"tundra", ANY, UNDER(-0.62F), ANY,
                                   OF(SNOW), OF(DIRT), {ROCK, ROCK}, 0.85F, 0.04F, 0, 0},
        [KARST_BIOME_TAIGA] =     {"taiga", ANY, UNDER(-0.3F), ANY,
                                   OF(GRASS), OF(DIRT), {ROCK, ROCK}, 0.95F, 0.085F, 0, 0},
        [KARST_BIOME_MESA] =      {"mesa", UNDER(130), OVER(0.22F), UNDER(-0.4F),
                                   OF(SAND), OF(SANDSTONE), {OF(SANDSTONE), OF(CLAY)}, 0.55F, 0.015F, 0, 0.1F},
        [KARST_BIOME_DESERT] =    {"desert", UNDER(130), OVER(0.22F), UNDER(-0.08F),
                                   OF(SAND), OF(SAND), {OF(SANDSTONE), OF(SANDSTONE)}, 1.3F, 0.025F, 0.015F, 0},
        [KARST_BIOME_SAVANNA] =   {"savanna", ANY, OVER(0.14F), UNDER(0.04F),
                                   OF(DRY_GRASS), OF(DIRT), {ROCK, ROCK}, 0.9F, 0.04F, 0, 0},
        [KARST_BIOME_FOREST] =    {"forest", ANY, ANY, OVER(0.02F),
                                   OF(GRASS), OF(DIRT), {ROCK, ROCK}, 1.05F, 0.08F, 0, 0},
        [KARST_BIOME_PLAINS] =    {"plains", ANY, ANY, ANY,
                                   OF(GRASS), OF(DIRT), {ROCK, ROCK}, 1, 0.05F, 0, 0},
    }},
};
// clang-format on

karst_biomes_desc karst_biomes_defaults(void) {
    return defaults;
}

const karst_biomes_desc *karst_biomes_or_defaults(const karst_biomes_desc *desc) {
    return desc ? desc : &defaults;
}
