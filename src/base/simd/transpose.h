// Transposing squares of bits and of bytes.
#ifndef KARST_BASE_SIMD_TRANSPOSE_H
#define KARST_BASE_SIMD_TRANSPOSE_H

#include "base/simd/words.h"

// Alternates the bytes of `a` and `b`, within each 16 of them.
ALWAYS_INLINE void zip_bytes(vu64 a, vu64 b, vu64 zipped[2]) {
#if SIMD_AVX512
    zipped[0] = (vu64)_mm512_unpacklo_epi8((__m512i)a, (__m512i)b);
    zipped[1] = (vu64)_mm512_unpackhi_epi8((__m512i)a, (__m512i)b);
#elif SIMD_AVX2
    zipped[0] = (vu64)_mm256_unpacklo_epi8((__m256i)a, (__m256i)b);
    zipped[1] = (vu64)_mm256_unpackhi_epi8((__m256i)a, (__m256i)b);
#else
    zipped[0] = (vu64)__builtin_shufflevector((vu8)a, (vu8)b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5,
                                              21, 6, 22, 7, 23);
    zipped[1] = (vu64)__builtin_shufflevector((vu8)a, (vu8)b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28,
                                              13, 29, 14, 30, 15, 31);
#endif
}

// Exchanges words between each of eight vectors and the one whose number differs in `distance`.
ALWAYS_INLINE void exchange_pairs(vu64 vectors[8], int distance) {
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        if (!(i & distance)) {
            exchange_words(&vectors[i], &vectors[i + distance], distance);
        }
    }
}

// Zips each of eight vectors with the one whose number differs in the bit `distance`.
ALWAYS_INLINE void zip_pairs(vu64 vectors[8], int distance) {
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        if (!(i & distance)) {
            vu64 zipped[2];
            zip_bytes(vectors[i], vectors[i + distance], zipped);
            vectors[i] = zipped[0];
            vectors[i + distance] = zipped[1];
        }
    }
}

#if SIMD_AVX512
// Treats the vector as 8 by 8 bytes. With `flip` at 7, the bytes of each word come out reversed.
ALWAYS_INLINE vu64 transpose_bytes(vu64 words, uint64_t flip) {
    const vu64 first_column = splat_u64(0x3830282018100800U ^ flip * 0x0808080808080808U);
    const vu64 order = first_column + lane_numbers_u64() * 0x0101010101010101U;
    return (vu64)_mm512_permutexvar_epi8((__m512i)order, (__m512i)words);
}
#endif

// Cuts slabs of eight words, one slab for each lane of a vector, into squares of 8 by 8 bits.
// vectors[i] starts as slab i % LANES_64, from word i - i % LANES_64 on. Byte z of lane y of
// vectors[x] ends as byte x of word z of slab y.
ALWAYS_INLINE void rows_to_squares(vu64 vectors[8]) {
#if SIMD_AVX512
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        vectors[i] = transpose_bytes(vectors[i], 0);
    }
#pragma GCC unroll 3
    for (int distance = 1; distance < 8; distance *= 2) {
        exchange_pairs(vectors, distance);
    }
#else
#pragma GCC unroll 2
    for (int distance = 2; distance < LANES_64; distance *= 2) {
        exchange_pairs(vectors, distance);
    }
    // Each zip takes a bit of z from the vector's number, and gives it the top bit of the byte's.
    zip_pairs(vectors, 4);
    zip_pairs(vectors, 2);
    zip_pairs(vectors, 4);
    exchange_pairs(vectors, 1);
    // That leaves the two high bits of x swapped.
    for (int i = 2; i < 4; i++) {
        const vu64 moved = vectors[i];
        vectors[i] = vectors[i + 2];
        vectors[i + 2] = moved;
    }
#endif
}

#if SIMD_AVX512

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
        exchange_pairs(tiles, distance);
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
#if SIMD_NEON
    const vu64 x = *a;
    const vu64 y = *b;
    *a = distance == 32 ? (vu64)vtrn1q_u32((vu32)x, (vu32)y)
         : distance == 16 ? (vu64)vtrn1q_u16((vu16)x, (vu16)y)
         : distance == 8 ? (vu64)vtrn1q_u8((vu8)x, (vu8)y)
                         : (vu64)vbslq_u64(splat_u64(lacking), x, y << distance);
    *b = distance == 32 ? (vu64)vtrn2q_u32((vu32)x, (vu32)y)
         : distance == 16 ? (vu64)vtrn2q_u16((vu16)x, (vu16)y)
         : distance == 8 ? (vu64)vtrn2q_u8((vu8)x, (vu8)y)
                         : (vu64)vbslq_u64(splat_u64(lacking), x >> distance, y);
#else
    const vu64 difference = (*a >> distance ^ *b) & lacking;
    *a ^= difference << distance;
    *b ^= difference;
#endif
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
    for (int stage = 0; stage < __builtin_ctz(VECTORS); stage++) {
        const int distance = 1 << stage;
#pragma GCC unroll 32
        for (int i = 0; i < VECTORS; i++) {
            if (!(i & distance)) {
                exchange_bits(&rows[i], &rows[i | distance], distance * LANES_64);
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
