// The usual entry of each kind, as initialisers, so that a table can be constant data.
#ifndef KARST_TERRAIN_STRUCTURES_FORMS_H
#define KARST_TERRAIN_STRUCTURES_FORMS_H

#include "karst/structures.h"

#include <math.h>

// Trees share one lattice, so that no two kinds take the same site.
enum { TREE_SPACING = 6 };

// clang-format off
#define FORM(what, shortest, tallest, block, leaves, material, apart, steepest, makes_room)        \
    .kind = KARST_STRUCTURE_##what, .min_height = (shortest), .max_height = (tallest),             \
    .body = KARST_##block, .foliage = {KARST_##leaves, KARST_MATERIAL_##material}, .turns = 15,    \
    .spacing = (apart), .max_slope = (steepest), .clears = (makes_room),                           \
    .altitude = {-INFINITY, INFINITY}

#define OAK_FORM      FORM(OAK,       7, 13, OAK_LOG,   OAK_LEAVES,   OAK_CANOPY,   TREE_SPACING, 1,    0)
#define BIRCH_FORM    FORM(BIRCH,     9, 14, BIRCH_LOG, BIRCH_LEAVES, BIRCH_CANOPY, TREE_SPACING, 1,    0)
#define PINE_FORM     FORM(PINE,      9, 24, PINE_LOG,  PINE_LEAVES,  PINE_CANOPY,  TREE_SPACING, 1.1F, 0)
#define SAPLING_FORM  FORM(PINE,      5, 11, PINE_LOG,  PINE_LEAVES,  PINE_CANOPY,  TREE_SPACING, 1.1F, 0)
#define OLD_TREE_FORM FORM(OLD_TREE, 20, 28, OAK_LOG,   OAK_LEAVES,   OAK_CANOPY,   56,           0.5F, 1)
#define ACACIA_FORM   FORM(ACACIA,    7, 11, OAK_LOG,   BIRCH_LEAVES, BIRCH_CANOPY, TREE_SPACING, 0.5F, 0)
#define PALM_FORM     FORM(PALM,      7, 12, OAK_LOG,   BIRCH_LEAVES, BIRCH_CANOPY, TREE_SPACING, 0.5F, 0)
#define BUSH_FORM     FORM(BUSH,      2,  3, OAK_LOG,   OAK_LEAVES,   OAK_CANOPY,   TREE_SPACING, 0.6F, 0)
#define CACTUS_FORM   FORM(CACTUS,    3,  8, CACTUS,      AIR,               MOSS,  TREE_SPACING, 0.4F, 0)
#define BOULDER_FORM  FORM(BOULDER,   2,  4, STONE,       MOSSY_COBBLESTONE, MOSS,  24,           0.5F, 0)
#define RUIN_FORM     FORM(RUIN,     11, 19, COBBLESTONE, MOSSY_COBBLESTONE, MOSS,  256,          0.15F, 1)
#define MODEL_FORM    FORM(MODEL,     1,  1, AIR,         AIR,               MOSS,  64,           0.25F, 1)
#define PLANT_FORM(block) FORM(PLANT, 1,  1, block,       AIR,               MOSS,  1,            0.8F, 0)

#define ENTRY(title, form, where, share, size, from, to, coldest)                                  \
    {.name = {title}, form, .biomes = (where), .density = (share), .patch_size = (size),           \
     .patch = {(from), (to)}, .temperature = {(coldest), INFINITY}}
// clang-format on

#endif
