// Arrays of pairs of bytes, as a vector of first halves and a vector of second ones.
#ifndef KARST_BASE_SIMD_BYTE_PAIRS_H
#define KARST_BASE_SIMD_BYTE_PAIRS_H

#include "base/simd/pairs.h"

typedef struct pairs_u8 {
    vu8 first, second;
} pairs_u8;

#define EVERY_OTHER_BYTE(from, i)                                                                  \
    EVERY_OTHER(from, 4 * (i)), EVERY_OTHER(from, 4 * (i) + 1), EVERY_OTHER(from, 4 * (i) + 2),    \
        EVERY_OTHER(from, 4 * (i) + 3)

ALWAYS_INLINE pairs_u8 load_pairs_u8(const void *from) {
#if SIMD_AVX2
    // Loading the quarters out of order leaves nothing to move between the halves of a vector.
    const __m128i *quarters = from;
    const __m256i order = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15));
    const __m256i a = _mm256_shuffle_epi8(_mm256_loadu2_m128i(quarters + 2, quarters), order);
    const __m256i b = _mm256_shuffle_epi8(_mm256_loadu2_m128i(quarters + 3, quarters + 1), order);
    return (pairs_u8){(vu8)_mm256_unpacklo_epi64(a, b), (vu8)_mm256_unpackhi_epi64(a, b)};
#else
    const vu8 a = load_u8(from);
    const vu8 b = load_u8((const char *)from + VECTOR_BYTES);
    return (pairs_u8){__builtin_shufflevector(a, b, LANE_LIST(EVERY_OTHER_BYTE, 0)),
                      __builtin_shufflevector(a, b, LANE_LIST(EVERY_OTHER_BYTE, 1))};
#endif
}

#endif
