// Storing lanes in another order: by a table, or as records of six fields.
#ifndef KARST_BASE_SIMD_RECORDS_H
#define KARST_BASE_SIMD_RECORDS_H

#include "base/simd/narrowing.h"
#include "base/simd/pairs.h"

// Sixteen lanes, in as many vectors as that takes.
enum { SIXTEEN_VECTORS = 16 / LANES_32 };

// to[i] becomes lane order[i] of the table, for each i below `count`; up to 16 may be written.
ALWAYS_INLINE void permute_sixteen(uint32_t *to, const vu32 table[SIXTEEN_VECTORS],
                                   const uint8_t order[16], size_t count) {
#if SIMD_AVX512
    (void)count;
    store_u32(to, (vu32)_mm512_permutexvar_epi32((__m512i)load_first_as_i32(order, LANES_32),
                                                 (__m512i)table[0]));
#elif SIMD_AVX2
    (void)count;
#pragma GCC unroll 2
    for (int at = 0; at < 16; at += LANES_32) {
        const vu32 lanes = (vu32)load_first_as_i32(order + at, LANES_32);
        const __m256 low = _mm256_permutevar8x32_ps((__m256)table[0], (__m256i)lanes);
        const __m256 high = _mm256_permutevar8x32_ps((__m256)table[1], (__m256i)lanes);
        store_f32(to + at, _mm256_blendv_ps(low, high, (__m256)(lanes << 28)));
    }
#elif SIMD_NEON
    (void)count;
    const uint8x16x4_t bytes = {{(vu8)table[0], (vu8)table[1], (vu8)table[2], (vu8)table[3]}};
    const vu8 starts = load_u8(order) << 2;
#pragma GCC unroll 4
    for (uint32_t at = 0; at < 16; at += LANES_32) {
        const vu8 four_times = vqtbl1q_u8(starts, (vu8)((lane_numbers_u32() + at) * 0x01010101));
        store_u8(to + at, vqtbl4q_u8(bytes, four_times | (vu8)splat_u32(0x03020100)));
    }
#else
    uint32_t lanes[16];
    memcpy(lanes, table, sizeof lanes);
    size_t at = 0;
    do {
#pragma GCC unroll 6
        for (const size_t end = at + 6; at < end; at++) {
            to[at] = lanes[order[at] % 16];
        }
    } while (at < count && at < 12);
    for (; at < count; at++) {
        to[at] = lanes[order[at]];
    }
#endif
}

// Stores a record of six fields for each lane.
ALWAYS_INLINE void store_sextets_u32(void *to, const vu32 fields[6]) {
    vu64 pairs[3][2];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        store_pairs_u32(pairs[i], fields[2 * i], fields[2 * i + 1]);
    }
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++) {
        const vu64 a = pairs[0][half], b = pairs[1][half], c = pairs[2][half];
#if VECTOR_BYTES == 64
        const vu64 thirds[3] = {
            __builtin_shufflevector(__builtin_shufflevector(a, b, 0, 8, 0, 1, 9, 0, 2, 10), c, 0, 1,
                                    8, 3, 4, 9, 6, 7),
            __builtin_shufflevector(__builtin_shufflevector(a, b, 0, 3, 11, 0, 4, 12, 0, 5), c, 10,
                                    1, 2, 11, 4, 5, 12, 7),
            __builtin_shufflevector(__builtin_shufflevector(a, b, 13, 0, 6, 14, 0, 7, 15, 0), c, 0,
                                    13, 2, 3, 14, 5, 6, 15)};
#elif VECTOR_BYTES == 32
        const vu64 ab = __builtin_shufflevector(a, b, 0, 4, 2, 6);
        const vu64 ca = __builtin_shufflevector(c, a, 0, 5, 2, 7);
        const vu64 bc = __builtin_shufflevector(b, c, 1, 5, 3, 7);
        const vu64 thirds[3] = {__builtin_shufflevector(ab, ca, 0, 1, 4, 5),
                                __builtin_shufflevector(bc, ab, 0, 1, 6, 7),
                                __builtin_shufflevector(ca, bc, 2, 3, 6, 7)};
#else
        const vu64 thirds[3] = {{a[0], b[0]}, {c[0], a[1]}, {b[1], c[1]}};
#endif
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            store_u64((char *)to + (3 * half + i) * VECTOR_BYTES, thirds[i]);
        }
    }
}

#endif
