// Distances to a surface, which densities give only within four voxels of it. Each crossing of an
// edge seeds the nearest sample, and sweeps along the axes then pass the points on.
#include "base/axes.h"
#include "base/simd/byte_pairs.h"
#include "base/simd/byte_rows.h"
#include "base/simd/words.h"
#include "world/far/digest.h"

#include <math.h>

// Points are in eighths of a voxel, with X in the lowest bits, then Y, then Z.
enum { POINT_BITS = 10, POINT_MASK = (1 << POINT_BITS) - 1, POINT_SCALE = 8 };

enum {
    SPACING = 2 * POINT_SCALE,
    ROW = DIGEST_SIZE,
    SLICE = DIGEST_SIZE * DIGEST_SIZE,
    LAST = KARST_CHUNK_SIZE,
    NO_POINT = (1 << 3 * POINT_BITS) - 1, // Out of sight of every sample.
    ROUNDS = 2,                           // The second mends most of what the first got wrong.
};

static const int32_t ground_strides[] = {1, KARST_GROUND_SIZE *KARST_GROUND_SIZE,
                                         KARST_GROUND_SIZE};

ALWAYS_INLINE int32_t along(uint32_t point, int axis) {
    return (int32_t)(point >> axis * POINT_BITS & POINT_MASK);
}

ALWAYS_INLINE uint32_t on_axis(int32_t coordinate, int axis) {
    return (uint32_t)coordinate << axis * POINT_BITS;
}

ALWAYS_INLINE int32_t square_between(uint32_t a, uint32_t b) {
    const int32_t dx = along(a, AXIS_X) - along(b, AXIS_X),
                  dy = along(a, AXIS_Y) - along(b, AXIS_Y),
                  dz = along(a, AXIS_Z) - along(b, AXIS_Z);
    return dx * dx + dy * dy + dz * dz;
}

ALWAYS_INLINE uint32_t nearer(uint32_t own, uint32_t offered, uint32_t sample) {
    return square_between(offered, sample) < square_between(own, sample) ? offered : own;
}

ALWAYS_INLINE void seed_edge(uint32_t *points, const karst_ground *start, uint32_t corner, int axis,
                             uint8_t solid) {
    const int32_t from = karst_ground_density(*start);
    const int32_t rise = karst_ground_density(start[ground_strides[axis]]) - from;
    const uint32_t point =
        corner + on_axis((POINT_SCALE * (2 * (solid - from) + 1) + rise) / (2 * rise), axis);
    const uint32_t each_axis = on_axis(1, AXIS_X) | on_axis(1, AXIS_Y) | on_axis(1, AXIS_Z);
    const uint32_t sample = (point + each_axis * SPACING / 2) & ~(each_axis * (SPACING - 1));
    uint32_t *own = points + (along(sample, AXIS_Y) * SLICE + along(sample, AXIS_Z) * ROW +
                              along(sample, AXIS_X)) /
                                 SPACING;
    *own = nearer(*own, point, sample);
}

// Bit i: sample i of a row is open.
ALWAYS_INLINE uint64_t open_in_row(const karst_ground *row, uint8_t solid) {
    uint64_t open = 0;
    for (int at = 0; at < ROW_BYTES; at += LANES_8) {
        open |= top_bits_i8((vi8)(load_pairs_u8(row + at).first > splat_u8(solid))) << at;
    }
    return open;
}

ALWAYS_INLINE void seed_row(uint32_t *points, const karst_ground *row, uint32_t corner, int axis,
                            uint8_t solid) {
    const karst_ground *next = row + ground_strides[axis];
    FOR_EACH_BIT(x, open_in_row(row, solid) ^ open_in_row(next, solid)) {
        seed_edge(points, row + x, corner + (uint32_t)x * POINT_SCALE, axis, solid);
    }
    if (axis != AXIS_X &&
        (karst_ground_density(row[LAST]) > solid) != (karst_ground_density(next[LAST]) > solid)) {
        seed_edge(points, row + LAST, corner + LAST * POINT_SCALE, axis, solid);
    }
}

static void seed(uint32_t *points, const karst_ground *ground, uint8_t solid) {
    for (int32_t i = 0; i < DIGEST_VOLUME; i++) {
        points[i] = NO_POINT;
    }
    for (int32_t y = 0; y <= LAST; y++) {
        for (int32_t z = 0; z <= LAST; z++) {
            const karst_ground *row = ground + karst_ground_index(0, y, z);
            const uint32_t corner = (on_axis(y, AXIS_Y) | on_axis(z, AXIS_Z)) * POINT_SCALE;
            seed_row(points, row, corner, AXIS_X, solid);
            if (y < LAST) {
                seed_row(points, row, corner, AXIS_Y, solid);
            }
            if (z < LAST) {
                seed_row(points, row, corner, AXIS_Z, solid);
            }
        }
    }
}

// The samples of the first slice across the slowest axis. The axes' order is always a rotation of
// Y, Z, X.
ALWAYS_INLINE void place_slice(uint32_t *samples, int slowest) {
    for (int32_t row = 0; row < ROW; row++) {
        for (int32_t i = 0; i < ROW; i++) {
            samples[row * ROW + i] =
                (on_axis(row, (slowest + 1) % 3) | on_axis(i, (slowest + 2) % 3)) * SPACING;
        }
    }
}

static void pass_slice(uint32_t *restrict own, const uint32_t *restrict offers,
                       const uint32_t *samples, uint32_t offset) {
    for (int32_t i = 0; i < SLICE; i++) {
        own[i] = nearer(own[i], offers[i], samples[i] + offset);
    }
}

// Makes the fastest axis the slowest and sweeps both ways along it, a whole slice at a time.
static void turn_and_sweep(const uint32_t *restrict from, uint32_t *restrict points, int axis) {
    for (int32_t slice = 0; slice < ROW; slice++) {
        for (int32_t i = 0; i < SLICE; i++) {
            points[slice * SLICE + i] = from[i * ROW + slice];
        }
    }
    uint32_t samples[SLICE];
    place_slice(samples, axis);
    for (int32_t up = 1, down = ROW - 2; up < ROW; up++, down--) {
        pass_slice(points + up * SLICE, points + (up - 1) * SLICE, samples,
                   on_axis(up * SPACING, axis));
        pass_slice(points + down * SLICE, points + (down + 1) * SLICE, samples,
                   on_axis(down * SPACING, axis));
    }
}

// The index of a voxel at one end of a point's edge: the lower if `up` is 0.
ALWAYS_INLINE int32_t end_of_edge(uint32_t point, int32_t up) {
    return karst_ground_index((along(point, AXIS_X) + up) / POINT_SCALE,
                              (along(point, AXIS_Y) + up) / POINT_SCALE,
                              (along(point, AXIS_Z) + up) / POINT_SCALE);
}

// In steps, so that all but the fetching of samples runs on vectors.
static void take_bearings(const uint32_t *points, const uint32_t *samples, int32_t y,
                          const karst_ground *ground, uint8_t solid, bearing *bearings) {
    int32_t distances[SLICE], ends[2][SLICE], words[SLICE];
    for (int32_t i = 0; i < SLICE; i++) {
        const float square =
            (float)square_between(points[i], samples[i] + on_axis(y * SPACING, AXIS_Y));
        distances[i] = min_i32((int32_t)(sqrtf(square) * VOXEL / POINT_SCALE), OUT_OF_SIGHT);
        const uint32_t point = distances[i] < OUT_OF_SIGHT ? points[i] : 0;
        ends[0][i] = end_of_edge(point, 0);
        ends[1][i] = end_of_edge(point, POINT_SCALE - 1);
    }
    karst_ground own[SLICE], low[SLICE], high[SLICE];
    for (int32_t z = 0, i = 0; z < ROW; z++) {
        for (int32_t x = 0; x < ROW; x++, i++) {
            own[i] = ground[karst_ground_index(2 * x, 2 * y, 2 * z)];
            low[i] = ground[ends[0][i]];
            high[i] = ground[ends[1][i]];
        }
    }
    for (int32_t i = 0; i < SLICE; i++) {
        const int32_t density = karst_ground_density(own[i]), is_open = density > solid;
        const int32_t told = is_open ? density - solid - 1 : solid - density;
        const int32_t distance =
            min_i32(distances[i], is_near_surface(own[i]) ? told : OUT_OF_SIGHT);
        const karst_ground at = own[i], lower = low[i], upper = high[i];
        const karst_ground surface = karst_ground_density(lower) <= solid ? lower : upper;
        const int32_t is_covered = !is_open & (distances[i] < OUT_OF_SIGHT);
        const int32_t material = karst_ground_material(is_covered ? surface : at);
        // As one word, low bytes first, since compilers do not vectorise fields of mixed widths.
        words[i] = distance | material << 16 | is_open << 24;
    }
    memcpy(bearings, words, sizeof words);
}

void KERNEL(find_bearings)(const karst_ground *ground, uint8_t solid, surface_points *scratch,
                           bearing *bearings) {
    static const int axes[] = {AXIS_X, AXIS_Z, AXIS_Y};
    seed(scratch->points[0], ground, solid);
    for (int turn = 0; turn < 3 * ROUNDS; turn++) {
        turn_and_sweep(scratch->points[turn % 2], scratch->points[1 - turn % 2], axes[turn % 3]);
    }
    uint32_t samples[SLICE];
    place_slice(samples, AXIS_Y);
    for (int32_t y = 0; y < ROW; y++) {
        take_bearings(scratch->points[3 * ROUNDS % 2] + y * SLICE, samples, y, ground, solid,
                      bearings + y * SLICE);
    }
}
