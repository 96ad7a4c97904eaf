// Words of 64 bits: finding their set bits, and moving them between the lanes of vectors.
#ifndef KARST_BASE_SIMD_WORDS_H
#define KARST_BASE_SIMD_WORDS_H

#include "base/simd/vector.h"

// Runs a statement for each set bit of a word, lowest first.
#define FOR_EACH_BIT(bit, word)                                                                    \
    for (uint64_t bit##_rest = (word), (bit) = 0;                                                  \
         bit##_rest && ((bit) = (uint64_t)__builtin_ctzll(bit##_rest), true);                      \
         bit##_rest &= bit##_rest - 1)

// The number of a word's lowest set bit; anything if there is none.
ALWAYS_INLINE uint64_t lowest_bit_or_any(uint64_t word) {
#if SIMD_AVX512 || SIMD_AVX2
    return _tzcnt_u64(word);
#elif SIMD_NEON
    return word ? (uint64_t)__builtin_ctzll(word) : 64; // As the instructions have it.
#else
    return (uint64_t)__builtin_ctzll(word | UINT64_C(1) << 63);
#endif
}

ALWAYS_INLINE size_t count_bits(uint64_t word) {
#if SIMD_SSE2
    // Sums of 2, 4 and 8 bits, which the product adds up. The builtin would be a library call.
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return ((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56;
#else
    return (size_t)__builtin_popcountll(word);
#endif
}

// Applies a macro of three arguments, made of bitwise operators alone, to vectors of words. With
// AVX-512 that is one instruction, given the macro's truth table.
#if SIMD_AVX512
#define BITWISE(formula, a, b, c)                                                                  \
    ((vu64)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c),                     \
                                     formula(0xF0, 0xCC, 0xAA) & 255))
#else
#define BITWISE(formula, a, b, c) formula(a, b, c)
#endif

// Each lane holds its own number.
ALWAYS_INLINE vu64 lane_numbers_u64(void) {
    static const uint64_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return load_u64(numbers);
}

// Each lane takes the word of the lane before, and the first takes the last word of `before`.
ALWAYS_INLINE vu64 preceding_words(vu64 before, vu64 words) {
#if VECTOR_BYTES == 64
    return (vu64)_mm512_alignr_epi64((__m512i)words, (__m512i)before, 7);
#elif VECTOR_BYTES == 32
    return __builtin_shufflevector(before, words, 3, 4, 5, 6);
#else
    return __builtin_shufflevector(before, words, 1, 2);
#endif
}

// Each lane takes the word of the lane after, and the last takes the first word of `after`.
ALWAYS_INLINE vu64 following_words(vu64 words, vu64 after) {
#if VECTOR_BYTES == 64
    return (vu64)_mm512_alignr_epi64((__m512i)after, (__m512i)words, 1);
#elif VECTOR_BYTES == 32
    return __builtin_shufflevector(words, after, 1, 2, 3, 4);
#else
    return __builtin_shufflevector(words, after, 1, 2);
#endif
}

// The OR of all lanes, in each of them.
ALWAYS_INLINE vu64 or_of_words(vu64 words) {
#if VECTOR_BYTES == 64
    words |= __builtin_shufflevector(words, words, 4, 5, 6, 7, 0, 1, 2, 3);
    words |= __builtin_shufflevector(words, words, 2, 3, 0, 1, 6, 7, 4, 5);
    return words | __builtin_shufflevector(words, words, 1, 0, 3, 2, 5, 4, 7, 6);
#elif VECTOR_BYTES == 32
    words |= __builtin_shufflevector(words, words, 2, 3, 0, 1);
    return words | __builtin_shufflevector(words, words, 1, 0, 3, 2);
#else
    return words | __builtin_shufflevector(words, words, 1, 0);
#endif
}

// Bit i: lane i is not zero.
ALWAYS_INLINE uint32_t nonzero_words(vu64 words) {
#if SIMD_AVX512
    return _mm512_test_epi64_mask((__m512i)words, (__m512i)words);
#elif SIMD_AVX2
    return (uint32_t)_mm256_movemask_pd((__m256d)(words == 0)) ^ 15;
#elif SIMD_NEON
    return (uint32_t)vaddvq_u64(vtstq_u64(words, words) & (vu64){1, 2});
#else
    return (uint32_t)(words[0] != 0) | (uint32_t)(words[1] != 0) << 1;
#endif
}

// The same for eight words.
ALWAYS_INLINE uint8_t nonzero_of_eight(const vu64 words[8 / LANES_64]) {
#if SIMD_AVX2
    const __m256i zeros = _mm256_packs_epi32((__m256i)(words[0] == 0), (__m256i)(words[1] == 0));
    return (uint8_t)~_mm256_movemask_ps((__m256)_mm256_permute4x64_epi64(zeros, 0xD8));
#else
    uint32_t nonzero = 0;
    for (int i = 0; i < 8 / LANES_64; i++) {
        nonzero |= nonzero_words(words[i]) << i * LANES_64;
    }
    return (uint8_t)nonzero;
#endif
}

// Moves the lanes that `chosen` has a bit for to the front, in order. The rest hold anything.
ALWAYS_INLINE vu64 compress_words(vu64 words, uint32_t chosen) {
#if SIMD_AVX512
    return (vu64)_mm512_mask_compress_epi64((__m512i)words, (__mmask8)chosen, (__m512i)words);
#elif SIMD_AVX2
    static const _Alignas(32) uint32_t halves[16][8] = {
        {0},
        {0, 1},
        {2, 3},
        {0, 1, 2, 3},
        {4, 5},
        {0, 1, 4, 5},
        {2, 3, 4, 5},
        {0, 1, 2, 3, 4, 5},
        {6, 7},
        {0, 1, 6, 7},
        {2, 3, 6, 7},
        {0, 1, 2, 3, 6, 7},
        {4, 5, 6, 7},
        {0, 1, 4, 5, 6, 7},
        {2, 3, 4, 5, 6, 7},
        {0, 1, 2, 3, 4, 5, 6, 7},
    };
    return (vu64)_mm256_permutevar8x32_epi32((__m256i)words, (__m256i)load_u32(halves[chosen]));
#elif SIMD_NEON
    static const uint64_t bytes[3] = {0x0706050403020100U, 0x0F0E0D0C0B0A0908U};
    return (vu64)vqtbl1q_u8((vu8)words, load_u8(bytes + (~chosen & 1)));
#else
    return (vu64){chosen & 1 ? words[0] : words[1], words[1]};
#endif
}

// Adds the chosen lanes to a list of `count` words, and returns its new count. Writes a whole
// vector.
ALWAYS_INLINE size_t append_words(uint64_t *list, size_t count, vu64 words, uint32_t chosen) {
    store_u64(list + count, compress_words(words, chosen));
    return count + (LANES_64 == 2 ? chosen - chosen / 2 : count_bits(chosen));
}

// Swaps the lanes of `a` whose number has the bit `distance` with the lanes of `b` that lack it.
ALWAYS_INLINE void exchange_words(vu64 *a, vu64 *b, int distance) {
    const vu64 x = *a;
    const vu64 y = *b;
#if VECTOR_BYTES == 64
    *a = distance == 1   ? __builtin_shufflevector(x, y, 0, 8, 2, 10, 4, 12, 6, 14)
         : distance == 2 ? __builtin_shufflevector(x, y, 0, 1, 8, 9, 4, 5, 12, 13)
                         : __builtin_shufflevector(x, y, 0, 1, 2, 3, 8, 9, 10, 11);
    *b = distance == 1   ? __builtin_shufflevector(x, y, 1, 9, 3, 11, 5, 13, 7, 15)
         : distance == 2 ? __builtin_shufflevector(x, y, 2, 3, 10, 11, 6, 7, 14, 15)
                         : __builtin_shufflevector(x, y, 4, 5, 6, 7, 12, 13, 14, 15);
#elif VECTOR_BYTES == 32
    *a = distance == 1 ? __builtin_shufflevector(x, y, 0, 4, 2, 6)
                       : __builtin_shufflevector(x, y, 0, 1, 4, 5);
    *b = distance == 1 ? __builtin_shufflevector(x, y, 1, 5, 3, 7)
                       : __builtin_shufflevector(x, y, 2, 3, 6, 7);
#else
    (void)distance;
    *a = __builtin_shufflevector(x, y, 0, 2);
    *b = __builtin_shufflevector(x, y, 1, 3);
#endif
}

#endif
