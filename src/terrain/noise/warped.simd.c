// Warped and cellular noise. Neither is separable, so each lane finds its own cell.
#include "terrain/noise/warped.h"

#include "base/simd/narrowing.h"
#include "terrain/noise/perlin.h"

// With points kept to a square this wide, the two nearest are always in the nine cells around.
static const float WIDEST_JITTER = 0.65F;

// A place along one axis. The fraction may run to many cells.
typedef struct phase_lanes {
    vu32 cell, fraction;
} phase_lanes;

ALWAYS_INLINE phase_lanes phases_along(int64_t first, double within, int32_t step, vf32 shift,
                                       uint64_t rate) {
    const uint64_t phase = (uint64_t)first * rate + (uint64_t)(int64_t)(within * (double)rate);
    const uint64_t stride = (uint64_t)step * rate;
    const vf32 cells = confine_f32(shift * ((float)rate / PHASE_CELL), -0x1p30F, 0x1p30F);
    const vi32 toward_zero = truncate_f32(cells);
    const vi32 whole = toward_zero + (cells < float_of_i32(toward_zero));
    const vi32 rest = truncate_f32((cells - float_of_i32(whole)) * PHASE_CELL);
    const vu32 lane = lane_numbers_u32();
    return (phase_lanes){
        (uint32_t)(phase >> PHASE_BITS) + lane * (uint32_t)(stride >> PHASE_BITS) + (vu32)whole,
        (uint32_t)(phase % PHASE_CELL) + lane * (uint32_t)(stride % PHASE_CELL) + (vu32)rest};
}

ALWAYS_INLINE vf32 gradient_term(const octave_set *octaves, int32_t octave, phase_lanes x,
                                 phase_lanes z) {
    const vu32 index = splat_u32((uint32_t)octave);
    place along = place_at(x.cell, x.fraction, salt_of(octaves->seed, index, AXIS_X));
    along.weights = scale_blend(along.weights, splat_f32(octaves->scales[octave]));
    const place across = place_at(z.cell, z.fraction, salt_of(octaves->seed, index, AXIS_Z));
    const vf32 noise = merge_ramps(merge_x_2d(&along, across.low_key),
                                   merge_x_2d(&along, across.high_key), across.weights);
    return octave_term(noise, octaves->ridged, splat_f32(octaves->crests[octave]));
}

// The keys of three cells along an axis, and how far their middles are.
typedef struct neighbours {
    vu32 keys[3];
    vf32 offsets[3];
} neighbours;

ALWAYS_INLINE neighbours neighbours_of(phase_lanes at, vu32 salt) {
    const vu32 cell = at.cell + (at.fraction >> PHASE_BITS);
    const vf32 middle = 0.5F - float_of_i32((vi32)(at.fraction % PHASE_CELL)) * (1.0F / PHASE_CELL);
    return (neighbours){{key_of(cell - 1, salt), key_of(cell, salt), key_of(cell + 1, salt)},
                        {middle - 1, middle, middle + 1}};
}

// After Worley, "A Cellular Texture Basis Function", 1996.
ALWAYS_INLINE vf32 cellular_at(const karst_cellular *cellular, phase_lanes x, phase_lanes z) {
    const neighbours along = neighbours_of(x, salt_of(cellular->seed, splat_u32(0), AXIS_X));
    const neighbours across = neighbours_of(z, salt_of(cellular->seed, splat_u32(0), AXIS_Z));
    const float jitter = cellular->jitter * WIDEST_JITTER * 0x1p-32F;
    vf32 nearest = splat_f32(INFINITY), second = nearest;
    vi32 owner = {0};
    _Pragma("GCC unroll 9") for (int32_t i = 0; i < 9; i++) {
        const vu32 hash = corner_hash(along.keys[i % 3], across.keys[i / 3]);
        const vf32 dx = along.offsets[i % 3] + float_of_i32((vi32)hash) * jitter;
        const vf32 dz = across.offsets[i / 3] + float_of_i32((vi32)(hash << 11)) * jitter;
        const vf32 square = dx * dx + dz * dz;
        owner = select_i32(square < nearest, (vi32)hash, owner);
        second = lesser_f32(second, greater_f32(nearest, square));
        nearest = lesser_f32(nearest, square);
    }
    switch (cellular->measure) {
    case KARST_CELLULAR_NEAREST: return sqrt_f32(nearest);
    case KARST_CELLULAR_EDGE: return sqrt_f32(second) - sqrt_f32(nearest);
    default: return float_of_i32((vi32)((vu32)owner * 0x9E3779B1U)) * 0x1p-31F;
    }
}

void KERNEL(sample_warped)(const warped_field *field, const warped_row *row, float *values) {
    const octave_set *octaves = &field->octaves;
    for (int32_t done = 0; done < row->count; done += LANES_32) {
        const int32_t left = row->count - done;
        const vf32 shift_x = load_first_f32(row->shifts_x + done, left) * row->distance;
        const vf32 shift_z = load_first_f32(row->shifts_z + done, left) * row->distance;
        vf32 sum = splat_f32(empty_sum(octaves->ridged));
        for (int32_t octave = 0; octave < octaves->count; octave++) {
            const uint64_t rate = octaves->rates[octave];
            const phase_lanes x = phases_along(row->x + (int64_t)done * row->step, row->within_x,
                                               row->step, shift_x, rate);
            const phase_lanes z = phases_along(row->z, row->within_z, 0, shift_z, rate);
            sum += field->cellular ? cellular_at(field->cellular, x, z)
                                   : gradient_term(octaves, octave, x, z);
        }
        store_first_f32(values + done, field->cellular ? sum : clamp_unit_f32(sum), left);
    }
}
