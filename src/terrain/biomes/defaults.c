// The default settings and biomes.
#include "terrain/biomes/default_structures.h"
#include "terrain/biomes/stages.h"

// clang-format off
#define ANY {-INFINITY, INFINITY}
#define UNDER(limit) {-INFINITY, (limit)}
#define OVER(limit) {(limit), INFINITY}
#define OF(name) {KARST_##name, KARST_MATERIAL_##name}
#define ROCK {KARST_STONE, KARST_MATERIAL_ROCK}
#define MOSS {KARST_GRASS, KARST_MATERIAL_MOSS}
#define BARE {ROCK, ROCK}

static const karst_biomes_desc defaults = {
    .terrain = {.base_height = 24, .amplitude = USUAL_AMPLITUDE, .frequency = USUAL_FREQUENCY,
                .octaves = 5, .layer = KARST_LAYER_BLOCKS, .carve_depth = 72},
    .biomes = {KARST_BIOME_PLAINS + 1, {
        // Name, elevation, temperature, moisture,
        // cover, soil, patches, patchiness, cliffs, steepest, hills, dunes, mesas.
        [KARST_BIOME_OCEAN] = {"ocean", UNDER(-14), ANY, ANY,
            OF(SAND), OF(SAND), OF(GRAVEL), 0.35F, BARE, 1, 0, 0, 0},
        [KARST_BIOME_SHALLOWS] = {"shallows", UNDER(-0.5F), ANY, ANY,
            OF(SAND), OF(SAND), OF(GRAVEL), 0.06F, BARE, 1.5F, 0, 0, 0},
        [KARST_BIOME_BEACH] = {"beach", UNDER(1.5F), OVER(-0.6F), ANY,
            OF(SAND), OF(SAND), OF(SAND), 0, BARE, 1.2F, 0, 0, 0},
        [KARST_BIOME_PEAKS] = {"peaks", OVER(130), UNDER(-0.7F), ANY,
            OF(SNOW), OF(SNOW), OF(SNOW), 0, BARE, 1.75F, 0, 0, 0},
        [KARST_BIOME_MOUNTAINS] = {"mountains", OVER(130), UNDER(-0.54F), ANY,
            OF(TUNDRA), ROCK, OF(GRAVEL), 0.15F, BARE, 0.75F, 0, 0, 0},
        [KARST_BIOME_TUNDRA] = {"tundra", ANY, UNDER(-0.6F), ANY,
            OF(SNOW), OF(DIRT), OF(TUNDRA), 0.25F, BARE, 0.95F, 0.045F, 0, 0},
        [KARST_BIOME_TAIGA] = {"taiga", ANY, UNDER(-0.3F), ANY,
            MOSS, OF(DIRT), OF(PODZOL), 0.1F, BARE, 1.05F, 0.085F, 0, 0},
        [KARST_BIOME_MESA] = {"mesa", UNDER(130), OVER(0.22F), UNDER(-0.4F),
            OF(SAND), OF(SANDSTONE), OF(SANDSTONE), 0.25F, {OF(SANDSTONE), OF(CLAY)}, 0.55F, 0.015F, 0, 0.1F},
        [KARST_BIOME_DESERT] = {"desert", UNDER(130), OVER(0.22F), UNDER(-0.08F),
            OF(SAND), OF(SAND), OF(SAND), 0, {OF(SANDSTONE), OF(SANDSTONE)}, 1.7F, 0.02F, 0.015F, 0},
        [KARST_BIOME_SAVANNA] = {"savanna", ANY, OVER(0.14F), UNDER(0.04F),
            OF(DRY_GRASS), OF(DIRT), OF(GRASS), 0.08F, BARE, 1, 0.04F, 0, 0},
        [KARST_BIOME_FOREST] = {"forest", ANY, ANY, OVER(0.02F),
            OF(GRASS), OF(DIRT), MOSS, 0.4F, BARE, 1.1F, 0.08F, 0, 0},
        [KARST_BIOME_PLAINS] = {"plains", ANY, ANY, ANY,
            OF(GRASS), OF(DIRT), OF(GRASS), 0, BARE, 1.05F, 0.055F, 0, 0},
    }},
    .structures = DEFAULT_STRUCTURES,
};
// clang-format on

karst_biomes_desc karst_biomes_defaults(void) {
    return defaults;
}

const karst_biomes_desc *karst_biomes_or_defaults(const karst_biomes_desc *desc) {
    return desc ? desc : &defaults;
}
