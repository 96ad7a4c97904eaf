// Comparing, choosing, looking up and partly storing vectors of floats.
#ifndef KARST_BASE_SIMD_FLOATS_H
#define KARST_BASE_SIMD_FLOATS_H

#include "base/simd/vector.h"

// 0, 1, 2 and so on.
ALWAYS_INLINE vu32 lane_numbers_u32(void) {
    static const uint32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_u32(numbers);
}

ALWAYS_INLINE vf32 abs_f32(vf32 value) {
    return (vf32)((vi32)value & INT32_MAX);
}

// Clamps to [-1, 1]. No lane may be NaN.
ALWAYS_INLINE vf32 clamp_unit_f32(vf32 value) {
    const vf32 one = splat_f32(1);
#if SIMD_AVX512
    enum { LESSER_MAGNITUDE_WITH_FIRST_SIGN = 2 };
    return _mm512_range_ps(value, one, LESSER_MAGNITUDE_WITH_FIRST_SIGN);
#elif SIMD_AVX2
    return _mm256_max_ps(_mm256_min_ps(value, one), -one);
#elif SIMD_SSE2
    return _mm_max_ps(_mm_min_ps(value, one), -one);
#elif SIMD_NEON
    return vmaxq_f32(vminq_f32(value, one), -one);
#else
    const vi32 excess = (abs_f32(value) > one) & ((vi32)abs_f32(value) ^ (vi32)one);
    return (vf32)((vi32)value ^ excess);
#endif
}

// The entry that the top four bits of each lane select, from a table whose second half is its first
// half negated.
ALWAYS_INLINE vf32 look_up_signed_f32(const float table[16], vu32 bits) {
    const vu32 index = bits >> 28;
#if SIMD_AVX512
    return _mm512_permutexvar_ps((__m512i)index, load_f32(table));
#elif SIMD_AVX2
    const vf32 entry = _mm256_permutevar8x32_ps(load_f32(table), (__m256i)index);
    return (vf32)((vu32)entry ^ (bits & 0x80000000U));
#elif SIMD_NEON
    const vu32 bytes = index * 0x04040404 + 0x03020100;
    return (vf32)vqtbl4q_u8(vld1q_u8_x4((const uint8_t *)table), (vu8)bytes);
#else
    return (vf32){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
#endif
}

// Reads the first `count` lanes, or all if there are fewer, and zeroes the rest. `count` is
// positive.
ALWAYS_INLINE vf32 load_first_f32(const float *from, int32_t count) {
    if (count >= LANES_32) {
        return load_f32(from);
    }
#if SIMD_AVX512
    return _mm512_maskz_loadu_ps((__mmask16)((1U << count) - 1), from);
#elif SIMD_AVX2
    return _mm256_maskload_ps(from, (__m256i)((vi32)lane_numbers_u32() < count));
#else
    return (vf32){from[0], count > 1 ? from[1] : 0, count > 2 ? from[2] : 0, 0};
#endif
}

// Writes the first `count` lanes, or all if there are fewer. `count` is positive.
ALWAYS_INLINE void store_first_f32(float *to, vf32 vector, int32_t count) {
    if (count >= LANES_32) {
        store_f32(to, vector);
        return;
    }
#if SIMD_AVX512
    _mm512_mask_storeu_ps(to, (__mmask16)((1U << count) - 1), vector);
#elif SIMD_AVX2
    _mm256_maskstore_ps(to, (__m256i)((vi32)lane_numbers_u32() < count), vector);
#else
    for (int32_t lane = 0; lane < LANES_32 - 1; lane++) {
        if (lane < count) {
            to[lane] = vector[lane];
        }
    }
#endif
}

#endif
