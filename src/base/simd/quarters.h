// Words of 64 bits as four quarters of 16.
#ifndef KARST_BASE_SIMD_QUARTERS_H
#define KARST_BASE_SIMD_QUARTERS_H

#include "base/simd/quads.h"

#define QUARTERS_FROM(first, i, j, k, l) (first) + (i), (first) + (j), (first) + (k), (first) + (l)
#define QUARTER_LANES(quad, ...)                                                                   \
    QUARTERS_FROM(8 * (quad), __VA_ARGS__), QUARTERS_FROM(8 * (quad) + 4, __VA_ARGS__)

// Makes each word from four of its own quarters, numbered 0 to 3.
#define SHUFFLE_QUARTERS(words, ...)                                                               \
    ((vu64)__builtin_shufflevector((vu16)(words), (vu16){0}, FOR_QUADS(QUARTER_LANES, __VA_ARGS__)))

// Loads a 32-bit number for each word.
ALWAYS_INLINE vu64 load_u32_as_words(const uint32_t *from) {
#if SIMD_AVX512
    return (vu64)_mm512_cvtepu32_epi64(_mm256_loadu_si256((const __m256i *)from));
#elif SIMD_AVX2
    return (vu64)_mm256_cvtepu32_epi64(_mm_loadu_si128((const __m128i *)from));
#elif SIMD_NEON
    return vmovl_u32(vld1_u32(from));
#else
    return (vu64){from[0], from[1]};
#endif
}

#endif
