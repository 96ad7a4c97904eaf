// The arithmetic of gradient noise (Perlin, "Improving Noise", 2002), shared by points and grids.
// Saved worlds depend on every constant here and on the order of every operation.
//
// The noise is separable, so the corners of a cell are merged one axis at a time: X, then Z, then
// Y. What is left after each merge is a value, and a slope along each axis still to come. A grid
// does the early merges once for all the samples that share them.
#ifndef KARST_TERRAIN_NOISE_PERLIN_H
#define KARST_TERRAIN_NOISE_PERLIN_H

#include "base/simd/floats.h"
#include "terrain/noise/octaves.h"

// clang-format off
#define AND_OPPOSITES(a, b, c, d, e, f, g, h)                                                      \
    {a, b, c, d, e, f, g, h, -(a), -(b), -(c), -(d), -(e), -(f), -(g), -(h)}

// Sixteen evenly spaced unit gradients, none along an axis or a diagonal.
static const float gradients_2d_x[16] = AND_OPPOSITES(
    0.980785F, 0.831470F, 0.555570F, 0.195090F, -0.195090F, -0.555570F, -0.831470F, -0.980785F);
static const float gradients_2d_z[16] = AND_OPPOSITES(
    0.195090F, 0.555570F, 0.831470F, 0.980785F, 0.980785F, 0.831470F, 0.555570F, 0.195090F);

// Four rings of four unit gradients, at heights that give every direction the same variance.
static const float gradients_3d_x[16] = AND_OPPOSITES(
    0.871042F, -0.360797F, -0.871042F, 0.360797F, 0.255122F, -0.615920F, -0.255122F, 0.615920F);
static const float gradients_3d_y[16] = AND_OPPOSITES(
    0.333333F, 0.333333F, 0.333333F, 0.333333F, 0.745356F, 0.745356F, 0.745356F, 0.745356F);
static const float gradients_3d_z[16] = AND_OPPOSITES(
    0.360797F, 0.871042F, -0.360797F, -0.871042F, 0.615920F, 0.255122F, -0.615920F, -0.255122F);
// clang-format on

// What the values and slopes at the two ends of a cell count for, at a place between them.
typedef struct blend {
    vf32 low, high, low_slope, high_slope;
} blend;

// A place along one axis: the hash keys of its cell's ends, and their weights.
typedef struct place {
    vu32 low_key, high_key;
    blend weights;
} place;

// Noise with all but its last axis merged.
typedef struct ramp {
    vf32 value, slope;
} ramp;

// Three-dimensional noise with X merged.
typedef struct tilt {
    vf32 value, slope_y, slope_z;
} tilt;

// A different shuffle of the 32-bit numbers for each salt, so equal keys mean the same cell.
ALWAYS_INLINE vu32 key_of(vu32 cell, vu32 salt) {
    vu32 key = cell * 0x9E3779B1U;
    key = ((key ^ key >> 15) + salt) * 0x85EBCA6BU;
    key = (key ^ key >> 13) * 0xC2B2AE35U;
    return key ^ key >> 16;
}

// Sets an axis of an octave apart from all others. Its low bits are also the offset of its phase,
// which keeps the octaves' lattices, where the noise is zero, from lining up.
ALWAYS_INLINE vu32 salts_of(uint32_t seed, vu32 octave, vu32 axis) {
    return key_of(splat_u32(seed), (octave * AXIS_COUNT + axis + 1) * 0x9E3779B1U);
}

ALWAYS_INLINE vu32 salt_of(uint32_t seed, vu32 octave, uint32_t axis) {
    return salts_of(seed, octave, splat_u32(axis));
}

// The place `fraction` past the start of `cell`, before the offset. It may be many cells past.
ALWAYS_INLINE place place_at(vu32 cell, vu32 fraction, vu32 salt) {
    fraction += salt & (PHASE_CELL - 1);
    cell += fraction >> PHASE_BITS;
    const vf32 t =
        __builtin_convertvector((vi32)(fraction & (PHASE_CELL - 1)), vf32) * (1.0F / PHASE_CELL);
    const vf32 fade = (t * t * t) * (t * (t * 6 - 15) + 10);
    return (place){key_of(cell, salt),
                   key_of(cell + 1, salt),
                   {1 - fade, fade, (1 - fade) * t, fade * (t - 1)}};
}

// Scaling the weights of one axis scales the noise.
ALWAYS_INLINE blend scale_blend(blend weights, vf32 scale) {
    return (blend){weights.low * scale, weights.high * scale, weights.low_slope * scale,
                   weights.high_slope * scale};
}

// The keys are well mixed already, so one multiplication makes the top bits depend on all of them.
ALWAYS_INLINE vu32 corner_hash(vu32 x_key, vu32 line_key) {
    return (x_key ^ line_key) * 0x2C1B3C6DU;
}

ALWAYS_INLINE vf32 merge_gradients(const float gradients[16], vu32 low_hash, vf32 low_weight,
                                   vu32 high_hash, vf32 high_weight) {
    return look_up_signed_f32(gradients, low_hash) * low_weight +
           look_up_signed_f32(gradients, high_hash) * high_weight;
}

// Merges X on the lattice line with the given Z key.
ALWAYS_INLINE ramp merge_x_2d(const place *x, vu32 line_key) {
    const vu32 low = corner_hash(x->low_key, line_key), high = corner_hash(x->high_key, line_key);
    const blend *w = &x->weights;
    return (ramp){merge_gradients(gradients_2d_x, low, w->low_slope, high, w->high_slope),
                  merge_gradients(gradients_2d_z, low, w->low, high, w->high)};
}

// Merges X on the lattice line whose Y and Z keys XOR to `line_key`.
ALWAYS_INLINE tilt merge_x_3d(const place *x, vu32 line_key) {
    const vu32 low = corner_hash(x->low_key, line_key), high = corner_hash(x->high_key, line_key);
    const blend *w = &x->weights;
    return (tilt){merge_gradients(gradients_3d_x, low, w->low_slope, high, w->high_slope),
                  merge_gradients(gradients_3d_y, low, w->low, high, w->high),
                  merge_gradients(gradients_3d_z, low, w->low, high, w->high)};
}

ALWAYS_INLINE vf32 merge_ramps(ramp low, ramp high, blend w) {
    return (low.value * w.low + low.slope * w.low_slope) +
           (high.value * w.high + high.slope * w.high_slope);
}

ALWAYS_INLINE ramp merge_z_3d(tilt low, tilt high, blend w) {
    return (ramp){merge_ramps((ramp){low.value, low.slope_z}, (ramp){high.value, high.slope_z}, w),
                  low.slope_y * w.low + high.slope_y * w.high};
}

// What the octaves are added to, first to last.
ALWAYS_INLINE float empty_sum(bool ridged) {
    return ridged ? -1 : 0;
}

// What an octave adds to the sum.
ALWAYS_INLINE vf32 octave_term(vf32 noise, bool ridged, vf32 crest) {
    const vf32 folded = 1 - abs_f32(noise);
    return ridged ? folded * folded * crest : noise;
}

#endif
