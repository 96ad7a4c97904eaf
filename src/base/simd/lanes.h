// Vectors of 32-bit lanes: choices, roots and quotients.
#ifndef KARST_BASE_SIMD_LANES_H
#define KARST_BASE_SIMD_LANES_H

#include "base/simd/floats.h"

#include <stddef.h>

// Each lane of `condition` is a comparison's result.
ALWAYS_INLINE vi32 select_i32(vi32 condition, vi32 yes, vi32 no) {
    return (condition & yes) | (~condition & no);
}

ALWAYS_INLINE vf32 sqrt_f32(vf32 value) {
#if SIMD_AVX512
    return _mm512_sqrt_ps(value);
#elif SIMD_AVX2
    return _mm256_sqrt_ps(value);
#elif SIMD_SSE2
    return _mm_sqrt_ps(value);
#elif SIMD_NEON
    return vsqrtq_f32(value);
#else
    for (int lane = 0; lane < LANES_32; lane++) {
        value[lane] = __builtin_sqrtf(value[lane]);
    }
    return value;
#endif
}

// Divides lanes that are not negative, given 1 over the divisor. Adding a half keeps the product
// further from a whole number than rounding can move it, even in floats if the lanes are small.
ALWAYS_INLINE vi32 quotient_i32(vi32 dividend, double reciprocal, ptrdiff_t highest_dividend) {
    if (__builtin_expect(highest_dividend < 1 << 21, true)) {
        return __builtin_convertvector(
            (__builtin_convertvector(dividend, vf32) + 0.5F) * (float)reciprocal, vi32);
    }
    typedef double doubles __attribute__((vector_size(2 * VECTOR_BYTES)));
    return __builtin_convertvector((__builtin_convertvector(dividend, doubles) + 0.5) * reciprocal,
                                   vi32);
}

#endif
