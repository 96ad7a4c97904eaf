// Distances to a surface, which densities give only within four voxels of it. Each crossing of an
// edge seeds the nearest sample, and sweeps along the axes then pass the points on.
#include "base/simd/vector.h"
#include "world/far/digest.h"

enum {
    SPACING = 2 * POINT_SCALE,
    ROW = DIGEST_SIZE,
    SLICE = DIGEST_SIZE * DIGEST_SIZE,
    LAST = KARST_CHUNK_SIZE,
    NO_POINT = (1 << 3 * POINT_BITS) - 1, // Further from every sample than any point in the chunk.
    ROUNDS = 2,                           // The second mends most of what the first got wrong.
};

ALWAYS_INLINE int32_t square_to(uint32_t point, int32_t x, int32_t y, int32_t z) {
    const karst_int3 at = unpack_point(point);
    const int32_t dx = at.x - x * SPACING, dy = at.y - y * SPACING, dz = at.z - z * SPACING;
    return dx * dx + dy * dy + dz * dz;
}

ALWAYS_INLINE void offer(surface_field *field, int32_t x, int32_t y, int32_t z, uint32_t point) {
    const int32_t at = y * SLICE + z * ROW + x, square = square_to(point, x, y, z);
    if (square < field->squares[at]) {
        field->squares[at] = square;
        field->points[at] = point;
    }
}

static void seed_edge(surface_field *field, karst_int3 voxel, int axis, int32_t from, int32_t to,
                      uint8_t solid) {
    const int32_t along = (POINT_SCALE * (2 * (solid - from) + 1) + to - from) / (2 * (to - from));
    const int32_t corner = (voxel.x | voxel.y << POINT_BITS | voxel.z << 2 * POINT_BITS);
    const uint32_t point = (uint32_t)(corner * POINT_SCALE + (along << axis * POINT_BITS));
    const karst_int3 at = unpack_point(point);
    offer(field, (at.x + SPACING / 2) / SPACING, (at.y + SPACING / 2) / SPACING,
          (at.z + SPACING / 2) / SPACING, point);
}

static void seed_row(surface_field *field, const karst_ground *ground, int32_t y, int32_t z,
                     uint8_t solid) {
    const karst_ground *row = ground + karst_ground_index(0, y, z);
    const int32_t strides[3] = {1, y < LAST ? KARST_GROUND_SIZE * KARST_GROUND_SIZE : 0,
                                z < LAST ? KARST_GROUND_SIZE : 0};
    for (int axis = 0; axis < 3; axis++) {
        const karst_ground *next = row + strides[axis];
        const int32_t count = LAST + (axis != 0);
        uint16_t any = 0;
        for (int32_t x = 0; x < count; x++) {
            any |= (karst_ground_density(row[x]) > solid) ^ (karst_ground_density(next[x]) > solid);
        }
        for (int32_t x = 0; any && x < count; x++) {
            const int32_t from = karst_ground_density(row[x]), to = karst_ground_density(next[x]);
            if ((from > solid) != (to > solid)) {
                seed_edge(field, (karst_int3){x, y, z}, axis, from, to, solid);
            }
        }
    }
}

// Offers a row of samples the points of the row that lies `stride` from it.
ALWAYS_INLINE void pass_row(surface_field *field, int32_t y, int32_t z, int32_t stride) {
    uint32_t *restrict points = field->points + y * SLICE + z * ROW;
    int32_t *restrict squares = field->squares + y * SLICE + z * ROW;
    const uint32_t *restrict offers = field->points + y * SLICE + z * ROW + stride;
    for (int32_t x = 0; x < ROW; x++) {
        const uint32_t offered = offers[x], own = points[x];
        const int32_t square = square_to(offered, x, y, z);
        points[x] = square < squares[x] ? offered : own;
        squares[x] = min_i32(square, squares[x]);
    }
}

static void sweep(surface_field *field) {
    for (int32_t y = 0; y < DIGEST_SIZE; y++) {
        // Rows take turns, since each sample of one must wait for the sample before it.
        for (int32_t x = 1; x < ROW; x++) {
            for (int32_t z = 0; z < DIGEST_SIZE; z++) {
                const uint32_t *row = field->points + y * SLICE + z * ROW;
                offer(field, x, y, z, row[x - 1]);
                offer(field, ROW - 1 - x, y, z, row[ROW - x]);
            }
        }
        for (int32_t z = 1; z < DIGEST_SIZE; z++) {
            pass_row(field, y, z, -ROW);
            pass_row(field, y, DIGEST_SIZE - 1 - z, ROW);
        }
    }
    for (int32_t y = 1; y < DIGEST_SIZE; y++) {
        for (int32_t z = 0; z < DIGEST_SIZE; z++) {
            pass_row(field, y, z, -SLICE);
            pass_row(field, DIGEST_SIZE - 1 - y, z, SLICE);
        }
    }
}

void KERNEL(find_surface)(surface_field *field, const karst_ground *ground, uint8_t solid) {
    for (int32_t i = 0; i < DIGEST_VOLUME; i++) {
        field->points[i] = NO_POINT;
        field->squares[i] = INT32_MAX;
    }
    for (int32_t y = 0; y <= LAST; y++) {
        for (int32_t z = 0; z <= LAST; z++) {
            seed_row(field, ground, y, z, solid);
        }
    }
    for (int round = 0; round < ROUNDS; round++) {
        sweep(field);
    }
}
