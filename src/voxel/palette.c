#include "karst/ground.h"

#include "base/repeat.h"

#define GREY                                                                                       \
    { 160, 160, 160, 255 }

const karst_palette *karst_default_palette(void) {
    static const karst_palette palette = {{
        [KARST_MATERIAL_ROCK] = {120, 118, 114, 255},
        [KARST_MATERIAL_DIRT] = {122, 94, 66, 255},
        [KARST_MATERIAL_GRASS] = {94, 134, 62, 255},
        [KARST_MATERIAL_SAND] = {200, 186, 144, 255},
        [KARST_MATERIAL_SNOW] = {224, 230, 240, 255},
        [KARST_MATERIAL_GRAVEL] = {130, 124, 118, 255},
        [KARST_MATERIAL_SANDSTONE] = {192, 160, 112, 255},
        [KARST_MATERIAL_CLAY] = {168, 102, 70, 255},
        [KARST_MATERIAL_DRY_GRASS] = {152, 144, 78, 255},
        [KARST_MATERIAL_TUNDRA] = {120, 128, 98, 255},
        [KARST_MATERIAL_PODZOL] = {90, 82, 48, 255},
        [KARST_MATERIAL_ICE] = {170, 200, 230, 255},
        [KARST_MATERIAL_COAL_ORE] = {62, 60, 60, 255},
        [KARST_MATERIAL_IRON_ORE] = {156, 118, 94, 255},
        [KARST_MATERIAL_GOLD_ORE] = {204, 168, 70, 255},
        [KARST_MATERIAL_MOSS] = {78, 108, 58, 255},
        [KARST_MATERIAL_OAK_CANOPY] = {52, 98, 38, 255},
        [KARST_MATERIAL_BIRCH_CANOPY] = {94, 126, 50, 255},
        [KARST_MATERIAL_PINE_CANOPY] = {36, 72, 48, 255},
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
