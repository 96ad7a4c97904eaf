// Making lists of numbers from chosen lanes, bytes or bits.
#ifndef KARST_BASE_SIMD_LISTS_H
#define KARST_BASE_SIMD_LISTS_H

#include "base/simd/floats.h"
#include "base/simd/halves.h"
#include "base/simd/set_bits.h"
#include "base/simd/words.h"

// Adds the lanes whose top bit is set in `chosen` to a list of `count`, and returns its new count.
// Writes a whole vector.
ALWAYS_INLINE size_t append_u32(uint32_t *list, size_t count, vu32 lanes, vi32 chosen) {
#if SIMD_AVX512
    const __mmask16 mask = _mm512_movepi32_mask((__m512i)chosen);
    store_u32(list + count, (vu32)_mm512_mask_compress_epi32((__m512i)lanes, mask, (__m512i)lanes));
    return count + count_bits(mask);
#elif SIMD_AVX2
    const uint64_t mask = (uint32_t)_mm256_movemask_epi8((__m256i)(chosen >> 31));
    const vu32 nibbles = splat_u32((uint32_t)_pext_u64(0x76543210, mask)) >> 4 * lane_numbers_u32();
    store_u32(list + count, (vu32)_mm256_permutevar8x32_epi32((__m256i)lanes, (__m256i)nibbles));
    return count + count_bits(mask) / 4;
#elif SIMD_NEON
    const uint32_t mask = top_bits_i32(chosen);
    const vu32 order = vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(set_bits[mask]))));
    store_u8(list + count, vqtbl1q_u8((vu8)lanes, (vu8)(order * 0x04040404 + 0x03020100)));
    return count + (0x4332322132212110U >> 4 * mask & 15); // Nibble n counts the bits of n.
#else
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES_32; lane++) {
        list[count] = lanes[lane];
        count += chosen[lane] < 0;
    }
    return count;
#endif
}

// Up to 64 chosen bytes of an array.
typedef struct byte_group {
    uint64_t chosen; // Bit i is the byte at offset + i.
    uint32_t offset;
} byte_group;

// Lists the offsets and the values of the chosen bytes, and returns how many. May write 16 more.
ALWAYS_INLINE size_t list_bytes(const uint8_t *bytes, const byte_group *groups, size_t group_count,
                                uint32_t *offsets, uint32_t *values) {
    size_t count = 0;
    for (const byte_group *group = groups; group < groups + group_count; group++) {
        uint64_t chosen = group->chosen;
        const uint32_t first = group->offset;
        size_t at = count;
        count += count_bits(chosen);
#if SIMD_AVX512
        const __m512i numbers =
            (__m512i)(0x0706050403020100U + lane_numbers_u64() * 0x0808080808080808U);
        const __m512i all = (__m512i)load_u8(bytes + first);
        __m512i places = _mm512_mask_compress_epi8(numbers, chosen, numbers);
        do {
            const __m512i next = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(places));
            store_u32(offsets + at, (vu32)next + first);
            store_u32(values + at, (vu32)_mm512_permutexvar_epi8(next, all) & 255);
            places = _mm512_alignr_epi32(places, places, 4);
            at += LANES_32;
        } while (__builtin_expect(at < count, false));
    }
#else
        do {
#pragma GCC unroll 8
            for (int i = 0; i < 8; i++, chosen &= chosen - 1) {
                offsets[at++] = first + (uint32_t)lowest_bit_or_any(chosen);
            }
        } while (chosen);
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        values[i] = bytes[offsets[i]];
    }
#endif
    return count;
}

// Lists `first` plus the number of each set bit, and returns how many. May write 32 more.
ALWAYS_INLINE size_t list_bits(uint16_t *list, uint64_t word, size_t first) {
    const size_t count = count_bits(word);
#if SIMD_AVX512
    const vu16 lanes = (vu16)(0x0003000200010000U + lane_numbers_u64() * 0x0004000400040004U);
    for (size_t half = 0; half < 64; half += LANES_16) {
        const __m512i numbers = (__m512i)(lanes + (uint16_t)(first + half));
        const uint32_t chosen = (uint32_t)(word >> half);
        store_u16(list, (vu16)_mm512_mask_compress_epi16(numbers, chosen, numbers));
        list += count_bits(chosen);
    }
#elif SIMD_AVX2
    __m128i firsts = _mm_set1_epi16((int16_t)first);
#pragma GCC unroll 8
    for (size_t bit = 0; bit < 64; bit += 8, firsts = _mm_add_epi16(firsts, _mm_set1_epi16(8))) {
        const uint8_t byte = (uint8_t)(word >> bit);
        const __m128i numbers =
            _mm_cvtepu8_epi16(_mm_loadl_epi64((const __m128i *)&set_bits[byte]));
        _mm_storeu_si128((__m128i *)list, _mm_add_epi16(numbers, firsts));
        list += count_bits(byte);
    }
#elif SIMD_NEON
        const uint64_t before = counts_before_bytes(word);
#pragma GCC unroll 8
        for (size_t bit = 0; count && bit < 64; bit += 8) {
            const vu16 firsts = splat_u16((uint16_t)first) + (uint16_t)bit;
            store_u16(list + (before >> bit & 255),
                      vaddw_u8(firsts, vcreate_u8(set_bits[word >> bit & 255])));
        }
#else
        while (word) {
#pragma GCC unroll 16
            for (int i = 0; i < 16; i++, word &= word - 1) {
                *list++ = (uint16_t)(first + lowest_bit_or_any(word));
            }
        }
#endif
    return count;
}

#endif
