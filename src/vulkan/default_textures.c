// Each texture is a few shades of its block's colour in the default table, and wraps at its edges.
#include "vulkan/default_textures.h"

#include "base/coordinates.h"

#include <stdlib.h>

// How far one shade moves red, green and blue. Unequal steps make highlights warm and shadows cool.
typedef struct ramp {
    int8_t r, g, b;
} ramp;

static karst_rgba shade_of(karst_block block, ramp step, int shade) {
    const karst_rgba base = karst_default_blocks()->types[block].colours[KARST_SIDE_POS_Y];
    return (karst_rgba){(uint8_t)clamp_i32(base.r + shade * step.r, 0, 255),
                        (uint8_t)clamp_i32(base.g + shade * step.g, 0, 255),
                        (uint8_t)clamp_i32(base.b + shade * step.b, 0, 255), 255};
}

// A number from 0 to count - 1 for each texel and each `pattern`.
static int dice(int x, int y, uint32_t pattern, uint32_t count) {
    uint32_t bits = ((uint32_t)x % TILE_SIZE + (uint32_t)y % TILE_SIZE * TILE_SIZE) + pattern * 257;
    for (int round = 0; round < 3; round++) {
        bits = (bits ^ bits >> 15) * 0x2C1B3C6Du + 1;
    }
    return (int)((bits >> 16) % count);
}

// -1, 0 or 1, in dashes `length` texels long that start at a different place in each row.
static int dashes(int x, int y, int length, uint32_t pattern) {
    const int along = (x + dice(0, y, pattern + 100, TILE_SIZE)) % TILE_SIZE;
    return dice(along / length, y, pattern, 3) - 1;
}

// One texel in `rarity` is a grain that stands out, 1, and shades the texel under it, -1.
static int grains(int x, int y, uint32_t rarity, uint32_t pattern) {
    return (dice(x, y, pattern, rarity) == 0) - (dice(x, y - 1, pattern, rarity) == 0);
}

static karst_rgba stone(int x, int y) {
    const int shade =
        dashes(x, y, 4, 1) + dashes(x, y / 2, 4, 2) + 2 * grains((x + y) % TILE_SIZE / 2, y, 14, 3);
    return shade_of(KARST_STONE, (ramp){7, 7, 6}, shade);
}

static karst_rgba dirt(int x, int y) {
    if (dice(x, y, 4, 60) == 0) {
        return shade_of(KARST_STONE, (ramp){0, 6, 14}, -2);
    }
    const int shade = dashes(x, y / 2, 2, 5) + dashes(x, y, 2, 6) + 2 * grains(x, y, 14, 7);
    return shade_of(KARST_DIRT, (ramp){7, 6, 4}, shade);
}

static karst_rgba grass(int x, int y, int lift) {
    const int shade = dashes(y, x, 2, 8) + dashes(x, y / 2, 2, 9) + 2 * grains(x, y, 11, 10);
    return shade_of(KARST_GRASS, (ramp){6, 6, 2}, shade + lift);
}

static karst_rgba grass_top(int x, int y) {
    return grass(x, y, 0);
}

// From below, a hill is all sides, so these must be green enough for it to look grassy.
static karst_rgba grass_side(int x, int y) {
    const int fringe = 8 + dice(x, 0, 11, 2) + dice(x / 2, 0, 12, 3);
    if (y < fringe) {
        return grass(x, y, y == fringe - 1 ? -2 : 0);
    }
    return y == fringe ? shade_of(KARST_DIRT, (ramp){7, 6, 4}, -4) : dirt(x, y);
}

static karst_rgba sand(int x, int y) {
    const int shade = dashes(x, y, 4, 13) + dashes(x, y, 1, 14) + 2 * grains(x, y, 18, 15);
    return shade_of(KARST_SAND, (ramp){3, 4, 5}, shade);
}

static karst_rgba snow(int x, int y) {
    const int shade = dashes(x, y / 2, 4, 16) + dashes(x, y, 2, 17) + grains(x, y, 16, 18);
    return shade_of(KARST_SNOW, (ramp){4, 3, 1}, shade);
}

// Courses four texels high, every other one moved by half a brick.
static karst_rgba brick(int x, int y) {
    const int along = (x + y / 4 % 2 * 4) % TILE_SIZE;
    if (y % 4 == 3 || along % 8 == 7) {
        return shade_of(KARST_BRICK, (ramp){1, 6, 7}, 5 + dice(x, y, 19, 2));
    }
    const int shade = dice(along / 8, y / 4, 20, 3) + dashes(x, y, 2, 21) - y % 4 - 4;
    return shade_of(KARST_BRICK, (ramp){2, 5, 5}, shade);
}

// Boards four texels wide, each with one joint.
static karst_rgba planks(int x, int y) {
    const int board = y / 4;
    const bool in_gap = y % 4 == 3 || x == (3 + board * 9) % TILE_SIZE;
    const int grain = dashes(x, y, 8, 22) + (dashes(x, y, 2, 23) > 0) + dice(0, board, 24, 2);
    return shade_of(KARST_PLANKS, (ramp){8, 7, 5}, in_gap ? dice(x / 4, y, 25, 2) - 4 : grain + 1);
}

// Panes in a dark frame, paler towards the flame in the middle.
static karst_rgba lantern(karst_block block, int x, int y) {
    const int across = abs(2 * x + 1 - TILE_SIZE) / 2;
    const int up = abs(2 * y + 1 - TILE_SIZE) / 2;
    if (across == TILE_SIZE / 2 - 1 || up == TILE_SIZE / 2 - 1) {
        return shade_of(KARST_DIRT, (ramp){7, 6, 4}, dashes(x, y, 2, 26) - 5);
    }
    const int flame = 5 - (across * across + up * up) / 8 + dice(x, y, 27, 2);
    const bool is_bar = (across == 0) != (up == 0) && across + up > 2;
    return shade_of(block, (ramp){9, 11, 13}, is_bar ? flame - 5 : flame);
}

static karst_rgba lamp(int x, int y) {
    return lantern(KARST_LAMP, x, y);
}

static karst_rgba red_lamp(int x, int y) {
    return lantern(KARST_RED_LAMP, x, y);
}

static karst_rgba green_lamp(int x, int y) {
    return lantern(KARST_GREEN_LAMP, x, y);
}

static karst_rgba blue_lamp(int x, int y) {
    return lantern(KARST_BLUE_LAMP, x, y);
}

// The colour of the first side in the default table that shows the layer.
static karst_rgba flat_colour(int layer) {
    const karst_block_table *table = karst_default_blocks();
    for (uint32_t block = 0; block < table->count; block++) {
        for (int side = 0; side < KARST_SIDE_COUNT; side++) {
            if (table->types[block].textures[side] == layer) {
                return table->types[block].colours[side];
            }
        }
    }
    return (karst_rgba){0};
}

void karst_paint_default_textures(default_textures *textures) {
    static karst_rgba (*const painters[KARST_TEXTURE_COUNT])(int, int) = {
        [KARST_TEXTURE_STONE] = stone,
        [KARST_TEXTURE_DIRT] = dirt,
        [KARST_TEXTURE_GRASS_TOP] = grass_top,
        [KARST_TEXTURE_GRASS_SIDE] = grass_side,
        [KARST_TEXTURE_SAND] = sand,
        [KARST_TEXTURE_SNOW] = snow,
        [KARST_TEXTURE_BRICK] = brick,
        [KARST_TEXTURE_PLANKS] = planks,
        [KARST_TEXTURE_LAMP] = lamp,
        [KARST_TEXTURE_RED_LAMP] = red_lamp,
        [KARST_TEXTURE_GREEN_LAMP] = green_lamp,
        [KARST_TEXTURE_BLUE_LAMP] = blue_lamp,
    };
    *textures = (default_textures){0};
    for (int layer = KARST_TEXTURE_NONE + 1; layer < KARST_TEXTURE_COUNT; layer++) {
        for (int y = 0; y < TILE_SIZE; y++) {
            for (int x = 0; x < TILE_SIZE; x++) {
                textures->tiles[layer][y][x] =
                    painters[layer] ? painters[layer](x, y) : flat_colour(layer);
            }
        }
    }
}
