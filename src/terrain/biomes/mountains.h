// Mountain ranges: ridges, cut by gullies that run down their faces and branch.
//
// A gully is a wave whose crests lie along the slope. Each octave adds its own slope to the one
// that steers the next, so finer gullies run down the sides of broader ones (after Clay John's
// "Eroded Terrain Noise", 2018).
#ifndef KARST_TERRAIN_BIOMES_MOUNTAINS_H
#define KARST_TERRAIN_BIOMES_MOUNTAINS_H

#include "terrain/biomes/fields.h"

#define RANGE_CELL 3800.0F

// Slopes are per usual voxel, along the axes of `finest`.
typedef struct uplift {
    sloped lie;       // Rivers run where it is 0, and ranges stand where it is high.
    sloped ridges[2]; // Noise whose zeros are the main crests, and their spurs.
    lattice finest;
} uplift;

ALWAYS_INLINE sloped per_voxel(sloped noise, float cell) {
    return (sloped){noise.value, noise.du * (1 / cell), noise.dv * (1 / cell)};
}

ALWAYS_INLINE sloped plus(sloped a, float weight, sloped b) {
    return (sloped){a.value + weight * b.value, a.du + weight * b.du, a.dv + weight * b.dv};
}

ALWAYS_INLINE sloped times(sloped a, sloped b) {
    return (sloped){a.value * b.value, a.du * b.value + a.value * b.du,
                    a.dv * b.value + a.value * b.dv};
}

ALWAYS_INLINE uplift uplift_at(const survey_plan *plan, const column_spots *at) {
    const lattice first = field_at(plan, at, RANGES, RANGE_CELL), second = finer(first);
    const lattice third = finer(second);
    const sloped broad = turned(turned(per_voxel(sloped_noise(first), RANGE_CELL)));
    const sloped crests = turned(per_voxel(sloped_noise(second), RANGE_CELL / LACUNARITY));
    const sloped spurs = per_voxel(sloped_noise(third), RANGE_CELL / 5);
    return (uplift){plus(plus(broad, 0.22F, crests), 0.08F, spurs), {crests, spurs}, third};
}

// About 1 where the noise is 0, and falling to either side ever more gently. The slope is that of a
// far blunter crest, or gullies would swing round within a few voxels and leave walls.
ALWAYS_INLINE sloped ridge(sloped noise, vf32 wander, float bluntness) {
    const vf32 off_crest = noise.value + wander, square = off_crest * off_crest;
    const vf32 crest = 1 - 0.9F * sqrt_f32(square + 0.0002F);
    const vf32 change = -1.8F * crest * off_crest / sqrt_f32(square + bluntness * bluntness);
    return (sloped){crest * crest, change * noise.du, change * noise.dv};
}

// How much of a mountain's full height the land has: 0 to 1.
ALWAYS_INLINE sloped mass_of(sloped lie, vf32 inland) {
    const float from = 0.04F, per_lie = 1 / 0.52F;
    const vf32 t = confine_f32((lie.value - from) * per_lie, 0, 1);
    const vf32 change = 6 * per_lie * t * (1 - t) * inland;
    return (sloped){ease(t) * inland, change * lie.du, change * lie.dv};
}

// Like the sine of `turns` whole turns, from two parabolas.
ALWAYS_INLINE vf32 wave(vf32 turns) {
    const vf32 centred = turns - ((turns + 0x1.8p23F) - 0x1.8p23F); // Less the nearest integer.
    return centred * (8 - 16 * abs_f32(centred));
}

typedef struct phasor {
    vf32 cosine, sine;
} phasor;

// A wave that advances by (`du`, `dv`) turns per cell. Each corner has its own, since one wave that
// bent with the slope would crowd ever tighter away from its origin.
ALWAYS_INLINE phasor gully_wave(lattice at, vf32 du, vf32 dv) {
    const cell_corners cell = corners_at(at);
    const vf32 first = cell.u * du + cell.v * dv;
    const vf32 turns[4] = {first, first - du, first - dv, first - du - dv};
    vf32 cosines[4], sines[4];
    _Pragma("GCC unroll 4") for (int32_t i = 0; i < 4; i++) {
        const vf32 own = turns[i] + float_of_i32((vi32)cell.hashes[i]) * 0x1.8p-33F;
        cosines[i] = wave(own + 0.25F);
        sines[i] = wave(own);
    }
    const vf32 u = ease(cell.u), v = ease(cell.v);
    const vf32 cosine = mix_corners(cosines, u, v), sine = mix_corners(sines, u, v);
    const vf32 per_length = 1 / sqrt_f32(cosine * cosine + sine * sine + 0.12F);
    return (phasor){cosine * per_length, sine * per_length};
}

// Cuts one octave of gullies, `depth` voxels deep for each voxel of `cell`. They fade on level
// ground, where they would have no direction.
ALWAYS_INLINE sloped cut_gullies(sloped land, lattice at, float cell, vf32 depth) {
    const vf32 steepness = land.du * land.du + land.dv * land.dv;
    const vf32 per_slope = 1 / sqrt_f32(steepness + 0.04F);
    const vf32 du = -land.dv * per_slope, dv = land.du * per_slope;
    const phasor phase = gully_wave(at, du, dv);
    depth *= steepness * per_slope * per_slope;
    // The cube sharpens the wave toward a zigzag.
    const vf32 zigzag = phase.cosine * (0.6F + 0.55F * phase.cosine * phase.cosine);
    const vf32 change = -6 * depth * phase.sine;
    return (sloped){land.value + zigzag * depth * cell, land.du + change * du,
                    land.dv + change * dv};
}

// In usual voxels, and 0 where `mass` is.
ALWAYS_INLINE vf32 mountains_at(const survey_plan *plan, const uplift *range, sloped mass,
                                vf32 meander) {
    const sloped crests = ridge(range->ridges[0], 0.05F * meander, 0.16F);
    const sloped spurs = ridge(range->ridges[1], -0.1F * meander, 0.3F);
    const sloped foot = {.value = splat_f32(50)};
    sloped land =
        times(mass, plus(plus(plus(foot, 350, crests), 90, spurs), 150, times(crests, spurs)));
    vf32 depth = 0.135F * sqrt_f32(mass.value);
    lattice at = finer(range->finest);
    float cell = RANGE_CELL / 5 / LACUNARITY;
    for (int32_t octave = 0; octave < plan->octaves && at.cell >= plan->finest; octave++) {
        land = cut_gullies(turned(land), at, cell, depth);
        at = finer(at);
        cell *= 1 / LACUNARITY;
        depth *= 0.8F;
    }
    return land.value;
}

#endif
