// Rows of 64 bytes, and the words of 64 bits that say something about each byte.
#ifndef KARST_BASE_SIMD_BYTE_ROWS_H
#define KARST_BASE_SIMD_BYTE_ROWS_H

#include "base/simd/vector.h"

enum { ROW_BYTES = 64, ROW_VECTORS = ROW_BYTES / LANES_8 };

#if SIMD_NEON
// Lane i keeps bit i % 8 if its top bit is set, so that sums of eight lanes are bytes of a mask.
ALWAYS_INLINE vu8 weigh_top_bits(vi8 lanes) {
    return (vu8)(lanes < 0) & (vu8)splat_u64(0x8040201008040201U);
}
#endif

// Bit i is the top bit of lane i, so a comparison becomes a mask.
ALWAYS_INLINE uint64_t top_bits_i8(vi8 lanes) {
#if SIMD_AVX512
    return _mm512_movepi8_mask((__m512i)lanes);
#elif SIMD_AVX2
    return (uint32_t)_mm256_movemask_epi8((__m256i)lanes);
#elif SIMD_SSE2
    return (uint32_t)_mm_movemask_epi8((__m128i)lanes);
#elif SIMD_NEON
    const vu8 weights = weigh_top_bits(lanes);
    return vaddvq_u16((vu16)vzip1q_u8(weights, vextq_u8(weights, weights, 8)));
#else
    // The product moves each byte's top bit to its own place in the highest byte.
    const vu64 halves = ((vu64)lanes & 0x8080808080808080U) * 0x0002040810204081U >> 56;
    return halves[0] | halves[1] << 8;
#endif
}

// The same for a whole row.
ALWAYS_INLINE uint64_t top_bits_of_row(const vi8 row[ROW_VECTORS]) {
#if SIMD_NEON
    const vu8 fours = vpaddq_u8(vpaddq_u8(weigh_top_bits(row[0]), weigh_top_bits(row[1])),
                                vpaddq_u8(weigh_top_bits(row[2]), weigh_top_bits(row[3])));
    return ((vu64)vpaddq_u8(fours, fours))[0];
#else
    uint64_t bits = 0;
#pragma GCC unroll 4
    for (int i = 0; i < ROW_VECTORS; i++) {
        bits |= top_bits_i8(row[i]) << i * LANES_8;
    }
    return bits;
#endif
}

// Bit i: lane i of `a` equals that of `b`.
ALWAYS_INLINE uint64_t equal_bits_u8(vu8 a, vu8 b) {
#if SIMD_AVX512
    return _mm512_cmpeq_epi8_mask((__m512i)a, (__m512i)b);
#else
    return top_bits_i8((vi8)(a == b));
#endif
}

// Bit i: a[i] equals b[i].
ALWAYS_INLINE uint64_t equal_in_rows(const uint8_t *a, const uint8_t *b) {
#if SIMD_AVX512
    return equal_bits_u8(load_u8(a), load_u8(b));
#else
    vi8 equal[ROW_VECTORS];
    for (int i = 0; i < ROW_VECTORS; i++) {
        equal[i] = (vi8)(load_u8(a + i * LANES_8) == load_u8(b + i * LANES_8));
    }
    return top_bits_of_row(equal);
#endif
}

// Bit i: row[i] is not zero.
ALWAYS_INLINE uint64_t nonzero_in_row(const uint8_t *row) {
    static const uint8_t zeros[ROW_BYTES];
    return ~equal_in_rows(row, zeros);
}

// Bit i: row[i] equals row[i - 1]. Bit 0 is clear, and nothing outside the row is read.
ALWAYS_INLINE uint64_t repeats_in_row(const uint8_t *row) {
#if SIMD_AVX512
    const __m512i bytes = (__m512i)load_u8(row);
    const __m512i before = _mm512_alignr_epi8(bytes, _mm512_alignr_epi64(bytes, bytes, 6), 15);
    return _mm512_mask_cmpeq_epi8_mask(~UINT64_C(1), bytes, before);
#elif SIMD_NEON
    const vu8 first = load_u8(row);
    vi8 repeats[ROW_VECTORS] = {(vi8)(first == vextq_u8(first, first, LANES_8 - 1))};
    for (int i = 1; i < ROW_VECTORS; i++) {
        repeats[i] = (vi8)(load_u8(row + i * LANES_8) == load_u8(row + i * LANES_8 - 1));
    }
    return top_bits_of_row(repeats) & ~UINT64_C(1);
#else
    uint64_t repeats = equal_bits_u8(load_u8(row), load_u8(row + 1)) << 1;
    for (int at = LANES_8; at < ROW_BYTES; at += LANES_8) {
        repeats |= equal_bits_u8(load_u8(row + at), load_u8(row + at - 1)) << at;
    }
    return repeats;
#endif
}

enum { CACHE_LINE = 64 };

// Prefetches an address that may lie outside the array, which a pointer may not.
ALWAYS_INLINE void prefetch_beyond(const void *from, size_t bytes) {
    __builtin_prefetch(
        (const void *)((uintptr_t)from + bytes)); // NOLINT(performance-no-int-to-ptr)
}

// The same, but only as far as the second cache.
ALWAYS_INLINE void prefetch_for_later(const void *from, size_t bytes) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    __builtin_prefetch((const void *)((uintptr_t)from + bytes), 0, 2);
}

// Asks for one line of each page of an array. A prefetch holds up later work until its page is
// found, and made all together they wait only once.
ALWAYS_INLINE void prefetch_pages(const void *from, size_t bytes) {
    enum { PAGE = 4096 };
    for (size_t at = 0; at < bytes; at += PAGE) {
        prefetch_beyond(from, at);
    }
}

ALWAYS_INLINE vu8 min_u8(vu8 a, vu8 b) {
#if SIMD_AVX512
    return (vu8)_mm512_min_epu8((__m512i)a, (__m512i)b);
#elif SIMD_AVX2
    return (vu8)_mm256_min_epu8((__m256i)a, (__m256i)b);
#elif SIMD_SSE2
    return (vu8)_mm_min_epu8((__m128i)a, (__m128i)b);
#elif SIMD_NEON
    return vminq_u8(a, b);
#else
    return b ^ ((a ^ b) & (vu8)(a < b));
#endif
}

ALWAYS_INLINE vu8 max_u8(vu8 a, vu8 b) {
#if SIMD_AVX512
    return (vu8)_mm512_max_epu8((__m512i)a, (__m512i)b);
#elif SIMD_AVX2
    return (vu8)_mm256_max_epu8((__m256i)a, (__m256i)b);
#elif SIMD_SSE2
    return (vu8)_mm_max_epu8((__m128i)a, (__m128i)b);
#elif SIMD_NEON
    return vmaxq_u8(a, b);
#else
    return b ^ ((a ^ b) & (vu8)(a > b));
#endif
}

// Without it, look_up_nibbles takes its lanes one at a time.
#if SIMD_AVX512 || SIMD_AVX2 || SIMD_NEON
enum { HAS_BYTE_SHUFFLE = true };
#else
enum { HAS_BYTE_SHUFFLE = false };
#endif

// Each lane becomes table[lane]. Lanes must be below 16.
ALWAYS_INLINE vu8 look_up_nibbles(const uint8_t table[16], vu8 nibbles) {
#if SIMD_AVX512
    const __m128i entries = _mm_loadu_si128((const __m128i *)table);
    return (vu8)_mm512_shuffle_epi8(_mm512_broadcast_i32x4(entries), (__m512i)nibbles);
#elif SIMD_AVX2
    const __m128i entries = _mm_loadu_si128((const __m128i *)table);
    return (vu8)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(entries), (__m256i)nibbles);
#elif SIMD_NEON
    return vqtbl1q_u8(load_u8(table), nibbles);
#else
    for (int lane = 0; lane < LANES_8; lane++) {
        nibbles[lane] = table[nibbles[lane]];
    }
    return nibbles;
#endif
}

#endif
