// Listing runs of bits without a branch that depends on them.
//
// Each pass takes one run from every word and drops the words that have none left, so a vector's
// lanes are all busy however unevenly the runs are spread.
#ifndef KARST_BASE_SIMD_RUNS_H
#define KARST_BASE_SIMD_RUNS_H

#include "base/simd/words.h"

enum { RUN_LIST_ROOM = 4096 + 8, RUN_LENGTH_SHIFT = 18 };

// Up to 4096 words. A run reaches from a bit of `ends` down to the nearest bit of `starts`.
typedef struct run_list {
    _Alignas(64) uint64_t starts[RUN_LIST_ROOM];
    uint64_t ends[RUN_LIST_ROOM];
    uint64_t positions[RUN_LIST_ROOM]; // Of each word's bit 0.
} run_list;

// Adds the words that have runs to a list of `count` words, and returns its new count.
ALWAYS_INLINE size_t append_runs(run_list *list, size_t count, vu64 starts, vu64 ends,
                                 vu64 positions) {
    const uint32_t chosen = nonzero_words(ends);
    store_u64(list->starts + count, compress_words(starts, chosen));
    store_u64(list->ends + count, compress_words(ends, chosen));
    store_u64(list->positions + count, compress_words(positions, chosen));
    return count + count_words(chosen);
}

// Moves the lowest run of each of `count` words to `runs`, as the position of its end plus its
// length less one at RUN_LENGTH_SHIFT. May write 7 more. Returns how many words are left.
ALWAYS_INLINE size_t take_lowest_runs(run_list *list, size_t count, uint32_t *runs) {
    size_t left = 0;
#if SIMD_AVX512
    store_u64(list->ends + count, splat_u64(0));
    for (size_t i = 0; i < count; i += LANES_64) {
        const vu64 starts = load_u64(list->starts + i);
        const vu64 ends = load_u64(list->ends + i);
        const vu64 positions = load_u64(list->positions + i);
        const vu64 above_end = (vu64)_mm512_lzcnt_epi64((__m512i)(ends & -ends));
        const __m512i from_end = _mm512_sllv_epi64((__m512i)starts, (__m512i)above_end);
        const vu64 length = (vu64)_mm512_lzcnt_epi64(from_end);
        const vu64 run = positions | (above_end ^ 63) | length << RUN_LENGTH_SHIFT;
        _mm256_storeu_si256((__m256i *)(runs + i), _mm512_cvtepi64_epi32((__m512i)run));
        left = append_runs(list, left, starts, ends & (ends - 1), positions);
    }
#else
    for (size_t i = 0; i < count; i++) {
        const uint64_t starts = list->starts[i];
        const uint64_t ends = list->ends[i];
        const uint64_t position = list->positions[i];
        const uint32_t end = (uint32_t)__builtin_ctzll(ends);
        const uint32_t length = (uint32_t)__builtin_clzll(starts << (end ^ 63));
        runs[i] = (uint32_t)position | end | length << RUN_LENGTH_SHIFT;
        list->starts[left] = starts;
        list->ends[left] = ends & (ends - 1);
        list->positions[left] = position;
        left += (ends & (ends - 1)) != 0;
    }
#endif
    return left;
}

#endif
