// Noise at one point, straight from its settings. Each octave has four lanes: first for the axes,
// in the order X, Z, Y, Y, and then for the four lines along X at the edges of its cell.
#include "base/simd/lanes.h"
#include "base/simd/quads.h"
#include "terrain/noise/perlin.h"

// What karst_octaves_plan works out, for as many octaves as a vector has quads.
typedef struct octave_lanes {
    vf64 rates; // Not yet rounded.
    vf32 weights;
} octave_lanes;

// Moves the chosen quads on by an octave. The others are multiplied by 1, so every lane is rounded
// just as it is in the plan.
ALWAYS_INLINE void advance(octave_lanes *octaves, const karst_noise *noise, vi32 chosen) {
    const vi32 lacunarity = (vi32)splat_f64(noise->lacunarity), gain = (vi32)splat_f32(noise->gain);
    octaves->rates *= (vf64)select_i32(chosen, lacunarity, (vi32)splat_f64(1));
    octaves->weights *= (vf32)select_i32(chosen, gain, (vi32)splat_f32(1));
}

ALWAYS_INLINE uint64_t phase_of(double coordinate, int64_t rate) {
    const double voxel = floor_f64(splat_f64(coordinate))[0];
    const double within = (coordinate - voxel) * (double)rate;
    return (uint64_t)(int64_t)voxel * (uint64_t)rate + (uint64_t)(int64_t)within;
}

// The phases of two coordinates in each quad. For a single octave, scalar code is quicker than
// making up for the instructions that only AVX-512 has.
ALWAYS_INLINE vu64 phases_of(double first, double second, vf64 rates, bool is_single) {
    if (is_single && QUADS < 4) {
        const int64_t rate = (int64_t)(rates[0] + 0.5);
        return (vu64){phase_of(first, rate), phase_of(second, rate)};
    }
    const vf64 coordinates = {EACH_QUAD(first, second)};
    const vf64 voxels = floor_f64(coordinates), rounded = floor_f64(rates + 0.5);
    return truncate_f64(voxels) * truncate_f64(rounded) +
           truncate_f64((coordinates - voxels) * rounded);
}

// Where a point is on each octave's lattice, before the offset.
typedef struct position {
    vu32 cells, fractions;
} position;

ALWAYS_INLINE position locate(const karst_noise *noise, vf64 rates, karst_vec3 point,
                              int dimensions) {
    const bool is_single = QUADS == 1 || noise->octaves == 1;
    const vu64 xz = phases_of(point.x, point.z, rates, is_single);
    const vu64 y = dimensions == 2 ? xz : phases_of(point.y, point.y, rates, is_single);
    return (position){low_halves(xz >> PHASE_BITS, y >> PHASE_BITS),
                      low_halves(xz, y) % PHASE_CELL};
}

ALWAYS_INLINE place place_of(position at, uint32_t seed, int32_t first_octave) {
    const vu32 octaves = lane_numbers_u32() / 4 + (uint32_t)first_octave;
    const vu32 axes = {EACH_QUAD(AXIS_X, AXIS_Z, AXIS_Y, AXIS_Y)};
    return place_at(at.cells, at.fractions, salts_of(seed, octaves, axes));
}

// From the lanes of the axes to those of the lines, which lie at low Z and then at high Z, with Y
// alternating.
#define ALONG_X(lanes) SHUFFLE_QUADS(lanes, lanes, 0, 0, 0, 0)
#define AT_Z(low, high) SHUFFLE_QUADS(low, high, 1, 1, 5, 5)
#define AT_Y(low, high) SHUFFLE_QUADS(low, high, 2, 6, 3, 7)

ALWAYS_INLINE vf32 add_across_z(vf32 lines) {
    return lines + SHUFFLE_QUADS(lines, lines, 2, 3, 0, 1);
}

ALWAYS_INLINE vf32 add_across_y(vf32 lines) {
    return lines + SHUFFLE_QUADS(lines, lines, 1, 0, 3, 2);
}

// The merges of perlin.h, with the two ends of Z and of Y side by side.
ALWAYS_INLINE vf32 merge_corners(const place *axes, vf32 scales, int dimensions) {
    const blend w = axes->weights;
    const blend along_x = {ALONG_X(w.low), ALONG_X(w.high), ALONG_X(w.low_slope),
                           ALONG_X(w.high_slope)};
    const place x = {ALONG_X(axes->low_key), ALONG_X(axes->high_key), scale_blend(along_x, scales)};
    const vu32 z_keys = (vu32)AT_Z((vf32)axes->low_key, (vf32)axes->high_key);
    const vf32 z_weights = AT_Z(w.low, w.high), z_slopes = AT_Z(w.low_slope, w.high_slope);
    if (dimensions == 2) {
        const ramp lines = merge_x_2d(&x, z_keys);
        return add_across_z(lines.value * z_weights + lines.slope * z_slopes);
    }
    const tilt lines = merge_x_3d(&x, z_keys ^ AT_Y(axes->low_key, axes->high_key));
    const ramp planes = {add_across_z(lines.value * z_weights + lines.slope_z * z_slopes),
                         add_across_z(lines.slope_y * z_weights)};
    return add_across_y(planes.value * AT_Y(w.low, w.high) +
                        planes.slope * AT_Y(w.low_slope, w.high_slope));
}

ALWAYS_INLINE octave_lanes first_octaves(const karst_noise *noise) {
    octave_lanes octaves = {splat_f64(first_rate(noise)), splat_f32(first_weight(noise))};
    for (int32_t quad = 1; quad < QUADS && quad < noise->octaves; quad++) {
        advance(&octaves, noise, (vi32)(lane_numbers_u32() / 4) >= quad);
    }
    return octaves;
}

// Three short loops overlap their iterations better than one long chain of dependent steps would.
ALWAYS_INLINE float sum_octaves(const karst_noise *noise, int32_t vectors, karst_vec3 point,
                                int dimensions) {
    enum { MOST = KARST_OCTAVE_LIMIT / QUADS };
    position positions[MOST];
    vf32 weights[MOST];
    octave_lanes octaves = first_octaves(noise);
    for (int32_t i = 0; i < vectors; i++) {
        positions[i] = locate(noise, octaves.rates, point, dimensions);
        weights[i] = octaves.weights;
        for (int32_t quad = 0; quad < QUADS; quad++) {
            advance(&octaves, noise, splat_i32(-1));
        }
    }
    place places[MOST];
    for (int32_t i = 0; i < vectors; i++) {
        places[i] = place_of(positions[i], noise->seed, i * QUADS);
    }
    const bool ridged = noise->fractal == KARST_FRACTAL_RIDGED;
    const vf32 peak = splat_f32(peak_scale(dimensions));
    float sum = empty_sum(ridged);
    for (int32_t i = 0; i < vectors; i++) {
        const vf32 raw = merge_corners(&places[i], ridged ? peak : peak * weights[i], dimensions);
        const vf32 terms = octave_term(raw, ridged, weights[i]);
        for (int32_t quad = 0; quad < QUADS && i * QUADS + quad < noise->octaves; quad++) {
            sum += terms[4 * quad];
        }
    }
    sum = sum < 1 ? sum : 1;
    return sum > -1 ? sum : -1;
}

// Constant counts give the short cases code of their own, with no loops and nothing kept in memory.
ALWAYS_INLINE float noise_at(const karst_noise *noise, karst_vec3 point, int dimensions) {
    if (noise->octaves == 1) {
        karst_noise single = *noise;
        single.octaves = 1;
        return sum_octaves(&single, 1, point, dimensions);
    }
    if (noise->octaves <= QUADS) {
        return sum_octaves(noise, 1, point, dimensions);
    }
    return sum_octaves(noise, (noise->octaves + QUADS - 1) / QUADS, point, dimensions);
}

float KERNEL(noise_point_2d)(const karst_noise *noise, double x, double z) {
    return noise_at(noise, (karst_vec3){x, 0, z}, 2);
}

float KERNEL(noise_point_3d)(const karst_noise *noise, double x, double y, double z) {
    return noise_at(noise, (karst_vec3){x, y, z}, 3);
}
