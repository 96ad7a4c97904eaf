// Packing the chosen bytes of a word or a row together, and putting them back in their places.
#ifndef KARST_BASE_SIMD_PACKING_H
#define KARST_BASE_SIMD_PACKING_H

#include "base/simd/byte_rows.h"
#include "base/simd/set_bits.h"
#include "base/simd/words.h"

// Bit i: byte i is not zero.
ALWAYS_INLINE uint8_t nonzero_bytes(uint64_t word) {
    return (uint8_t)~equal_bits_u8((vu8)(vu64){word}, splat_u8(0));
}

#if SIMD_AVX512 || SIMD_AVX2
ALWAYS_INLINE uint64_t bytes_of_bits(uint8_t bits) {
    return _pdep_u64(bits, 0x0101010101010101U) * 255;
}
#elif SIMD_NEON
// Each word of `bits` repeats one byte. Lane i gets the number of its set bits below bit i % 8,
// plus `first`; or, if that bit is clear, an index for which a table gives zero.
ALWAYS_INLINE vu8 ranks_of_bits(vu8 bits, vu8 first) {
    const vu8 own = (vu8)splat_u64(0x8040201008040201U);
    return (vcntq_u8(bits & (own - 1)) + first) | ~vtstq_u8(bits, own);
}
#endif

// Stores the chosen bytes of a word, and returns how many. May write all 8.
ALWAYS_INLINE size_t pack_word(uint8_t *to, uint64_t word, uint8_t chosen) {
#if SIMD_AVX512 || SIMD_AVX2
    word = _pext_u64(word, bytes_of_bits(chosen));
    memcpy(to, &word, sizeof word);
    return count_bits(chosen);
#elif SIMD_NEON
    vst1_u8(to, vtbl1_u8(vcreate_u8(word), vcreate_u8(set_bits[chosen])));
    return count_bits(chosen);
#else
    size_t count = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        to[count] = (uint8_t)(word >> 8 * i);
        count += chosen >> i & 1;
    }
    return count;
#endif
}

// The reverse, with zeros for the other bytes. May read all 8.
ALWAYS_INLINE uint64_t unpack_word(const uint8_t *from, uint8_t chosen) {
    uint64_t word = 0;
#if SIMD_AVX512 || SIMD_AVX2
    memcpy(&word, from, sizeof word);
    return _pdep_u64(word, bytes_of_bits(chosen));
#elif SIMD_NEON
    memcpy(&word, from, sizeof word);
    const vu8 ranks = ranks_of_bits(splat_u8(chosen), splat_u8(0));
    return ((vu64)vqtbl1q_u8((vu8)splat_u64(word), ranks))[0];
#else
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        const uint64_t taken = chosen >> i & 1;
        word |= (*from & -taken) << 8 * i;
        from += taken;
    }
    return word;
#endif
}

// Stores row[i] - base[i] for each chosen i. May write a whole row.
ALWAYS_INLINE void pack_differences(uint8_t *to, const uint8_t *row, const uint8_t *base,
                                    uint64_t chosen) {
#if SIMD_AVX512
    const __m512i differences = (__m512i)(load_u8(row) - load_u8(base));
    store_u8(to, (vu8)_mm512_mask_compress_epi8(differences, chosen, differences));
#elif SIMD_AVX2
    uint64_t words[8];
    store_u8(words, load_u8(row) - load_u8(base));
    store_u8(words + 4, load_u8(row + 32) - load_u8(base + 32));
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        to += pack_word(to, words[i], (uint8_t)(chosen >> 8 * i));
    }
#elif SIMD_NEON
    const uint64_t before = counts_before_bytes(chosen);
#pragma GCC unroll 8
    for (int at = 0; at < ROW_BYTES; at += 8) {
        const uint8x8_t differences = vld1_u8(row + at) - vld1_u8(base + at);
        vst1_u8(to + (before >> at & 255),
                vtbl1_u8(differences, vcreate_u8(set_bits[chosen >> at & 255])));
    }
#else
    FOR_EACH_BIT(i, chosen) {
        *to++ = (uint8_t)(row[i] - base[i]);
    }
#endif
}

// The reverse: `base` plus the differences. May read a whole row of them.
ALWAYS_INLINE void unpack_differences(uint8_t *row, const uint8_t *from, const uint8_t *base,
                                      uint64_t chosen) {
#if SIMD_AVX512
    const vu8 differences = (vu8)_mm512_maskz_expand_epi8(chosen, (__m512i)load_u8(from));
    store_u8(row, load_u8(base) + differences);
#elif SIMD_AVX2
#pragma GCC unroll 2
    for (int at = 0; at < ROW_BYTES; at += LANES_8) {
        vu64 differences = {0};
#pragma GCC unroll 4
        for (int i = 0; i < LANES_64; i++, chosen >>= 8) {
            differences[i] = unpack_word(from, (uint8_t)chosen);
            from += count_bits(chosen & 255);
        }
        store_u8(row + at, load_u8(base + at) + (vu8)differences);
    }
#elif SIMD_NEON
    const uint8x16x4_t packed = vld1q_u8_x4(from);
    const vu8 bits = (vu8)splat_u64(chosen), before = (vu8)splat_u64(counts_before_bytes(chosen));
#pragma GCC unroll 4
    for (uint64_t at = 0; at < ROW_BYTES; at += LANES_8) {
        const vu8 byte_numbers = (vu8)((lane_numbers_u64() + at / 8) * 0x0101010101010101U);
        const vu8 ranks =
            ranks_of_bits(vqtbl1q_u8(bits, byte_numbers), vqtbl1q_u8(before, byte_numbers));
        store_u8(row + at, load_u8(base + at) + vqtbl4q_u8(packed, ranks));
    }
#else
    memcpy(row, base, ROW_BYTES);
    FOR_EACH_BIT(i, chosen) {
        row[i] = (uint8_t)(base[i] + *from++);
    }
#endif
}

#endif
