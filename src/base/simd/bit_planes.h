// Between rows of 64 small numbers and planes, words that hold one bit about each of them.
#ifndef KARST_BASE_SIMD_BIT_PLANES_H
#define KARST_BASE_SIMD_BIT_PLANES_H

#include "base/simd/byte_rows.h"
#include "base/simd/transpose.h"

// Bit i: row[i] is less than `limit`.
ALWAYS_INLINE uint64_t less_in_row(const int8_t *row, int8_t limit) {
#if SIMD_AVX512
    return _mm512_cmplt_epi8_mask((__m512i)load_i8(row), (__m512i)splat_i8(limit));
#else
    uint64_t less = 0;
    for (int at = 0; at < ROW_BYTES; at += LANES_8) {
        less |= top_bits_i8((vi8)(load_i8(row + at) < limit)) << at;
    }
    return less;
#endif
}

// All ones in the bytes of each word that have any of `bits` set.
ALWAYS_INLINE vu8 bytes_with(vu64 words, uint64_t bits) {
    return (vu8)((vu8)(words & bits) != 0);
}

// Bit i: lane i has any of `bits` set.
ALWAYS_INLINE uint32_t words_with(vu64 words, uint64_t bits) {
#if SIMD_AVX512
    return _mm512_test_epi64_mask((__m512i)words, (__m512i)splat_u64(bits));
#else
    return nonzero_words(words & bits);
#endif
}

// The bits next to set ones, where each word and its partner in `others` form a ring of 128 bits.
ALWAYS_INLINE vu64 beside_in_ring(vu64 words, vu64 others) {
#if SIMD_AVX512
    return (vu64)_mm512_shldi_epi64((__m512i)words, (__m512i)others, 1) |
           (vu64)_mm512_shrdi_epi64((__m512i)words, (__m512i)others, 1);
#else
    return words << 1 | others >> 63 | words >> 1 | others << 63;
#endif
}

enum { NIBBLE_BITS = 4 };

// As many rows as a vector has words. Four planes become these in two stages, interleave_planes and
// then unpack_nibbles: bit b of byte i of row r comes from bit i of lane r of plane b.
typedef struct nibble_rows {
    vu8 rows[LANES_64][ROW_BYTES / LANES_8];
} nibble_rows;

#if SIMD_AVX512

ALWAYS_INLINE void interleave_planes(vu64 planes[NIBBLE_BITS]) {
    exchange_words(&planes[0], &planes[1], 1);
    exchange_words(&planes[2], &planes[3], 1);
}

ALWAYS_INLINE void unpack_nibbles(nibble_rows *to, const vu64 words[NIBBLE_BITS]) {
    // Each word gathers one byte of every plane, and multiplying by the identity transposes it.
    const __m512i identity = (__m512i)splat_u64(0x8040201008040201U);
    const vu64 first_row = 0x0008404800000000U + lane_numbers_u64() * 0x0101010100000000U;
#pragma GCC unroll 8
    for (unsigned row = 0; row < LANES_64; row++) {
        const vu64 order = first_row + row / 2 * 0x1010101000000000U;
        const __m512i tiles =
            _mm512_maskz_permutex2var_epi8(0xF0F0F0F0F0F0F0F0U, (__m512i)words[row % 2],
                                           (__m512i)order, (__m512i)words[2 + row % 2]);
        to->rows[row][0] = (vu8)_mm512_gf2p8affine_epi64_epi8(identity, tiles, 0);
    }
}

#else

// Alternates the bytes of `a` and `b`, within each 16 of them.
ALWAYS_INLINE void zip_bytes(vu64 a, vu64 b, vu64 zipped[2]) {
#if SIMD_AVX2
    zipped[0] = (vu64)_mm256_unpacklo_epi8((__m256i)a, (__m256i)b);
    zipped[1] = (vu64)_mm256_unpackhi_epi8((__m256i)a, (__m256i)b);
#else
    zipped[0] = (vu64)__builtin_shufflevector((vu8)a, (vu8)b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5,
                                              21, 6, 22, 7, 23);
    zipped[1] = (vu64)__builtin_shufflevector((vu8)a, (vu8)b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28,
                                              13, 29, 14, 30, 15, 31);
#endif
}

// Nibble n of planes[j] becomes number 4n + j.
ALWAYS_INLINE void interleave_planes(vu64 planes[NIBBLE_BITS]) {
    exchange_bits(&planes[0], &planes[1], 1);
    exchange_bits(&planes[2], &planes[3], 1);
    exchange_bits(&planes[0], &planes[2], 2);
    exchange_bits(&planes[1], &planes[3], 2);
}

ALWAYS_INLINE void unpack_nibbles(nibble_rows *to, const vu64 words[NIBBLE_BITS]) {
    // Byte n of stages[0][j] is number 8n + j, and three perfect shuffles put them in order.
    vu64 stages[4][8];
#pragma GCC unroll 8
    for (int j = 0; j < 8; j++) {
        stages[0][j] = words[j % 4] >> (j & 4) & 0x0F0F0F0F0F0F0F0FU;
    }
#pragma GCC unroll 12
    for (int i = 0; i < 12; i++) {
        zip_bytes(stages[i / 4][i % 4], stages[i / 4][i % 4 + 4], &stages[i / 4 + 1][i % 4 * 2]);
    }
    vu64 *sorted = stages[3];
#pragma GCC unroll 4
    for (int i = 0; i < 8; i += 2) {
#if SIMD_AVX2
        exchange_words(&sorted[i], &sorted[i + 1], 2);
        to->rows[i / 4][i / 2 % 2] = (vu8)sorted[i];
        to->rows[i / 4 + 2][i / 2 % 2] = (vu8)sorted[i + 1];
#else
        to->rows[i / 4][i % 4] = (vu8)sorted[i];
        to->rows[i / 4][i % 4 + 1] = (vu8)sorted[i + 1];
#endif
    }
}

#endif

#endif
