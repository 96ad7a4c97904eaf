// Narrowing the range of 32-bit lanes, and moving them to and from arrays of narrower numbers.
#ifndef KARST_BASE_SIMD_NARROWING_H
#define KARST_BASE_SIMD_NARROWING_H

#include "base/simd/lanes.h"

// `b` where either is NaN.
ALWAYS_INLINE vf32 lesser_f32(vf32 a, vf32 b) {
#if SIMD_AVX512
    return _mm512_min_ps(a, b);
#elif SIMD_AVX2
    return _mm256_min_ps(a, b);
#elif SIMD_SSE2
    return _mm_min_ps(a, b);
#else
    return (vf32)select_i32(a < b, (vi32)a, (vi32)b);
#endif
}

// `b` where either is NaN.
ALWAYS_INLINE vf32 greater_f32(vf32 a, vf32 b) {
#if SIMD_AVX512
    return _mm512_max_ps(a, b);
#elif SIMD_AVX2
    return _mm256_max_ps(a, b);
#elif SIMD_SSE2
    return _mm_max_ps(a, b);
#else
    return (vf32)select_i32(a > b, (vi32)a, (vi32)b);
#endif
}

// NaN becomes `low`.
ALWAYS_INLINE vf32 confine_f32(vf32 value, float low, float high) {
    return lesser_f32(greater_f32(value, splat_f32(low)), splat_f32(high));
}

ALWAYS_INLINE vi32 confine_i32(vi32 value, vi32 low, vi32 high) {
#if SIMD_AVX512
    return (vi32)_mm512_min_epi32(_mm512_max_epi32((__m512i)value, (__m512i)low), (__m512i)high);
#elif SIMD_AVX2
    return (vi32)_mm256_min_epi32(_mm256_max_epi32((__m256i)value, (__m256i)low), (__m256i)high);
#elif SIMD_NEON
    return vminq_s32(vmaxq_s32(value, low), high);
#else
    return select_i32(value < low, low, select_i32(value > high, high, value));
#endif
}

// Rounds toward zero.
ALWAYS_INLINE vi32 truncate_f32(vf32 value) {
    return __builtin_convertvector(value, vi32);
}

ALWAYS_INLINE vf32 float_of_i32(vi32 value) {
    return __builtin_convertvector(value, vf32);
}

ALWAYS_INLINE vf32 select_f32(vi32 condition, vf32 yes, vf32 no) {
    return (vf32)select_i32(condition, (vi32)yes, (vi32)no);
}

// The least lane. None may be NaN.
ALWAYS_INLINE float least_f32(vf32 value) {
#if SIMD_AVX512
    return _mm512_reduce_min_ps(value);
#elif SIMD_NEON
    return vminvq_f32(value);
#else
    float least = value[0];
    for (int32_t lane = 1; lane < LANES_32; lane++) {
        least = value[lane] < least ? value[lane] : least;
    }
    return least;
#endif
}

// Copies the first `count` of LANES_32 items, or all if there are fewer.
ALWAYS_INLINE void copy_first_items(void *to, const void *from, int32_t count, size_t item_size) {
    if (count >= LANES_32) {
        memcpy(to, from, LANES_32 * item_size);
    } else {
        memcpy(to, from, (size_t)count * item_size);
    }
}

#if SIMD_AVX512
ALWAYS_INLINE __mmask16 first_lanes(int32_t count) {
    return (__mmask16)(count >= LANES_32 ? ~0U : (1U << count) - 1);
}
#elif SIMD_AVX2
ALWAYS_INLINE __m128i pack_to_16(vi32 lanes) {
    return _mm_packs_epi32(_mm256_castsi256_si128((__m256i)lanes),
                           _mm256_extracti128_si256((__m256i)lanes, 1));
}
#elif SIMD_SSE2
ALWAYS_INLINE __m128i pack_to_16(vi32 lanes) {
    return _mm_packs_epi32((__m128i)lanes, (__m128i)lanes);
}
#endif

// The three below take the first `count` lanes, or all if there are fewer. `count` is positive, and
// every lane must fit int16_t, or uint8_t.
ALWAYS_INLINE void store_first_as_u16(uint16_t *to, vi32 lanes, int32_t count) {
#if SIMD_AVX512
    _mm256_mask_storeu_epi16(to, first_lanes(count), _mm512_cvtepi32_epi16((__m512i)lanes));
#else
#ifdef __x86_64__
    const __m128i narrow = pack_to_16(lanes);
#else
    typedef uint16_t narrow_lanes __attribute__((vector_size(LANES_32 * sizeof(uint16_t))));
    const narrow_lanes narrow = __builtin_convertvector(lanes, narrow_lanes);
#endif
    copy_first_items(to, &narrow, count, sizeof *to);
#endif
}

ALWAYS_INLINE void store_first_as_u8(uint8_t *to, vi32 lanes, int32_t count) {
#if SIMD_AVX512
    _mm_mask_storeu_epi8(to, first_lanes(count), _mm512_cvtepi32_epi8((__m512i)lanes));
#else
#ifdef __x86_64__
    const __m128i narrow = _mm_packus_epi16(pack_to_16(lanes), _mm_setzero_si128());
#elif SIMD_NEON
    const int16x4_t halves = vmovn_s32(lanes);
    const int8x8_t narrow = vmovn_s16(vcombine_s16(halves, halves));
#else
    typedef uint8_t narrow_lanes __attribute__((vector_size(LANES_32)));
    const narrow_lanes narrow = __builtin_convertvector(lanes, narrow_lanes);
#endif
    copy_first_items(to, &narrow, count, sizeof *to);
#endif
}

ALWAYS_INLINE vi32 load_first_as_i32(const uint8_t *from, int32_t count) {
#if SIMD_AVX512
    return (vi32)_mm512_cvtepu8_epi32(_mm_maskz_loadu_epi8(first_lanes(count), from));
#elif SIMD_AVX2
    int64_t bytes = 0;
    copy_first_items(&bytes, from, count, sizeof *from);
    return (vi32)_mm256_cvtepu8_epi32(_mm_cvtsi64_si128(bytes));
#elif SIMD_NEON
    uint32_t bytes = 0;
    copy_first_items(&bytes, from, count, sizeof *from);
    return (vi32)vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(bytes))));
#else
    uint8_t bytes[LANES_32] = {0};
    copy_first_items(bytes, from, count, sizeof *from);
    return (vi32){bytes[0], bytes[1], bytes[2], bytes[3]};
#endif
}

#endif
