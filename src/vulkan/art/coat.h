// A texture is a few coats of paint, each in shades of one colour. All wrap at the tile's edges.
#ifndef KARST_VULKAN_ART_COAT_H
#define KARST_VULKAN_ART_COAT_H

#include "vulkan/art/default_textures.h"

enum { BARE = INT8_MIN, COAT_LIMIT = 4 };

// The shade of a texel, about -4 to 4, or BARE where the coat leaves it alone. Y runs down.
typedef int pattern(int x, int y, uint32_t seed);

typedef struct coat {
    karst_rgba colour; // That of shade 0.
    uint8_t contrast;  // About how far one shade moves a middling colour.
    uint8_t seed;
    pattern *pattern;
    // Without a pattern: small drawings with '|' between them, and '/' between their rows. The
    // digits 0 to 8 are the shades -4 to 4, and '.' is bare.
    const char *stamps;
    uint8_t count; // How many stamps are strewn. With 0, the one stamp goes at `x` and `y`.
    uint8_t x, y;
} coat;

extern const coat karst_texture_coats[KARST_TEXTURE_COUNT][COAT_LIMIT];

pattern karst_paint_rock, karst_paint_soil, karst_paint_turf, karst_paint_fringe,
    karst_paint_fringe_shadow, karst_paint_drifts, karst_paint_strata, karst_paint_moss,
    karst_paint_cobbles, karst_paint_facets, karst_paint_furrows, karst_paint_scales,
    karst_paint_bricks, karst_paint_boards, karst_paint_rings, karst_paint_rim, karst_paint_ribs,
    karst_paint_flame;

static inline int wrapped(int coordinate) {
    return coordinate & (TILE_SIZE - 1);
}

// A number from 0 to count - 1 for each texel and each seed.
static inline int dice(int x, int y, uint32_t seed, uint32_t count) {
    uint32_t bits = (uint32_t)(wrapped(x) + wrapped(y) * TILE_SIZE) + seed * 257;
    for (int round = 0; round < 3; round++) {
        bits = (bits ^ bits >> 15) * 0x2C1B3C6Du + 1;
    }
    return (int)((bits >> 16) % count);
}

#endif
