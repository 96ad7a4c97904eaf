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
    vi8 less[ROW_VECTORS];
    for (int i = 0; i < ROW_VECTORS; i++) {
        less[i] = (vi8)(load_i8(row + i * LANES_8) < limit);
    }
    return top_bits_of_row(less);
#endif
}

// Bit i is one bit of row[i].
ALWAYS_INLINE uint64_t plane_of_row(const int8_t *row, int bit) {
#if SIMD_AVX512
    return _mm512_test_epi8_mask((__m512i)load_i8(row), (__m512i)splat_u8((uint8_t)(1 << bit)));
#else
    vi8 raised[ROW_VECTORS];
    for (int i = 0; i < ROW_VECTORS; i++) {
        raised[i] = (vi8)(load_u64(row + i * LANES_8) << (7 - bit));
    }
    return top_bits_of_row(raised);
#endif
}

#define CHOOSE(mask, where_set, where_clear) (((mask) & (where_set)) | (~(mask) & (where_clear)))

// The OR of the bits on either side of each bit of `bytes`. Past the ends of a byte lie the same
// bytes of `before` and `after`.
ALWAYS_INLINE vu64 beside_bits(vu64 before, vu64 bytes, vu64 after) {
#if SIMD_NEON
    return (vu64)(vsliq_n_u8((vu8)bytes >> 1, (vu8)after, 7) |
                  vsriq_n_u8((vu8)bytes << 1, (vu8)before, 7));
#elif SIMD_AVX512
    // Each byte borrows one bit from its neighbour, and is then multiplied by a matrix that rotates
    // it.
    const vu64 lowest = splat_u64(0x0101010101010101U);
    const __m512i up = (__m512i)BITWISE(CHOOSE, lowest << 7, before, bytes);
    const __m512i down = (__m512i)BITWISE(CHOOSE, lowest, after, bytes);
    return (vu64)(_mm512_gf2p8affine_epi64_epi8(up, (__m512i)splat_u64(0x8001020408102040U), 0) |
                  _mm512_gf2p8affine_epi64_epi8(down, (__m512i)splat_u64(0x0204081020408001U), 0));
#else
    const vu64 down = CHOOSE(splat_u64(0x8080808080808080U), after << 7, bytes >> 1);
    // A comparison gives -1 where the top bit is set, so subtracting it carries that bit in.
    return down | (vu64)((vu8)bytes + (vu8)bytes - (vu8)((vi8)before < 0));
#endif
}

// The OR of the bytes on either side of each byte of `words`. Past the ends of a word lie the same
// lanes of `before` and `after`.
ALWAYS_INLINE vu64 beside_bytes(vu64 before, vu64 words, vu64 after) {
#if SIMD_AVX512
    return (vu64)_mm512_shldi_epi64((__m512i)words, (__m512i)before, 8) |
           (vu64)_mm512_shrdi_epi64((__m512i)words, (__m512i)after, 8);
#elif SIMD_NEON
    return (vu64)(vsliq_n_u64(before >> 56, words, 8) | vsriq_n_u64(after << 56, words, 8));
#else
    return words << 8 | before >> 56 | words >> 8 | after << 56;
#endif
}

// Takes each word as a square with a byte for each row. Bits 0 to 3: some word has a bit in its
// first column, its last column, its first row, its last row. Higher bits repeat those.
ALWAYS_INLINE uint32_t edges_touched(vu64 squares) {
#if SIMD_AVX512
    // Multiplying by the identity turns columns into rows, and each lane gathers one row of all.
    const __m512i columns =
        _mm512_gf2p8affine_epi64_epi8((__m512i)splat_u64(0x8040201008040201U), (__m512i)squares, 0);
    const vu64 rows =
        (vu64){64, 71, 0, 7, 64, 71, 0, 7} * 0x0101010101010101U + 0x3830282018100800U;
    return nonzero_words((vu64)_mm512_permutex2var_epi8((__m512i)squares, (__m512i)rows, columns));
#else
    static const uint64_t edges[4] = {0x0101010101010101U, 0x8080808080808080U, 0xFF,
                                      0xFF00000000000000U};
    const vu64 all = or_of_words(squares);
    uint32_t touched = 0;
    for (int i = 0; i < 4; i += LANES_64) {
        touched |= nonzero_words(all & load_u64(edges + i)) << i;
    }
    return touched;
#endif
}

enum { NIBBLE_BITS = 4 };

// As many rows as a vector has words. Four planes become these in two stages, interleave_planes and
// then unpack_nibbles: bit b of byte i of row r comes from bit i of lane r of plane b.
typedef struct nibble_rows {
    vu8 rows[LANES_64][ROW_VECTORS];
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
