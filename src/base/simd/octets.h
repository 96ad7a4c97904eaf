// Records of eight 32-bit fields, from a vector for each field.
#ifndef KARST_BASE_SIMD_OCTETS_H
#define KARST_BASE_SIMD_OCTETS_H

#include "base/simd/quads.h"

// Lane i of each quad of the four fields makes that quad of records[i].
ALWAYS_INLINE void transpose_quads(vu32 records[4], const vu32 fields[4]) {
    const vu32 low[2] = {SHUFFLE_QUADS(fields[0], fields[1], 0, 4, 1, 5),
                         SHUFFLE_QUADS(fields[2], fields[3], 0, 4, 1, 5)};
    const vu32 high[2] = {SHUFFLE_QUADS(fields[0], fields[1], 2, 6, 3, 7),
                          SHUFFLE_QUADS(fields[2], fields[3], 2, 6, 3, 7)};
    records[0] = SHUFFLE_QUADS(low[0], low[1], 0, 1, 4, 5);
    records[1] = SHUFFLE_QUADS(low[0], low[1], 2, 3, 6, 7);
    records[2] = SHUFFLE_QUADS(high[0], high[1], 0, 1, 4, 5);
    records[3] = SHUFFLE_QUADS(high[0], high[1], 2, 3, 6, 7);
}

// Stores each quad of `heads` with the same quad of `tails` after it, `stride` bytes apart.
ALWAYS_INLINE void store_joined_quads(char *to, size_t stride, vu32 heads, vu32 tails) {
#if SIMD_AVX512
    const __m512i halves[2] = {
        (__m512i)__builtin_shufflevector((vu64)heads, (vu64)tails, 0, 1, 8, 9, 2, 3, 10, 11),
        (__m512i)__builtin_shufflevector((vu64)heads, (vu64)tails, 4, 5, 12, 13, 6, 7, 14, 15)};
    for (int half = 0; half < 2; half++, to += 2 * stride) {
        _mm256_storeu_si256((__m256i *)to, _mm512_castsi512_si256(halves[half]));
        _mm256_storeu_si256((__m256i *)(to + stride), _mm512_extracti64x4_epi64(halves[half], 1));
    }
#elif SIMD_AVX2
    store_u64(to, __builtin_shufflevector((vu64)heads, (vu64)tails, 0, 1, 4, 5));
    store_u64(to + stride, __builtin_shufflevector((vu64)heads, (vu64)tails, 2, 3, 6, 7));
#else
    (void)stride;
    store_u32(to, heads);
    store_u32(to + VECTOR_BYTES, tails);
#endif
}

// Stores a record for each lane, `stride` bytes apart.
ALWAYS_INLINE void store_octets_u32(void *to, size_t stride, const vu32 fields[8]) {
    vu32 heads[4];
    vu32 tails[4];
    transpose_quads(heads, fields);
    transpose_quads(tails, fields + 4);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        store_joined_quads((char *)to + i * stride, 4 * stride, heads[i], tails[i]);
    }
}

#endif
