// What grows and stands in the default biomes.
#ifndef KARST_TERRAIN_BIOMES_DEFAULT_STRUCTURES_H
#define KARST_TERRAIN_BIOMES_DEFAULT_STRUCTURES_H

#include "karst/biomes.h"
#include "terrain/structures/forms.h"

// Trees share one noise. Its low values are clearings, with bushes and birches at their edges.
enum { WOODS = 70, DRIFTS = 18, TUFTS = 7 };

#define IN(biome) (1U << KARST_BIOME_##biome)
#define GREEN (IN(FOREST) | IN(PLAINS))
#define DRY (IN(DESERT) | IN(MESA))
#define BLEAK (IN(TUNDRA) | IN(MOUNTAINS))
#define HARDY (-INFINITY)
#define TREE_LINE (-0.76F)

// clang-format off
// Name, form, biomes, density, patch size, the patch's range, and the lowest temperature.
#define DEFAULT_ENTRIES                                                                            \
    ENTRY("ruin", RUIN_FORM, GREEN | IN(SAVANNA) | IN(TAIGA), 0.6F, 0, 0, 1, HARDY),               \
    ENTRY("old tree", OLD_TREE_FORM, GREEN, 0.35F, WOODS, 0.6F, 1, HARDY),                         \
    ENTRY("birch grove", BIRCH_FORM, IN(FOREST), 0.7F, WOODS, 0.22F, 0.36F, HARDY),                \
    ENTRY("oak wood", OAK_FORM, IN(FOREST), 0.62F, WOODS, 0.36F, 1, HARDY),                        \
    ENTRY("birch among oaks", BIRCH_FORM, IN(FOREST), 0.08F, WOODS, 0.36F, 1, HARDY),              \
    ENTRY("copse", OAK_FORM, IN(PLAINS), 0.4F, WOODS, 0.88F, 1, HARDY),                            \
    ENTRY("lone oak", OAK_FORM, GREEN, 0.005F, 0, 0, 1, HARDY),                                    \
    ENTRY("pine wood", PINE_FORM, IN(TAIGA), 0.6F, WOODS, 0.38F, 1, TREE_LINE),                    \
    ENTRY("young pines", SAPLING_FORM, IN(TAIGA), 0.35F, WOODS, 0.2F, 0.45F, TREE_LINE),           \
    ENTRY("birch among pines", BIRCH_FORM, IN(TAIGA), 0.1F, WOODS, 0.2F, 0.6F, -0.6F),             \
    ENTRY("hardy pine", PINE_FORM, BLEAK, 0.6F, WOODS, 0.35F, 1, TREE_LINE),                       \
    ENTRY("acacia", ACACIA_FORM, IN(SAVANNA), 0.05F, WOODS, 0.35F, 1, HARDY),                      \
    ENTRY("palm", PALM_FORM, IN(BEACH), 0.12F, WOODS, 0.5F, 1, 0.1F),                              \
    ENTRY("cactus", CACTUS_FORM, DRY, 0.04F, WOODS, 0.35F, 1, HARDY),                              \
    ENTRY("bush", BUSH_FORM, IN(FOREST), 0.12F, WOODS, 0.12F, 0.6F, HARDY),                        \
    ENTRY("scrub", BUSH_FORM, IN(PLAINS) | IN(SAVANNA), 0.05F, WOODS, 0.7F, 1, HARDY),             \
    ENTRY("boulder", BOULDER_FORM, GREEN | IN(TAIGA) | BLEAK, 0.25F, WOODS, 0, 0.35F, HARDY),      \
    ENTRY("red flowers", PLANT_FORM(RED_FLOWER), GREEN, 0.1F, DRIFTS, 0.9F, 1, HARDY),             \
    ENTRY("yellow flowers", PLANT_FORM(YELLOW_FLOWER), GREEN, 0.1F, DRIFTS, 0, 0.12F, HARDY),      \
    ENTRY("grass", PLANT_FORM(TALL_GRASS), GREEN | IN(TAIGA), 0.14F, TUFTS, 0.5F, 1, HARDY),       \
    ENTRY("dead bush", PLANT_FORM(DEAD_BUSH), DRY | IN(SAVANNA), 0.006F, 0, 0, 1, HARDY),          \
    ENTRY("mushrooms", PLANT_FORM(GLOWING_MUSHROOM), IN(TAIGA), 0.0015F, DRIFTS, 0.95F, 1, HARDY),

#define DEFAULT_STRUCTURES                                                                         \
    {sizeof((karst_structure[]){DEFAULT_ENTRIES}) / sizeof(karst_structure), {DEFAULT_ENTRIES}}
// clang-format on

#endif
