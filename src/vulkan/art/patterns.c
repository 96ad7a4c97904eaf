// Little in a pattern is larger than a quarter of the tile, since that is what shows a repeat.
#include "base/coordinates.h"
#include "vulkan/art/coat.h"

#include <stdlib.h>

// -1, 0 or 1, in dashes `length` texels long that start at a different place in each row.
static int dashes(int x, int y, int length, uint32_t seed) {
    const int along = wrapped(x + dice(0, y, seed + 100, TILE_SIZE));
    return dice(along / length, y, seed, 3) - 1;
}

// -1, 0 or 1, in squares of two texels.
static int clumps(int x, int y, uint32_t seed) {
    return dashes(x, wrapped(y) / 2, 2, seed);
}

// Soft blotches about three texels across, from about -8 to 8.
static int blotches(int x, int y, uint32_t seed) {
    int sum = 0;
    for (int i = 0; i < 9; i++) {
        sum += (dice(x + i % 3, y + i / 3, seed, 3) - 1) * (i % 2 + 1);
    }
    return sum;
}

int karst_paint_rock(int x, int y, uint32_t seed) {
    const int ledge = clumps(wrapped(x + y / 2 * 3) / 2 * 2, y, seed) + dashes(x, y, 4, seed + 1);
    return ledge + dashes(x, y, 2, seed + 2) / 2 + (dice(x, y, seed, 9) == 0);
}

int karst_paint_soil(int x, int y, uint32_t seed) {
    return clumps(x, y, seed) + dashes(x, y, 2, seed + 1);
}

int karst_paint_turf(int x, int y, uint32_t seed) {
    return clumps(x, y, seed) + dashes(y, x, 2, seed + 1);
}

// From below, a hill is all sides, so these must be green enough for it to look grassy.
static int fringe_depth(int x, uint32_t seed) {
    return 7 + dice(x, 0, seed, 3) + (x % 3 == 1) * (1 + dice(x, 1, seed, 3));
}

// Turf that hangs over the top of a wall.
int karst_paint_fringe(int x, int y, uint32_t seed) {
    const int from_tip = fringe_depth(x, seed) - y;
    return from_tip <= 0 ? BARE : from_tip == 1 ? -2 : karst_paint_turf(x, y, seed) + (y == 0);
}

int karst_paint_fringe_shadow(int x, int y, uint32_t seed) {
    return y <= fringe_depth(x, seed) ? -4 : y <= fringe_depth(x - 1, seed) ? -2 : BARE;
}

int karst_paint_drifts(int x, int y, uint32_t seed) {
    return dashes(x, y, 4, seed) + dashes(x, y, 1, seed + 1);
}

// Beds that waver by a texel, each with a pale top and a shadow under it.
int karst_paint_strata(int x, int y, uint32_t seed) {
    static const int8_t beds[TILE_SIZE] = {2, 1, 0, 0, -3, 1, 1, -1, 2, 1, 0, 0, -1, -3, 1, -2};
    const int waver = dice(wrapped(x + y / 5 * 3) / 4, y / 5, seed, 3) == 0;
    return beds[wrapped(y + waver)] + dashes(x, y, 2, seed);
}

int karst_paint_moss(int x, int y, uint32_t seed) {
    if (blotches(x, y, seed) < 1) {
        return BARE;
    }
    return dashes(x, y, 1, seed) + (blotches(x, y - 1, seed) < 1) -
           2 * (blotches(x, y + 1, seed) < 1);
}

// Stones in staggered rows: each texel belongs to the nearest of their jittered centres.
typedef struct paving {
    int columns, rows;
    int squash; // How much more a step across counts than one down.
    uint32_t seed;
} paving;

// From a centre to a texel the short way round, in quarters of a texel.
static int offset_from(int centre, int texel) {
    return ((4 * texel - centre + 2 * TILE_SIZE) & (4 * TILE_SIZE - 1)) - 2 * TILE_SIZE;
}

typedef struct stone {
    int index;
    int x, y; // The texel's offset from its centre, in quarters.
} stone;

static stone stone_at(paving plan, int x, int y) {
    const int width = 4 * TILE_SIZE / plan.columns, height = 4 * TILE_SIZE / plan.rows;
    stone nearest = {0};
    int least = INT32_MAX;
    for (int i = 0; i < plan.columns * plan.rows; i++) {
        const int column = i % plan.columns, row = i / plan.columns;
        const int left = column * width + row * width * 3 / 5, top = row * height;
        const int jitter = dice(column, row, plan.seed, 64);
        const stone here = {i, offset_from(left + jitter % 8 * width / 12, x),
                            offset_from(top + jitter / 8 * height / 10, y)};
        const int distance = plan.squash * here.x * here.x + here.y * here.y;
        if (distance < least) {
            least = distance;
            nearest = here;
        }
    }
    return nearest;
}

static bool is_joint(paving plan, int x, int y) {
    const int index = stone_at(plan, x, y).index;
    return stone_at(plan, x + 1, y).index != index || stone_at(plan, x, y + 1).index != index;
}

// Rounded stones between dark joints, lit from the top left.
static int paved(paving plan, int x, int y) {
    if (is_joint(plan, x, y)) {
        return dice(x, y, plan.seed, 2) - 4;
    }
    const stone at = stone_at(plan, x, y);
    const int slope = (at.x * plan.squash + 2 * at.y + 6) / (4 + 5 * plan.squash);
    return dice(at.index, 0, plan.seed + 1, 3) - clamp_i32(slope, -2, 2);
}

int karst_paint_cobbles(int x, int y, uint32_t seed) {
    return paved((paving){3, 3, 1, seed}, x, y) - (dice(x, y, seed, 7) == 0);
}

int karst_paint_scales(int x, int y, uint32_t seed) {
    return paved((paving){4, 2, 5, seed}, x, y) + dashes(y, x, 2, seed);
}

int karst_paint_facets(int x, int y, uint32_t seed) {
    const paving plan = {3, 2, 1, seed};
    const stone at = stone_at(plan, x, y);
    // Four faces meet at each crystal's point.
    const int face = abs(at.x) * 3 > abs(at.y) * 2 ? (at.x < 0 ? 1 : -1) : (at.y < 0 ? 3 : -2);
    return is_joint(plan, x, y) ? -4 : abs(at.x) + abs(at.y) < 5 ? 6 : face;
}

// Ridges of bark, with cracks between them that step aside now and then.
int karst_paint_furrows(int x, int y, uint32_t seed) {
    static const int8_t ridges[TILE_SIZE] = {-3, 2, 1, 0, -3, 2, 0, -3, 1, 2, 0, -1, -3, 2, 1, 0};
    const int sway = dashes(y, wrapped(x + 1) / 4, 4, seed) > 0;
    return ridges[wrapped(x + sway)] + dashes(y, x, 4, seed + 1);
}

// Courses four texels high, every other one moved by half a brick. The mortar is left bare.
int karst_paint_bricks(int x, int y, uint32_t seed) {
    const int along = wrapped(x + y / 4 % 2 * 4 + 2);
    if (y % 4 == 3 || along % 8 == 7) {
        return BARE;
    }
    const int bevel = (y % 4 == 0) - (y % 4 == 2 || along % 8 == 6);
    return dice(along / 8, y / 4, seed, 4) - 2 + bevel + (dashes(x, y, 2, seed) > 0);
}

// Boards four texels wide, each with one joint.
int karst_paint_boards(int x, int y, uint32_t seed) {
    const int board = y / 4, along = wrapped(x - 3 - board * 9);
    if (y % 4 == 3 || along == 0) {
        return dice(x / 4, y, seed, 2) - (along == 0 ? 3 : 4);
    }
    return dashes(x, y, 8, seed) + (dashes(x, y, 2, seed + 1) > 0) + dice(0, board, seed, 2) +
           (y % 4 == 0);
}

// 0 for the two texels in the middle of a row or column, up to 7 at its ends.
static int from_middle(int coordinate) {
    return abs(2 * coordinate + 1 - TILE_SIZE) / 2;
}

// Rings of growth, round at the heart and squarer towards the bark.
int karst_paint_rings(int x, int y, uint32_t seed) {
    const int across = from_middle(x), up = from_middle(y);
    const int radius = max_i32(max_i32(across, up), (across + up) * 3 / 4);
    return (radius % 2 ? 1 : -2) + radius / 4 + (dashes(x, y, 2, seed) > 0);
}

int karst_paint_rim(int x, int y, uint32_t seed) {
    const int across = from_middle(x), up = from_middle(y), last = TILE_SIZE / 2 - 1;
    if (across < last && up < last && across + up < 2 * last - 2) {
        return BARE;
    }
    return dashes(x, y, 2, seed) + (x + y < TILE_SIZE ? 1 : -1);
}

int karst_paint_ribs(int x, int y, uint32_t seed) {
    static const int8_t rib[4] = {0, 2, 0, -3};
    return rib[x % 4] + dashes(y, x, 4, seed);
}

// A lantern's panes, paler towards the middle, behind a diamond of leading.
int karst_paint_flame(int x, int y, uint32_t seed) {
    const int across = from_middle(x), up = from_middle(y);
    const int flame = 5 - (across * across + up * up) / 9 + dice(x, y, seed, 2);
    return across + up == 6 ? flame - 5 : flame;
}
