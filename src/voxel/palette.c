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
        // The other 251.
        TIMES_64(GREY),
        TIMES_64(GREY),
        TIMES_64(GREY),
        TIMES_16(GREY),
        TIMES_16(GREY),
        TIMES_16(GREY),
        TIMES_4(GREY),
        TIMES_4(GREY),
        GREY,
        GREY,
        GREY,
    }};
    return &palette;
}
