// Between rows of 64 small numbers and planes, words that hold one bit about each of them.
#ifndef KARST_BASE_SIMD_BIT_PLANES_H
#define KARST_BASE_SIMD_BIT_PLANES_H

#include "base/simd/byte_rows.h"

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

// Lane i is `value` if bit `at + i` of the plane is set, and otherwise 0.
ALWAYS_INLINE vu8 value_where_set(const uint64_t *plane, int at, uint8_t value) {
#if SIMD_AVX512
    return (vu8)_mm512_maskz_mov_epi8(*plane >> at, (__m512i)splat_u8(value));
#else
    // Each lane gets a copy of the byte that holds its bit, and tests that bit.
    const uint64_t every_byte = 0x0101010101010101U;
#if SIMD_AVX2
    int32_t bits;
    memcpy(&bits, (const char *)plane + at / 8, sizeof bits);
    const vu8 copies = (vu8)_mm256_shuffle_epi8(_mm256_set1_epi32(bits),
                                                (__m256i)((vu64){0, 1, 2, 3} * every_byte));
#else
    const vu8 copies =
        (vu8)(vu64){(*plane >> at & 255) * every_byte, (*plane >> (at + 8) & 255) * every_byte};
#endif
    const vu8 own_bit = (vu8)splat_u64(0x8040201008040201U);
    return (vu8)((copies & own_bit) == own_bit) & value;
#endif
}

// row[i] becomes `value` if bit i of the plane is set, and otherwise 0.
ALWAYS_INLINE void bytes_from_bits(uint8_t *row, const uint64_t *plane, uint8_t value) {
    for (int at = 0; at < ROW_BYTES; at += LANES_8) {
        store_u8(row + at, value_where_set(plane, at, value));
    }
}

// Bit b of row[i] becomes bit i of planes[b * stride], for b below `count`; the others become 0.
ALWAYS_INLINE void bytes_from_planes(uint8_t *row, const uint64_t *planes, int stride, int count) {
    for (int at = 0; at < ROW_BYTES; at += LANES_8) {
        vu8 bytes = {0};
        for (int bit = 0; bit < count; bit++) {
            bytes |= value_where_set(planes + bit * stride, at, (uint8_t)(1 << bit));
        }
        store_u8(row + at, bytes);
    }
}

#endif
