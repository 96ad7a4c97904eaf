// Arrays of 16-bit numbers in 32-bit lanes, and what brushes do with such lanes.
#ifndef KARST_BASE_SIMD_HALVES_H
#define KARST_BASE_SIMD_HALVES_H

#include "base/simd/narrowing.h"

// Reads the first `count` lanes, or all if there are fewer, and zeroes the rest. `count` is
// positive.
ALWAYS_INLINE vi32 load_first_halves(const uint16_t *from, int32_t count) {
#if SIMD_AVX512
    return (vi32)_mm512_cvtepu16_epi32(_mm256_maskz_loadu_epi16(first_lanes(count), from));
#else
    uint16_t halves[8] = {0};
    copy_first_items(halves, from, count, sizeof *from);
#if SIMD_AVX2
    return (vi32)_mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)halves));
#elif SIMD_SSE2
    return (vi32)_mm_unpacklo_epi16(_mm_loadl_epi64((const __m128i *)halves), _mm_setzero_si128());
#elif SIMD_NEON
    return (vi32)vmovl_u16(vld1_u16(halves));
#else
    return (vi32){halves[0], halves[1], halves[2], halves[3]};
#endif
#endif
}

// As store_first_as_u16, for all 16 bits: extending their sign keeps packing from saturating.
ALWAYS_INLINE void store_first_halves(uint16_t *to, vi32 lanes, int32_t count) {
    store_first_as_u16(to, (vi32)((vu32)lanes << 16) >> 16, count);
}

// Bit i is the top bit of lane i, so a comparison becomes a mask.
ALWAYS_INLINE uint32_t top_bits_i32(vi32 lanes) {
#if SIMD_AVX512
    return _mm512_movepi32_mask((__m512i)lanes);
#elif SIMD_AVX2
    return (uint32_t)_mm256_movemask_ps((__m256)lanes);
#elif SIMD_SSE2
    return (uint32_t)_mm_movemask_ps((__m128)lanes);
#elif SIMD_NEON
    return vaddvq_u32((vu32)(lanes < 0) & (vu32){1, 2, 4, 8});
#else
    const vu32 bits = (vu32)lanes >> 31 << lane_numbers_u32();
    return bits[0] | bits[1] | bits[2] | bits[3];
#endif
}

// The two below need lanes from 0 to 32767, which lets SSE2 take them as pairs of 16 bits.
ALWAYS_INLINE vi32 lesser_halves(vi32 a, vi32 b) {
#if SIMD_AVX512
    return (vi32)_mm512_min_epi32((__m512i)a, (__m512i)b);
#elif SIMD_AVX2
    return (vi32)_mm256_min_epi32((__m256i)a, (__m256i)b);
#elif SIMD_SSE2
    return (vi32)_mm_min_epi16((__m128i)a, (__m128i)b);
#elif SIMD_NEON
    return vminq_s32(a, b);
#else
    return select_i32(a < b, a, b);
#endif
}

ALWAYS_INLINE vi32 greater_halves(vi32 a, vi32 b) {
    return a ^ b ^ lesser_halves(a, b);
}

#endif
