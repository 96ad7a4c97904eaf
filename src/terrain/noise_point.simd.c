// Noise at one point, with an octave in each lane.
#include "base/coordinates.h"
#include "terrain/perlin.h"

ALWAYS_INLINE place locate(const octave_set *octaves, int32_t first, uint32_t axis,
                           double coordinate) {
    const int64_t toward_zero = (int64_t)coordinate;
    const int64_t voxel = toward_zero - (coordinate < (double)toward_zero);
    const double within = coordinate - (double)voxel;
    vu32 cell = {0}, fraction = {0};
    for (int32_t lane = 0; lane < min_i32(LANES_32, octaves->count - first); lane++) {
        const uint64_t rate = octaves->rates[first + lane];
        const uint64_t phase =
            (uint64_t)voxel * rate + (uint64_t)(int64_t)(within * (double)(int64_t)rate);
        // A mask sets the lane, since a vector load would wait on stores to single lanes.
        const vu32 here = (vu32)(lane_numbers_u32() == (uint32_t)lane);
        cell |= here & (uint32_t)(phase >> PHASE_BITS);
        fraction |= here & (uint32_t)(phase % PHASE_CELL);
    }
    const vu32 salt = salt_of(octaves->seed, lane_numbers_u32() + (uint32_t)first, axis);
    return place_at(cell, fraction, salt);
}

ALWAYS_INLINE ramp merge_plane(const place *x, const place *z, vu32 y_key) {
    return merge_z_3d(merge_x_3d(x, y_key ^ z->low_key), merge_x_3d(x, y_key ^ z->high_key),
                      z->weights);
}

ALWAYS_INLINE float sum_octaves(const octave_set *octaves, karst_vec3 point, int dimensions) {
    float sum = empty_sum(octaves->ridged);
    for (int32_t first = 0; first < octaves->count; first += LANES_32) {
        const int32_t count = min_i32(LANES_32, octaves->count - first);
        place x = locate(octaves, first, AXIS_X, point.x);
        x.weights = scale_blend(x.weights, load_first_f32(&octaves->scales[first], count));
        const place z = locate(octaves, first, AXIS_Z, point.z);
        vf32 noise;
        if (dimensions == 2) {
            noise = merge_ramps(merge_x_2d(&x, z.low_key), merge_x_2d(&x, z.high_key), z.weights);
        } else {
            const place y = locate(octaves, first, AXIS_Y, point.y);
            noise = merge_ramps(merge_plane(&x, &z, y.low_key), merge_plane(&x, &z, y.high_key),
                                y.weights);
        }
        const vf32 terms =
            octave_term(noise, octaves->ridged, load_first_f32(&octaves->crests[first], count));
        for (int32_t lane = 0; lane < count; lane++) {
            sum += terms[lane];
        }
    }
    return clamp_unit_f32(splat_f32(sum))[0];
}

float KERNEL(noise_point_2d)(const octave_set *octaves, double x, double z) {
    return sum_octaves(octaves, (karst_vec3){x, 0, z}, 2);
}

float KERNEL(noise_point_3d)(const octave_set *octaves, double x, double y, double z) {
    return sum_octaves(octaves, (karst_vec3){x, y, z}, 3);
}
