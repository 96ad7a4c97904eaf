// Gradient noise for a vector of columns that may lie anywhere, which is what warping needs.
// Saved worlds depend on every constant here and on the order of every operation.
//
// A place on a lattice is two 32-bit fixed-point numbers. They are products of whole numbers, so
// they are as exact at the edge of the world as at the origin, and they wrap after 4,096 cells
// without a seam. Fields whose cells differ in size or direction wrap at different places.
#ifndef KARST_TERRAIN_NOISE_LANES_H
#define KARST_TERRAIN_NOISE_LANES_H

#include "base/simd/narrowing.h"
#include "terrain/noise/perlin.h"

enum { SPOT_BITS = 20, SPOT_CELL = 1 << SPOT_BITS };

// Each octave's lattice is this much finer than the last, and turned by 26.6 degrees.
#define LACUNARITY 2.236068F

// Columns, and how far a warp has moved them.
typedef struct column_spots {
    vi32 x, z;
    vf32 shift_x, shift_z;
} column_spots;

// Where columns lie on the lattice of one octave.
typedef struct lattice {
    vu32 u, v;
    uint32_t salt;
    float cell; // Its width in voxels.
} lattice;

// A value, and how it changes along a lattice's axes.
typedef struct sloped {
    vf32 value, du, dv;
} sloped;

ALWAYS_INLINE lattice lattice_at(const column_spots *at, float cell, uint32_t salt) {
    const float rate = SPOT_CELL / cell;
    const int64_t along = (int64_t)(rate * 0.96F) | 1, across = (int64_t)(rate * 0.28F);
    const vu32 x = (vu32)at->x, z = (vu32)at->z;
    const vi32 shift_u = truncate_f32(at->shift_x * (float)along + at->shift_z * (float)across);
    const vi32 shift_v = truncate_f32(at->shift_z * (float)along - at->shift_x * (float)across);
    return (lattice){x * (uint32_t)along + z * (uint32_t)across + (vu32)shift_u + salt,
                     z * (uint32_t)along - x * (uint32_t)across + (vu32)shift_v + salt * salt, salt,
                     cell};
}

// A matrix of whole numbers keeps the wrap seamless, and costs only additions.
ALWAYS_INLINE lattice finer(lattice last) {
    const uint32_t salt = last.salt * 0x2C1B3C6DU + 0x9E3779B9U;
    return (lattice){last.u + last.u + last.v + salt, last.v + last.v - last.u, salt,
                     last.cell * (1 / LACUNARITY)};
}

// The same slope, along the axes of the finer lattice.
ALWAYS_INLINE sloped turned(sloped last) {
    return (sloped){last.value, (last.du + last.du + last.dv) * (1 / LACUNARITY),
                    (last.dv + last.dv - last.du) * (1 / LACUNARITY)};
}

// The cell that columns lie in. Its corners come with U fastest.
typedef struct cell_corners {
    vu32 hashes[4];
    vf32 u, v; // From the first corner: 0 to 1.
} cell_corners;

ALWAYS_INLINE vf32 share_of_cell(vu32 distance) {
    return float_of_i32((vi32)distance) * (1.0F / SPOT_CELL);
}

ALWAYS_INLINE cell_corners corners_at(lattice at) {
    const vu32 u0 = (at.u >> SPOT_BITS) * 0x1DDE90C9U ^ at.salt;
    const vu32 u1 = ((at.u + SPOT_CELL) >> SPOT_BITS) * 0x1DDE90C9U ^ at.salt;
    const vu32 v0 = (at.v >> SPOT_BITS) * 0x43C42E4DU;
    const vu32 v1 = ((at.v + SPOT_CELL) >> SPOT_BITS) * 0x43C42E4DU;
    return (cell_corners){
        {corner_hash(u0, v0), corner_hash(u1, v0), corner_hash(u0, v1), corner_hash(u1, v1)},
        share_of_cell(at.u % SPOT_CELL),
        share_of_cell(at.v % SPOT_CELL)};
}

ALWAYS_INLINE vf32 mix(vf32 from, vf32 to, vf32 share) {
    return from + (to - from) * share;
}

ALWAYS_INLINE vf32 mix_corners(const vf32 values[4], vf32 u, vf32 v) {
    return mix(mix(values[0], values[1], u), mix(values[2], values[3], u), v);
}

ALWAYS_INLINE vf32 ease(vf32 t) {
    return t * t * (3 - (t + t));
}

// Eases from 0 where `value` is `from`, to 1 where it is `to`.
ALWAYS_INLINE vf32 eased(vf32 value, float from, float to) {
    return ease(confine_f32((value - from) * (1 / (to - from)), 0, 1));
}

// The cell of each lane, and the gradients at its corners. Finding them is half of the work.
typedef struct known_cells {
    vu32 u, v; // Of the first corner.
    vf32 along_u[4], along_v[4];
} known_cells;

ALWAYS_INLINE known_cells cells_at(lattice at) {
    const cell_corners cell = corners_at(at);
    known_cells known = {.u = at.u - at.u % SPOT_CELL, .v = at.v - at.v % SPOT_CELL};
    _Pragma("GCC unroll 4") for (int32_t i = 0; i < 4; i++) {
        known.along_u[i] = look_up_signed_f32(gradients_2d_x, cell.hashes[i]);
        known.along_v[i] = look_up_signed_f32(gradients_2d_z, cell.hashes[i]);
    }
    return known;
}

// From about -1 to 1, with a standard deviation of 0.36. Slopes are per cell.
ALWAYS_INLINE sloped sloped_noise(const known_cells *known, lattice at) {
    const vf32 s = share_of_cell(at.u ^ known->u), t = share_of_cell(at.v ^ known->v);
    const vf32 *along_u = known->along_u, *along_v = known->along_v;
    vf32 values[4];
    _Pragma("GCC unroll 4") for (int32_t i = 0; i < 4; i++) {
        values[i] = along_u[i] * (i & 1 ? s - 1 : s) + along_v[i] * (i & 2 ? t - 1 : t);
    }
    const vf32 u = ease(s), v = ease(t);
    const vf32 rise_u = mix(values[1] - values[0], values[3] - values[2], v);
    const vf32 rise_v = mix(values[2] - values[0], values[3] - values[1], u);
    const float scale = 1.55F;
    return (sloped){scale * mix_corners(values, u, v),
                    scale * (mix_corners(along_u, u, v) + 6 * s * (1 - s) * rise_u),
                    scale * (mix_corners(along_v, u, v) + 6 * t * (1 - t) * rise_v)};
}

// The same for columns that may have left the `known` cells, which then follow them.
ALWAYS_INLINE sloped sloped_noise_near(known_cells *known, lattice at) {
    if (__builtin_expect(any_bit((vu64)(((at.u ^ known->u) | (at.v ^ known->v)) >> SPOT_BITS)),
                         false)) {
        *known = cells_at(at);
    }
    return sloped_noise(known, at);
}

ALWAYS_INLINE vf32 noise_at(lattice at) {
    const known_cells known = cells_at(at);
    return sloped_noise(&known, at).value;
}

#endif
