// Mountain ranges: ridges, cut by gullies that run down their faces and branch.
//
// A gully is a wave whose crests lie along the slope. Each octave adds its own slope to the one
// that steers the next, so finer gullies run down the sides of broader ones (after Clay John's
// "Eroded Terrain Noise", 2018).
#ifndef KARST_TERRAIN_BIOMES_MOUNTAINS_H
#define KARST_TERRAIN_BIOMES_MOUNTAINS_H

#include "terrain/biomes/fields.h"

#define RANGE_CELL 3800.0F

// What the second and third octaves of the ranges add to their lie.
#define CREST_WEIGHT 0.22F
#define SPUR_WEIGHT 0.08F

// Slopes are per usual voxel, along the axes of the last octave.
typedef struct uplift {
    sloped lie;       // Rivers run where it is 0, and ranges stand where it is high.
    sloped ridges[2]; // Noise whose zeros are the main crests, and their spurs.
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

ALWAYS_INLINE uplift uplift_at(known_cells known[3], lattice first) {
    const lattice second = finer(first), third = finer(second);
    const sloped broad = turned(turned(per_voxel(sloped_noise_near(&known[0], first), RANGE_CELL)));
    const sloped crests =
        turned(per_voxel(sloped_noise_near(&known[1], second), RANGE_CELL / LACUNARITY));
    const sloped spurs = per_voxel(sloped_noise_near(&known[2], third), RANGE_CELL / 5);
    return (uplift){plus(plus(broad, CREST_WEIGHT, crests), SPUR_WEIGHT, spurs), {crests, spurs}};
}

// The lie alone, without its slopes.
static inline void find_lie(const survey_plan *plan, const sheaf *columns, vf32 *lie) {
    sheaf_lattice at;
    lay_field(&at, plan, columns, RANGES, RANGE_CELL);
    next_octave(&at, lie);
    add_octave(&at, CREST_WEIGHT, lie);
    add_octave(&at, SPUR_WEIGHT, lie);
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
    return (phasor){mix_corners(cosines, u, v), mix_corners(sines, u, v)};
}

// Which way one octave's gullies run, and how deep they are. They fade on level ground, where they
// would have no direction.
typedef struct gullies {
    vf32 du, dv, depth;
} gullies;

ALWAYS_INLINE gullies gullies_down(sloped land, vf32 depth) {
    const vf32 steepness = land.du * land.du + land.dv * land.dv;
    const vf32 per_slope = 1 / sqrt_f32(steepness + 0.04F);
    return (gullies){-land.dv * per_slope, land.du * per_slope,
                     depth * (steepness * per_slope * per_slope)};
}

// Their depth is in voxels for each voxel of `cell`.
ALWAYS_INLINE sloped cut_gullies(sloped land, gullies cut, phasor phase, float cell) {
    const vf32 per_length =
        1 / sqrt_f32(phase.cosine * phase.cosine + phase.sine * phase.sine + 0.12F);
    const vf32 cosine = phase.cosine * per_length, sine = phase.sine * per_length;
    // The cube sharpens the wave toward a zigzag.
    const vf32 zigzag = cosine * (0.6F + 0.55F * cosine * cosine);
    const vf32 change = -6 * cut.depth * sine;
    return (sloped){land.value + zigzag * cut.depth * cell, land.du + change * cut.du,
                    land.dv + change * cut.dv};
}

// A vector of columns that has mountains, between octaves of gullies.
typedef struct massif {
    sloped land; // In usual voxels, and 0 where the mass is.
    vf32 depth;
    lattice at;
    int32_t vector;
} massif;

ALWAYS_INLINE sloped ridges_of(const uplift *range, sloped mass, vf32 meander) {
    const sloped crests = ridge(range->ridges[0], 0.05F * meander, 0.16F);
    const sloped spurs = ridge(range->ridges[1], -0.1F * meander, 0.3F);
    const sloped foot = {.value = splat_f32(50)};
    return times(mass, plus(plus(plus(foot, 350, crests), 90, spurs), 150, times(crests, spurs)));
}

// Cuts one octave. Each loop waits on one root and division, which its other iterations hide.
static inline void erode(massif *all, int32_t count, float cell) {
    gullies cuts[SHEAF_VECTORS];
    for (int32_t i = 0; i < count; i++) {
        all[i].land = turned(all[i].land);
        cuts[i] = gullies_down(all[i].land, all[i].depth);
        all[i].depth *= 0.8F;
    }
    phasor waves[SHEAF_VECTORS];
    for (int32_t i = 0; i < count; i++) {
        waves[i] = gully_wave(all[i].at, cuts[i].du, cuts[i].dv);
        all[i].at = finer(all[i].at);
    }
    for (int32_t i = 0; i < count; i++) {
        all[i].land = cut_gullies(all[i].land, cuts[i], waves[i], cell);
    }
}

// What decides where the mountains of a sheaf stand.
typedef struct footing {
    vf32 lie[SHEAF_VECTORS], inland[SHEAF_VECTORS], mass[SHEAF_VECTORS];
} footing;

static inline void add_mountains(const survey_plan *plan, const sheaf *columns, const footing *base,
                                 const vf32 *meanders, vf32 *heights) {
    const lattice first = field_at(plan, &columns->spots[0], RANGES, RANGE_CELL);
    known_cells known[3] = {cells_at(first), cells_at(finer(first)), cells_at(finer(finer(first)))};
    massif all[SHEAF_VECTORS];
    int32_t count = 0;
    for (int32_t i = 0; i < columns->count; i++) {
        if (any_lane(base->mass[i] > 0)) {
            const lattice at = field_at(plan, &columns->spots[i], RANGES, RANGE_CELL);
            const uplift range = uplift_at(known, at);
            const sloped mass = mass_of(range.lie, base->inland[i]);
            all[count++] = (massif){ridges_of(&range, mass, meanders[i]),
                                    0.135F * sqrt_f32(mass.value), finer(finer(finer(at))), i};
        }
    }
    float cell = RANGE_CELL / 5 / LACUNARITY;
    for (int32_t octave = 0; count > 0 && octave < plan->octaves && all->at.cell >= plan->finest;
         octave++) {
        erode(all, count, cell);
        cell *= 1 / LACUNARITY;
    }
    for (int32_t i = 0; i < count; i++) {
        heights[all[i].vector] += all[i].land.value;
    }
}

#endif
