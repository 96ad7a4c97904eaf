// Transposing a square of 64 by 64 bits.
#ifndef KARST_BASE_SIMD_TRANSPOSE_H
#define KARST_BASE_SIMD_TRANSPOSE_H

#include "base/simd/words.h"

#if SIMD_AVX512

// Treats the vector as 8 by 8 bytes. With `flip` at 7, the bytes of each word come out reversed.
ALWAYS_INLINE vu64 transpose_bytes(vu64 words, uint64_t flip) {
    const vu64 first_column = splat_u64(0x3830282018100800U ^ flip * 0x0808080808080808U);
    const vu64 order = first_column + lane_numbers_u64() * 0x0101010101010101U;
    return (vu64)_mm512_permutexvar_epi8((__m512i)order, (__m512i)words);
}

// Bit j of to[i] becomes bit i of from[j]. The two may be the same array.
ALWAYS_INLINE void transpose_bits(uint64_t *to, const uint64_t *from) {
    // Each word becomes a tile of 8 by 8 bits, which multiplying by the identity transposes.
    const __m512i identity = (__m512i)splat_u64(0x8040201008040201U);
    vu64 tiles[8];
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        const vu64 upturned = transpose_bytes(load_u64(from + 8 * i), 7);
        tiles[i] = (vu64)_mm512_gf2p8affine_epi64_epi8(identity, (__m512i)upturned, 0);
    }
#pragma GCC unroll 3
    for (int distance = 1; distance < 8; distance *= 2) {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            if (!(i & distance)) {
                exchange_words(&tiles[i], &tiles[i + distance], distance);
            }
        }
    }
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        store_u64(to + 8 * i, transpose_bytes(tiles[i], 0));
    }
}

#else

// Swaps the bits of `a` whose number has the bit `distance` with the bits of `b` that lack it.
ALWAYS_INLINE void exchange_bits(vu64 *a, vu64 *b, int distance) {
    const uint64_t lacking = UINT64_MAX / ((UINT64_C(1) << distance) + 1);
    const vu64 difference = (*a >> distance ^ *b) & lacking;
    *a ^= difference << distance;
    *b ^= difference;
}

// Bit j of to[i] becomes bit i of from[j]. The two may be the same array.
// Each of six stages swaps one bit of the word's number with that bit of the bit's number.
ALWAYS_INLINE void transpose_bits(uint64_t *to, const uint64_t *from) {
    enum { VECTORS = 64 / LANES_64 };
    vu64 rows[VECTORS];
#pragma GCC unroll 16
    for (int i = 0; i < VECTORS; i += 2) {
        rows[i] = load_u64(from + i * LANES_64);
        rows[i + 1] = load_u64(from + (i + 1) * LANES_64);
#pragma GCC unroll 2
        for (int distance = 1; distance < LANES_64; distance *= 2) {
            exchange_words(&rows[i], &rows[i + 1], distance);
            exchange_bits(&rows[i], &rows[i + 1], distance);
            exchange_words(&rows[i], &rows[i + 1], distance);
        }
    }
#pragma GCC unroll 5
    for (int distance = 1; distance < VECTORS; distance *= 2) {
#pragma GCC unroll 32
        for (int i = 0; i < VECTORS; i++) {
            if (!(i & distance)) {
                exchange_bits(&rows[i], &rows[i + distance], distance * LANES_64);
            }
        }
    }
#pragma GCC unroll 32
    for (int i = 0; i < VECTORS; i++) {
        store_u64(to + i * LANES_64, rows[i]);
    }
}

#endif

#endif
