// The shapes of trees, bushes and cacti.
#include "terrain/structures/kinds.h"

#include <stdlib.h>

enum { COMPASS_POINTS = 16, QUARTER_TURN = COMPASS_POINTS / 4 };

// What each random number of a part decides.
enum { BEARING = -8, SIZE, RISE, SPREAD, COUNT };

typedef struct heading {
    float x, z;
} heading;

static heading heading_of(int32_t point) {
    static const float cosines[COMPASS_POINTS] = {1,      0.92F,  0.71F, 0.38F,  0,      -0.38F,
                                                  -0.71F, -0.92F, -1,    -0.92F, -0.71F, -0.38F,
                                                  0,      0.38F,  0.71F, 0.92F};
    return (heading){cosines[point % COMPASS_POINTS],
                     cosines[(point + QUARTER_TURN) % COMPASS_POINTS]};
}

// One of `count` headings that spread around the trunk.
static heading heading_among(const canvas *on, int32_t index, int32_t count) {
    const uint32_t seed = on->what.seed;
    return heading_of(roll_below(seed, BEARING, COMPASS_POINTS) + index * COMPASS_POINTS / count +
                      roll_below(roll(seed, index), BEARING, 2));
}

static int32_t nearest(float value) {
    return floor_i32(value + 0.5F);
}

static karst_int3 centre_of(blob shape) {
    return (karst_int3){nearest(shape.x), nearest(shape.y), nearest(shape.z)};
}

// An upright piece of the body, left out where it would be far thinner than a cell.
static void stem(const canvas *on, karst_int3 foot, int32_t top, int32_t width) {
    if (2 * width >= step_of(on)) {
        karst_paint_box(on, (karst_box){foot, {foot.x + width, top, foot.z + width}},
                        on->what.entry->body);
    }
}

static void trunk(const canvas *on, int32_t top) {
    stem(on, (karst_int3){0, -ROOT_DEPTH, 0}, top, 1);
}

static void limb(const canvas *on, karst_int3 from, karst_int3 to) {
    const karst_int3 along = int3_sub(to, from);
    const int32_t length = max_i32(max_i32(abs(along.x), abs(along.y)), abs(along.z));
    for (int32_t done = 1; done <= length && step_of(on) <= 2; done++) {
        const float share = (float)done / (float)length;
        paint_voxel(on,
                    (karst_int3){from.x + nearest((float)along.x * share),
                                 from.y + nearest((float)along.y * share),
                                 from.z + nearest((float)along.z * share)},
                    on->what.entry->body);
    }
}

static void crown(const canvas *on, blob shape) {
    karst_paint_blob(on, shape, on->what.entry->foliage.block);
}

// A crown over the trunk that just reaches the tree's height.
static blob top_crown(const canvas *on, float radius, float half_height) {
    const uint32_t seed = on->what.seed;
    return (blob){roll_between(seed, SPREAD, -0.4F, 0.4F),
                  (float)on->what.height - 0.45F - half_height,
                  roll_between(seed, RISE, -0.4F, 0.4F), radius, half_height};
}

void karst_draw_oak(const canvas *on) {
    const float radius = 1.55F + 0.18F * (float)on->what.height;
    const blob top = top_crown(on, radius * 0.92F, radius * 0.72F);
    const int32_t lobes = 3 + roll_below(on->what.seed, COUNT, 2);
    trunk(on, nearest(top.y));
    crown(on, top);
    for (int32_t lobe = 0; lobe < lobes; lobe++) {
        const uint32_t seed = roll(on->what.seed, lobe);
        const heading out = heading_among(on, lobe, lobes);
        const float spread = radius * roll_between(seed, SPREAD, 0.5F, 0.75F);
        const float size = radius * roll_between(seed, SIZE, 0.55F, 0.72F);
        const blob side = {out.x * spread, top.y - radius * roll_between(seed, RISE, 0.2F, 0.65F),
                           out.z * spread, size, size * 0.75F};
        crown(on, side);
        if (on->what.height > 9 && lobe % 2 == 0) {
            limb(on, (karst_int3){0, nearest(side.y - spread), 0}, centre_of(side));
        }
    }
}

void karst_draw_birch(const canvas *on) {
    const float height = (float)on->what.height, radius = 1.3F + 0.08F * height;
    const blob top = top_crown(on, radius * 0.92F, 0.27F * height);
    trunk(on, on->what.height - 3);
    crown(on, top);
    for (int32_t lobe = 0; lobe < 2; lobe++) {
        const heading out = heading_among(on, lobe, 2);
        const float drop = height * roll_between(roll(on->what.seed, lobe), RISE, 0.03F, 0.2F);
        crown(on, (blob){out.x * radius * 0.55F, top.y - drop, out.z * radius * 0.55F,
                         radius * 0.8F, 0.16F * height});
    }
}

void karst_draw_pine(const canvas *on) {
    const int32_t height = on->what.height;
    const uint32_t seed = on->what.seed;
    const float widest = (0.7F + 0.14F * (float)height) * roll_between(seed, SIZE, 0.85F, 1.05F);
    const int32_t tiers = nearest((float)height * roll_between(seed, RISE, 0.68F, 0.85F)) - 2;
    trunk(on, height - 3);
    if (step_of(on) <= 2) {
        karst_paint_box(on, (karst_box){{0, height - 3, 0}, {1, height, 1}}, on->leaves);
    }
    // Wide and narrow tiers alternate. From afar the wide ones are thick enough to meet.
    const bool is_far = step_of(on) > 1;
    for (int32_t tier = 0; tier < tiers; tier += 1 + is_far) {
        const float radius = 1.15F + widest * (float)tier / (float)tiers;
        crown(on, (blob){0, (float)(height - 3 - tier) - (is_far ? 0.5F : 0), 0,
                         tier % 2 ? radius * 0.62F + 0.2F : radius, is_far ? 1.3F : 0.8F});
    }
}

// Roots spread from each side of a trunk two voxels wide, lower as they go.
static void buttresses(const canvas *on) {
    static const karst_xz sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int32_t side = 0; side < 4; side++) {
        const uint32_t seed = roll(on->what.seed, 100 + side);
        const karst_xz out = sides[side];
        const int32_t offset = roll_below(seed, SPREAD, 2);
        karst_int3 foot = {out.x ? out.x > 0 : offset, -ROOT_DEPTH, out.z ? out.z > 0 : offset};
        for (int32_t top = 3 + roll_below(seed, RISE, 4); top > 0; top /= 3) {
            foot = (karst_int3){foot.x + out.x, foot.y, foot.z + out.z};
            stem(on, foot, top + 1, 1);
        }
    }
}

void karst_draw_old_tree(const canvas *on) {
    const float height = (float)on->what.height;
    const blob top = top_crown(on, 0.27F * height, 0.16F * height);
    const int32_t boughs = 6 + roll_below(on->what.seed, COUNT, 3);
    stem(on, (karst_int3){0, -ROOT_DEPTH, 0}, nearest(top.y), 2);
    buttresses(on);
    crown(on, top);
    for (int32_t bough = 0; bough < boughs; bough++) {
        const uint32_t seed = roll(on->what.seed, bough);
        const heading out = heading_among(on, bough, boughs);
        // Low, long boughs alternate with high, short ones.
        const float lowness = roll_between(seed, RISE, 0, 0.4F) + (bough % 2 ? 0 : 0.6F);
        const float spread = height * (0.21F + 0.1F * lowness);
        const float size = height * roll_between(seed, SIZE, 0.16F, 0.2F);
        const blob end = {0.5F + out.x * spread, height * (0.76F - 0.24F * lowness),
                          0.5F + out.z * spread, size, size * 0.62F};
        crown(on, end);
        limb(on, (karst_int3){out.x > 0, nearest(end.y - 0.7F * spread), out.z > 0},
             centre_of(end));
    }
}

void karst_draw_acacia(const canvas *on) {
    const float height = (float)on->what.height;
    const int32_t fork = nearest(0.4F * height), forks = 2 + roll_below(on->what.seed, COUNT, 2);
    trunk(on, fork + 1);
    for (int32_t index = 0; index < forks; index++) {
        const uint32_t seed = roll(on->what.seed, index);
        const heading out = heading_among(on, index, forks);
        const float spread = height * (index ? roll_between(seed, SPREAD, 0.3F, 0.38F) : 0.2F);
        const float drop = index ? roll_between(seed, RISE, 0.1F, 0.28F) * height : 0;
        const blob flat = {out.x * spread, (float)nearest(height - drop) - 1.75F, out.z * spread,
                           1.5F + height * (index ? 0.17F : 0.3F), 1.05F};
        crown(on, flat);
        karst_int3 end = centre_of(flat);
        end.y--;
        limb(on, (karst_int3){0, fork, 0}, end);
    }
}

// Leaves that arch out from the top of a palm, each sharing a side with the last.
static void frond(const canvas *on, karst_int3 at, heading out, int32_t length,
                  int32_t droop_from) {
    const karst_int3 start = at;
    for (int32_t along = 1; along <= length; along++) {
        at.x = start.x + nearest(out.x * (float)along);
        paint_voxel(on, at, on->leaves);
        at.z = start.z + nearest(out.z * (float)along);
        paint_voxel(on, at, on->leaves);
        at.y -= along >= droop_from;
        paint_voxel(on, at, on->leaves);
    }
}

void karst_draw_palm(const canvas *on) {
    const int32_t height = on->what.height;
    const heading lean = heading_among(on, 0, 1);
    karst_int3 top = {0};
    trunk(on, 0);
    for (int32_t y = 0; y < height - 1; y++) {
        const float bend = 0.27F * (float)(y * y) / (float)height;
        top = (karst_int3){nearest(lean.x * bend), y - 1, nearest(lean.z * bend)};
        stem(on, top, y + 1, 1);
    }
    top.y = height - 1;
    if (step_of(on) > 1) {
        crown(on, (blob){(float)top.x, (float)top.y - 1, (float)top.z, 3.3F, 1.2F});
        return;
    }
    paint_voxel(on, top, on->leaves);
    for (int32_t side = 0; side < 4; side++) {
        const int32_t length = 4 + roll_below(on->what.seed, side, 2);
        frond(on, top, heading_of(side * QUARTER_TURN), length, length - 2);
        frond(on, (karst_int3){top.x, top.y - 1, top.z}, heading_of(side * QUARTER_TURN + 2), 4, 4);
    }
}

void karst_draw_bush(const canvas *on) {
    const float height = (float)on->what.height, radius = 0.9F + 0.4F * height;
    const heading out = heading_among(on, 0, 1);
    trunk(on, 0);
    crown(on, (blob){0, 0, 0, radius, height - 0.4F});
    crown(on, (blob){out.x * radius * 0.6F, -0.4F, out.z * radius * 0.6F, radius * 0.75F,
                     0.65F * height});
}

void karst_draw_cactus(const canvas *on) {
    const int32_t height = on->what.height;
    trunk(on, height);
    for (int32_t arm = 0; arm < min_i32(height - 4, 2) && step_of(on) == 1; arm++) {
        const uint32_t seed = roll(on->what.seed, arm);
        const heading out =
            heading_of(QUARTER_TURN * (roll_below(on->what.seed, BEARING, 4) + 2 * arm));
        const int32_t y = 2 + roll_below(seed, RISE, height - 4);
        const karst_int3 elbow = {nearest(2 * out.x), y, nearest(2 * out.z)};
        limb(on, (karst_int3){0, y, 0}, elbow);
        stem(on, elbow, min_i32(y + 2 + roll_below(seed, SIZE, 2), height - 1), 1);
    }
}
