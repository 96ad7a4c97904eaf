#include "base/coordinates.h"
#include "vulkan/art/coat.h"

typedef karst_rgba tile[TILE_SIZE][TILE_SIZE];

static uint8_t shifted(uint8_t level, int by) {
    return (uint8_t)clamp_i32(level + by * (level + 128) / 2048, 0, 255);
}

// Red moves most and blue least, which makes highlights warm and shadows cool.
static void dab(tile texels, const coat *paint, int x, int y, int shade) {
    const karst_rgba base = paint->colour;
    const int by = shade * paint->contrast;
    texels[wrapped(y)][wrapped(x)] = (karst_rgba){shifted(base.r, 9 * by), shifted(base.g, 8 * by),
                                                  shifted(base.b, 7 * by), base.a};
}

static void cover(tile texels, const coat *paint) {
    for (int y = 0; y < TILE_SIZE; y++) {
        for (int x = 0; x < TILE_SIZE; x++) {
            const int shade = paint->pattern(x, y, paint->seed);
            if (shade != BARE) {
                dab(texels, paint, x, y, shade);
            }
        }
    }
}

// Draws a stamp and gives the next, which after the last is the first.
static const char *press(tile texels, const coat *paint, const char *stamp, int left, int y,
                         int lift) {
    for (int x = left; *stamp && *stamp != '|'; stamp++, x++) {
        if (*stamp == '/') {
            x = left - 1;
            y++;
        } else if (*stamp != '.') {
            dab(texels, paint, x, y, *stamp - '4' + lift);
        }
    }
    return *stamp ? stamp + 1 : paint->stamps;
}

// Steps of the golden ratio across, and even ones down, leave neither clumps nor rows.
static void strew(tile texels, const coat *paint) {
    const char *stamp = paint->stamps;
    for (int i = 0; i < paint->count; i++) {
        const uint32_t luck = paint->seed * 64u + (uint32_t)i;
        const int x = paint->seed + i * 989 / 100 + dice(0, 0, luck, 3);
        const int y = paint->seed * 5 + i * TILE_SIZE / paint->count + dice(1, 0, luck, 2);
        stamp = press(texels, paint, stamp, x, y, dice(2, 0, luck, 3) - 1);
    }
}

static void paint_tile(tile texels, const coat coats[COAT_LIMIT]) {
    // Holes have a colour too, or filtering would give what is cut out a dark outline.
    karst_rgba hole = coats[0].colour;
    hole.a = 0;
    for (int i = 0; i < TILE_SIZE * TILE_SIZE; i++) {
        texels[i / TILE_SIZE][i % TILE_SIZE] = hole;
    }
    for (const coat *paint = coats; paint < coats + COAT_LIMIT; paint++) {
        if (paint->pattern) {
            cover(texels, paint);
        } else if (paint->count) {
            strew(texels, paint);
        } else if (paint->stamps) {
            press(texels, paint, paint->stamps, paint->x, paint->y, 0);
        }
    }
}

karst_textures karst_textures_paint_defaults(karst_rgba *pixels) {
    if (!pixels) {
        return (karst_textures){0};
    }
    default_textures *textures = (default_textures *)pixels;
    for (int layer = 0; layer < KARST_TEXTURE_COUNT; layer++) {
        paint_tile(textures->tiles[layer], karst_texture_coats[layer]);
    }
    return (karst_textures){pixels, TILE_SIZE, KARST_TEXTURE_COUNT};
}
