// Vectors of 32-bit lanes: roots.
#ifndef KARST_BASE_SIMD_LANES_H
#define KARST_BASE_SIMD_LANES_H

#include "base/simd/floats.h"

ALWAYS_INLINE vf32 sqrt_f32(vf32 value) {
#if SIMD_AVX512
    return _mm512_sqrt_ps(value);
#elif SIMD_AVX2
    return _mm256_sqrt_ps(value);
#elif SIMD_SSE2
    return _mm_sqrt_ps(value);
#else
    for (int lane = 0; lane < LANES_32; lane++) {
        value[lane] = __builtin_sqrtf(value[lane]);
    }
    return value;
#endif
}

#endif
