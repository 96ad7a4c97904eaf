// Listing the runs of bits in a plane of words, each with some bits of other planes at its end.
#ifndef KARST_BASE_SIMD_RUNS_H
#define KARST_BASE_SIMD_RUNS_H

#include "base/simd/byte_rows.h"
#include "base/simd/floats.h"
#include "base/simd/words.h"

// A listed run is 32 bits: its length less one, its flag, and the position of its end, in bits from
// the start of the plane. A length that has the bit RUN_LONG may be too low.
enum { RUN_LENGTH_MASK = 63, RUN_LONG = 16, RUN_FLAG_SHIFT = 7, RUN_POSITION_SHIFT = 13 };
enum { RUN_FLAG = 1 << RUN_FLAG_SHIFT };

typedef struct run_list {
    uint32_t *runs, *windows;
} run_list;

ALWAYS_INLINE run_list runs_from(run_list list, size_t first) {
    return (run_list){list.runs + first, list.windows + first};
}

// The most that is listed at once.
enum { LISTED_WORDS = 512, LISTED_VECTORS = LISTED_WORDS / LANES_64 };

// A few bytes before and after each of these may be read.
typedef struct run_planes {
    const uint64_t *ends;   // The last bit of each run to be listed.
    const uint64_t *joined; // The bit is of the same run as the one before. Bit 0 never is.
    const uint64_t *flags;
    const uint64_t *around; // What windows are read from.
} run_planes;

// A window is three bits from each of three words that are `step` apart, starting at bit
// `from` % 64. Each three are the lowest of a byte. Bits that would lie past bit 63 hold anything.
ALWAYS_INLINE void read_window(uint32_t *window, const uint64_t *middle, ptrdiff_t step,
                               uint64_t from) {
    uint8_t *lines = (uint8_t *)window;
    lines[0] = (uint8_t)(middle[-step] >> from % 64);
    lines[1] = (uint8_t)(middle[0] >> from % 64);
    lines[2] = (uint8_t)(middle[step] >> from % 64);
}

// The length, less one, of the run that ends at a position.
ALWAYS_INLINE uint32_t measure_run(const uint64_t *joined, uint32_t position) {
    return (uint32_t)__builtin_clzll(~(joined[position / 64] << (63 - position % 64)));
}

// Lists in order the runs in the vectors that start at the given words, which are multiples of
// LANES_64, and returns how many. May write 16 more. `step` is that of their windows, or 0 if none
// are wanted.
ALWAYS_INLINE size_t list_runs(run_planes planes, ptrdiff_t step, const uint16_t *vectors,
                               size_t vector_count, run_list list);

#if SIMD_AVX512
#include "base/simd/runs_avx512.h"
#elif SIMD_AVX2
#include "base/simd/runs_avx2.h"
#else

// Few words have more than four bits, so writing four regardless leaves little to mispredict.
ALWAYS_INLINE uint32_t *list_ends(uint32_t *list, uint64_t word, uint32_t first) {
    uint32_t *end = list + count_bits(word);
    do {
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++, word &= word - 1) {
            *list++ = first + (uint32_t)lowest_bit_or_any(word);
        }
    } while (__builtin_expect(word != 0, false));
    return end;
}

ALWAYS_INLINE size_t list_runs(run_planes planes, ptrdiff_t step, const uint16_t *vectors,
                               size_t vector_count, run_list list) {
    uint16_t used[LISTED_WORDS];
    size_t used_count = 0;
    for (size_t i = 0; i < vector_count; i++) {
        for (int lane = 0; lane < LANES_64; lane++) {
            used[used_count] = (uint16_t)(vectors[i] + lane);
            used_count += planes.ends[vectors[i] + lane] != 0;
        }
    }
    uint32_t *end = list.runs;
    for (size_t i = 0; i < used_count; i++) {
        end = list_ends(end, planes.ends[used[i]], used[i] * 64U);
    }
    const size_t count = (size_t)(end - list.runs);
    for (size_t i = 0; i < count; i++) {
        const uint32_t position = list.runs[i];
        const uint32_t flag = planes.flags[position / 64] >> position % 64 & 1;
        list.runs[i] = position << RUN_POSITION_SHIFT | flag << RUN_FLAG_SHIFT |
                       measure_run(planes.joined, position);
        if (step) {
            read_window(list.windows + i, planes.around + position / 64, step, position);
        }
    }
    return count;
}

#endif

#endif
