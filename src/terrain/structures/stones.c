// The shapes of boulders and ruins. Their foliage is moss.
#include "terrain/structures/kinds.h"

#include <stdlib.h>

// What each random number decides.
enum { ALONG = -16, ACROSS, SIZE, FACING, MOSS, DECAY, RUBBLE };

enum { TOWER_RADIUS = 3, STOREY = 5 };

static karst_block moss_of(const karst_structure *entry) {
    return entry->foliage.block == KARST_AIR ? entry->body : entry->foliage.block;
}

void karst_draw_boulder(const canvas *on) {
    const uint32_t seed = on->what.seed;
    const float height = (float)on->what.height;
    const float radius = 0.6F + height * roll_between(seed, SIZE, 0.45F, 0.62F);
    const float x = radius * roll_between(seed, ALONG, -0.7F, 0.7F);
    const float z = radius * roll_between(seed, ACROSS, -0.7F, 0.7F);
    karst_paint_blob(on, (blob){x, 0, z, 0.8F * radius, 0.6F * height}, moss_of(on->what.entry));
    karst_paint_blob(on,
                     (blob){-0.2F * x, 0.25F * height - 0.4F, -0.2F * z, radius, 0.75F * height},
                     on->what.entry->body);
}

// A ruin is planned with its tower at the end of -X, and then turned.
static karst_xz turned(const canvas *on, int32_t x, int32_t z) {
    const karst_xz turns[] = {{x, z}, {z, -x}, {-x, -z}, {-z, x}};
    return turns[roll_below(on->what.seed, FACING, 4)];
}

// Lays a column of stones from the foundations up to `top`, mossier near the ground, and leaves out
// the heights that have a bit in `openings`.
static void pier(const canvas *on, int32_t x, int32_t z, int32_t top, uint64_t openings) {
    const karst_xz at = turned(on, x, z);
    const uint32_t seed = roll(roll(roll(on->what.seed, MOSS), x), z);
    for (int32_t y = -ROOT_DEPTH; y < min_i32(top, on->what.height); y++) {
        const bool is_mossy = roll_below(seed, y, 10) < (y < 2 || y == top - 1 ? 6 : 2);
        if (y < 0 || !(openings >> y & 1)) {
            paint_voxel(on, (karst_int3){at.x, y, at.z},
                        is_mossy ? moss_of(on->what.entry) : on->what.entry->body);
        }
    }
}

// How much of a wall has fallen, from 0 to 1. It changes smoothly over four voxels.
static float decay_at(const canvas *on, int32_t along) {
    const uint32_t seed = roll(on->what.seed, DECAY);
    const float from = roll_share(seed, along >> 2), to = roll_share(seed, (along >> 2) + 1);
    return from + (to - from) * (float)(along & 3) / 4;
}

static uint64_t tower_windows(int32_t top) {
    uint64_t windows = 0;
    for (int32_t y = STOREY; y + 2 < top; y += STOREY) {
        windows |= UINT64_C(3) << y;
    }
    return windows;
}

// A round tower, with battlements on one side and a breach on the other.
static void tower(const canvas *on, int32_t centre) {
    const int32_t height = on->what.height;
    for (int32_t z = -TOWER_RADIUS; z <= TOWER_RADIUS; z++) {
        for (int32_t x = -TOWER_RADIUS; x <= TOWER_RADIUS; x++) {
            const int32_t distance = x * x + z * z;
            if (distance < 8 || distance > 13) {
                continue;
            }
            const float fallen = (float)max_i32(x + z, 0) * (0.7F + decay_at(on, x - z + 100));
            const int32_t top = max_i32(height - (int32_t)fallen - (fallen == 0 && (x + z) % 2), 5);
            const uint64_t door = x > 0 && z == 0 ? 15 : 0;
            pier(on, centre + x, z, top, x == 0 || z == 0 ? tower_windows(top) | door : 0);
        }
    }
}

// `along` numbers the columns of all the hall's walls.
static void wall_column(const canvas *on, int32_t x, int32_t z, int32_t along, bool has_window) {
    const int32_t top = 1 + (int32_t)(6.5F * (1 - decay_at(on, along)));
    pier(on, x, z, top, has_window && top > 4 ? 12 : 0);
}

// The hall runs from the tower to a gable with a doorway. Paving and rubble lie in and around it.
static void hall(const canvas *on, int32_t start, int32_t end, int32_t half_width) {
    for (int32_t x = start; x < end; x++) {
        wall_column(on, x, -half_width, x, x % 3 == 0);
        wall_column(on, x, half_width, 40 + x, x % 3 == 0);
    }
    for (int32_t z = -half_width; z <= half_width; z++) {
        const int32_t top = 8 - abs(z) - (z > 1 ? (int32_t)(4 * decay_at(on, 80 + z)) : 0);
        pier(on, end, z, top, z == 0 ? 31 : abs(z) == 1 ? 15 : 0);
    }
    for (int32_t z = -half_width - 2; z <= half_width + 2; z++) {
        for (int32_t x = start; x <= end + 2; x++) {
            const int32_t luck = roll_below(roll(roll(on->what.seed, RUBBLE), x), z, 16);
            const bool is_inside = abs(z) < half_width && x < end;
            if (luck == 0 || (is_inside && luck < 11)) {
                pier(on, x, z, luck == 0 ? 2 : 1, 0);
            }
        }
    }
}

void karst_draw_ruin(const canvas *on) {
    const int32_t centre = TOWER_RADIUS - on->what.reach;
    tower(on, centre);
    hall(on, centre + TOWER_RADIUS, 5 + roll_below(on->what.seed, ALONG, 4), 4);
}
