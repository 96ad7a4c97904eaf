// Distances to a surface, which densities give only within four voxels of it. Each crossing of an
// edge seeds the nearest sample, and sweeps along the axes then pass the points on.
#include "base/axes.h"
#include "base/simd/byte_pairs.h"
#include "base/simd/byte_rows.h"
#include "base/simd/lists.h"
#include "base/simd/octets.h"
#include "world/far/digest.h"

#include <math.h>

// Points are in eighths of a voxel, with X in the lowest bits, then Y, then Z.
// The bit above those is set if the upper end of the point's edge is the solid one.
enum { POINT_BITS = 10, POINT_MASK = (1 << POINT_BITS) - 1, POINT_SCALE = 8 };
enum { UPPER_END_BIT = 3 * POINT_BITS };

enum {
    SPACING = 2 * POINT_SCALE,
    ROW = DIGEST_SIZE,
    SLICE = DIGEST_SIZE * DIGEST_SIZE,
    LAST = KARST_CHUNK_SIZE,
    NO_POINT = (1 << 3 * POINT_BITS) - 1, // Out of sight of every sample.
    ROUNDS = 2,                           // The second mends most of what the first got wrong.
};

// An edge is listed as its axis, and below that the Z and X of its lower end.
enum { EDGE_BITS = 7, EDGE_MASK = (1 << EDGE_BITS) - 1, EDGES_AT_ONCE = 512 };
enum { EDGE_ROOM = EDGES_AT_ONCE + 3 * (LAST + 1) + 32 }; // A row more, and what listing spills.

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

// The difference of two squares is a product, which halves the multiplications.
ALWAYS_INLINE int32_t gain_along(uint32_t own, uint32_t offered, uint32_t sample, int axis) {
    const int32_t from = along(own, axis), to = along(offered, axis);
    return (from - to) * (from + to - 2 * along(sample, axis));
}

ALWAYS_INLINE uint32_t nearer(uint32_t own, uint32_t offered, uint32_t sample) {
    const int32_t gain = gain_along(own, offered, sample, AXIS_X) +
                         gain_along(own, offered, sample, AXIS_Y) +
                         gain_along(own, offered, sample, AXIS_Z);
    return gain > 0 ? offered : own;
}

// Which samples of a row are open: a bit for each of the first 64, and one for the last.
typedef struct open_row {
    uint64_t first, last;
} open_row;

static void find_open(const karst_ground *ground, int32_t y, uint8_t solid, open_row *rows) {
    for (int32_t z = 0; z <= LAST; z++) {
        const karst_ground *row = ground + karst_ground_index(0, y, z);
        uint64_t open = 0;
        for (int at = 0; at < ROW_BYTES; at += LANES_8) {
            open |= top_bits_i8((vi8)(load_pairs_u8(row + at).first > splat_u8(solid))) << at;
        }
        rows[z] = (open_row){open, karst_ground_density(row[LAST]) > solid};
    }
}

// Adds the edges between two rows that the surface crosses, and gives the new count.
ALWAYS_INLINE size_t list_edges(uint16_t *edges, size_t count, open_row from, open_row to, int axis,
                                int32_t z) {
    const size_t first = (size_t)(axis << 2 * EDGE_BITS | z << EDGE_BITS);
    count += list_bits(edges + count, from.first ^ to.first, first);
    edges[count] = (uint16_t)(first + LAST);
    return count + (from.last ^ to.last);
}

// Of two points that are equally near a sample, the first stays.
static void seed_edges(surface_points *seeds, const karst_ground *ground, int32_t y, uint8_t solid,
                       const uint16_t *edges, size_t count) {
    int32_t starts[EDGE_ROOM], ends[EDGE_ROOM], squares[EDGE_ROOM], owners[EDGE_ROOM];
    uint32_t points[EDGE_ROOM];
    for (size_t i = 0; i < count; i++) {
        const int32_t axis = edges[i] >> 2 * EDGE_BITS;
        starts[i] = karst_ground_index(edges[i] & EDGE_MASK, y, edges[i] >> EDGE_BITS & EDGE_MASK);
        ends[i] = starts[i] + (axis == AXIS_X   ? 1
                               : axis == AXIS_Z ? KARST_GROUND_SIZE
                                                : KARST_GROUND_SIZE * KARST_GROUND_SIZE);
    }
    for (size_t i = 0; i < count; i++) {
        starts[i] = karst_ground_density(ground[starts[i]]);
        ends[i] = karst_ground_density(ground[ends[i]]);
    }
    const uint32_t each_axis = on_axis(1, AXIS_X) | on_axis(1, AXIS_Y) | on_axis(1, AXIS_Z);
    for (size_t i = 0; i < count; i++) {
        const int32_t axis = edges[i] >> 2 * EDGE_BITS, rise = ends[i] - starts[i];
        const int32_t part = (int32_t)((float)(POINT_SCALE * (2 * (solid - starts[i]) + 1) + rise) /
                                       (float)(2 * rise));
        const uint32_t corner = on_axis(edges[i] & EDGE_MASK, AXIS_X) | on_axis(y, AXIS_Y) |
                                on_axis(edges[i] >> EDGE_BITS & EDGE_MASK, AXIS_Z);
        const uint32_t point = corner * POINT_SCALE + (axis == AXIS_X   ? on_axis(part, AXIS_X)
                                                       : axis == AXIS_Y ? on_axis(part, AXIS_Y)
                                                                        : on_axis(part, AXIS_Z));
        const uint32_t sample = (point + each_axis * SPACING / 2) & ~(each_axis * (SPACING - 1));
        points[i] = point | (uint32_t)(rise < 0) << UPPER_END_BIT;
        squares[i] = square_between(point, sample);
        owners[i] =
            (along(sample, AXIS_Y) * SLICE + along(sample, AXIS_Z) * ROW + along(sample, AXIS_X)) /
            SPACING;
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t own = seeds->points[0][owners[i]], least = seeds->points[1][owners[i]];
        const uint32_t is_nearer = -(uint32_t)((uint32_t)squares[i] < least);
        seeds->points[0][owners[i]] = own ^ ((own ^ points[i]) & is_nearer);
        seeds->points[1][owners[i]] = least ^ ((least ^ (uint32_t)squares[i]) & is_nearer);
    }
}

// The points go in the first array, and the squares of their distances in the second.
static void seed(surface_points *seeds, const karst_ground *ground, uint8_t solid) {
    for (int32_t i = 0; i < DIGEST_VOLUME; i++) {
        seeds->points[0][i] = seeds->points[1][i] = NO_POINT;
    }
    open_row slabs[2][LAST + 1];
    uint16_t edges[EDGE_ROOM];
    find_open(ground, 0, solid, slabs[0]);
    for (int32_t y = 0; y <= LAST; y++) {
        open_row *rows = slabs[y % 2], *above = slabs[1 - y % 2];
        find_open(ground, min_i32(y + 1, LAST), solid, above);
        size_t count = 0;
        for (int32_t z = 0; z <= LAST; z++) {
            const open_row shifted = {rows[z].first >> 1 | rows[z].last << 63, rows[z].last};
            count = list_edges(edges, count, rows[z], shifted, AXIS_X, z);
            count = list_edges(edges, count, rows[z], above[z], AXIS_Y, z);
            count = list_edges(edges, count, rows[z], rows[min_i32(z + 1, LAST)], AXIS_Z, z);
            if (count >= EDGES_AT_ONCE || z == LAST) {
                seed_edges(seeds, ground, y, solid, edges, count);
                count = 0;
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

// Turns four rows into four items of each slice.
ALWAYS_INLINE void turn_rows(const uint32_t *restrict from, uint32_t *restrict to) {
    for (int32_t slice = 0; slice < ROW - 1; slice += LANES_32) {
        const vu32 rows[] = {load_u32(from + slice), load_u32(from + ROW + slice),
                             load_u32(from + 2 * ROW + slice), load_u32(from + 3 * ROW + slice)};
        vu32 turned[4];
        transpose_quads(turned, rows);
#pragma GCC unroll 16
        for (int32_t i = 0; i < LANES_32; i++) {
            store_quad(to + (slice + i) * SLICE, turned[i % 4], i / 4);
        }
    }
    for (int32_t i = 0; i < 4; i++) {
        to[(ROW - 1) * SLICE + i] = from[i * ROW + ROW - 1];
    }
}

// Makes the fastest axis the slowest and sweeps both ways along it, a whole slice at a time.
static void turn_and_sweep(const uint32_t *restrict from, uint32_t *restrict points, int axis) {
    for (int32_t next = 0; next < SLICE; next += 4) {
        const int32_t i = min_i32(next, SLICE - 4);
        turn_rows(from + i * ROW, points + i);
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

// The index of the voxel at the solid end of a point's edge, or of the one that it lies on.
ALWAYS_INLINE int32_t end_of_edge(uint32_t point) {
    const int32_t up = point >> UPPER_END_BIT ? POINT_SCALE - 1 : 0;
    return karst_ground_index((along(point, AXIS_X) + up) / POINT_SCALE,
                              (along(point, AXIS_Y) + up) / POINT_SCALE,
                              (along(point, AXIS_Z) + up) / POINT_SCALE);
}

// In steps, so that all but the fetching of samples runs on vectors.
static void take_bearings(const uint32_t *points, const uint32_t *samples, int32_t y,
                          const karst_ground *ground, uint8_t solid, bearing *bearings) {
    int32_t distances[SLICE], ends[SLICE], words[SLICE];
    for (int32_t i = 0; i < SLICE; i++) {
        const float square =
            (float)square_between(points[i], samples[i] + on_axis(y * SPACING, AXIS_Y));
        distances[i] = min_i32((int32_t)(sqrtf(square) * VOXEL / POINT_SCALE), OUT_OF_SIGHT);
        ends[i] = end_of_edge(distances[i] < OUT_OF_SIGHT ? points[i] : 0);
    }
    karst_ground own[SLICE], surfaces[SLICE];
    for (int32_t z = 0; z < ROW; z++) {
        const karst_ground *row = ground + karst_ground_index(0, 2 * y, 2 * z);
        for (int32_t x = 0; x < ROW; x++) {
            own[z * ROW + x] = row[2 * x];
        }
    }
    for (int32_t i = 0; i < SLICE; i++) {
        surfaces[i] = ground[ends[i]];
    }
    for (int32_t i = 0; i < SLICE; i++) {
        const int32_t density = karst_ground_density(own[i]), is_open = density > solid;
        const int32_t told = is_open ? density - solid - 1 : solid - density;
        const int32_t distance =
            min_i32(distances[i], is_near_surface(own[i]) ? told : OUT_OF_SIGHT);
        const karst_ground at = own[i], surface = surfaces[i];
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
    seed(scratch, ground, solid);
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
