// Vectors of 32-bit lanes: arithmetic that has no operator, lists, and records of six lanes.
#ifndef KARST_BASE_SIMD_LANES_H
#define KARST_BASE_SIMD_LANES_H

#include "base/simd/floats.h"
#include "base/simd/pairs.h"
#include "base/simd/words.h"

// Each lane of `condition` is a comparison's result.
ALWAYS_INLINE vi32 select_i32(vi32 condition, vi32 yes, vi32 no) {
    return (condition & yes) | (~condition & no);
}

ALWAYS_INLINE vf32 sqrt_f32(vf32 value) {
#if SIMD_AVX512
    return _mm512_sqrt_ps(value);
#elif SIMD_AVX2
    return _mm256_sqrt_ps(value);
#elif SIMD_SSE2
    return _mm_sqrt_ps(value);
#else
    for (int lane = 0; lane < LANES_32; lane++) {
        value[lane] = __builtin_sqrtf(value[lane]);
    }
    return value;
#endif
}

// Divides lanes that are not negative, given 1 over the divisor. Adding a half keeps the product
// further from a whole number than rounding can move it.
ALWAYS_INLINE vi32 quotient_i32(vi32 dividend, double reciprocal) {
    typedef double doubles __attribute__((vector_size(2 * VECTOR_BYTES)));
    return __builtin_convertvector((__builtin_convertvector(dividend, doubles) + 0.5) * reciprocal,
                                   vi32);
}

// Each lane takes one of LANES_32 bytes.
ALWAYS_INLINE vu32 load_widened_u32(const uint8_t *bytes) {
#if SIMD_AVX512
    return (vu32)_mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)bytes));
#elif SIMD_AVX2
    return (vu32)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)bytes));
#else
    return (vu32){bytes[0], bytes[1], bytes[2], bytes[3]};
#endif
}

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
#else
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES_32; lane++) {
        list[count] = lanes[lane];
        count += chosen[lane] < 0;
    }
    return count;
#endif
}

// Lists `first` plus the number of each set bit, and returns how many. May write 16 more.
ALWAYS_INLINE size_t list_bits(uint32_t *list, uint64_t word, uint32_t first) {
    const size_t count = count_bits(word);
#if SIMD_AVX512
    const __m512i bit_numbers =
        (__m512i)(0x0706050403020100U + lane_numbers_u64() * 0x0808080808080808U);
    __m512i bits = _mm512_mask_compress_epi8(bit_numbers, word, bit_numbers);
    size_t done = 0;
    do {
        store_u32(list + done, (vu32)_mm512_cvtepu8_epi32(_mm512_castsi512_si128(bits)) + first);
        bits = _mm512_alignr_epi32(bits, bits, 4);
        done += LANES_32;
    } while (__builtin_expect(done < count, false));
#else
    do {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++, word &= word - 1) {
            *list++ = first + (uint32_t)lowest_bit_or_any(word);
        }
    } while (word);
#endif
    return count;
}

// Sixteen lanes, in as many vectors as that takes.
enum { SIXTEEN_VECTORS = 16 / LANES_32 };

// to[i] becomes lane order[i] of the table, for each i below `count`; up to 16 may be written.
ALWAYS_INLINE void permute_sixteen(uint32_t *to, const vu32 table[SIXTEEN_VECTORS],
                                   const uint8_t order[16], size_t count) {
#if SIMD_AVX512
    (void)count;
    store_u32(to,
              (vu32)_mm512_permutexvar_epi32((__m512i)load_widened_u32(order), (__m512i)table[0]));
#elif SIMD_AVX2
    (void)count;
#pragma GCC unroll 2
    for (int at = 0; at < 16; at += LANES_32) {
        const vu32 lanes = load_widened_u32(order + at);
        const __m256 low = _mm256_permutevar8x32_ps((__m256)table[0], (__m256i)lanes);
        const __m256 high = _mm256_permutevar8x32_ps((__m256)table[1], (__m256i)lanes);
        store_f32(to + at, _mm256_blendv_ps(low, high, (__m256)(lanes << 28)));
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
