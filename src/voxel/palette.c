#include "karst/ground.h"

#include "base/repeat.h"

#define GREY                                                                                       \
    { 160, 160, 160, 255 }

// Each colour is the mean of the default texture that shows the same stuff. Moss has none.
// A canopy is darker than its leaves, since it stands for the shade between trees too.
const karst_palette *karst_default_palette(void) {
    static const karst_palette palette = {{
        [KARST_MATERIAL_ROCK] = {126, 125, 123, 255},
        [KARST_MATERIAL_DIRT] = {125, 94, 67, 255},
        [KARST_MATERIAL_GRASS] = {99, 143, 64, 255},
        [KARST_MATERIAL_SAND] = {212, 196, 150, 255},
        [KARST_MATERIAL_SNOW] = {230, 236, 244, 255},
        [KARST_MATERIAL_GRAVEL] = {126, 120, 114, 255},
        [KARST_MATERIAL_SANDSTONE] = {201, 171, 121, 255},
        [KARST_MATERIAL_CLAY] = {168, 108, 76, 255},
        [KARST_MATERIAL_DRY_GRASS] = {159, 151, 82, 255},
        [KARST_MATERIAL_TUNDRA] = {124, 134, 100, 255},
        [KARST_MATERIAL_PODZOL] = {98, 87, 51, 255},
        [KARST_MATERIAL_ICE] = {167, 200, 231, 255},
        [KARST_MATERIAL_COAL_ORE] = {117, 116, 114, 255},
        [KARST_MATERIAL_IRON_ORE] = {142, 128, 120, 255},
        [KARST_MATERIAL_GOLD_ORE] = {149, 140, 116, 255},
        [KARST_MATERIAL_MOSS] = {84, 114, 58, 255},
        [KARST_MATERIAL_OAK_CANOPY] = {42, 78, 34, 255},
        [KARST_MATERIAL_BIRCH_CANOPY] = {76, 104, 44, 255},
        [KARST_MATERIAL_PINE_CANOPY] = {30, 58, 42, 255},
        // The other 237.
        TIMES_64(GREY),
        TIMES_64(GREY),
        TIMES_64(GREY),
        TIMES_16(GREY),
        TIMES_16(GREY),
        TIMES_4(GREY),
        TIMES_4(GREY),
        TIMES_4(GREY),
        GREY,
    }};
    return &palette;
}
