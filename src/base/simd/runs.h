// Listing the runs of bits in a plane of words, each with some bits of other planes at its end.
#ifndef KARST_BASE_SIMD_RUNS_H
#define KARST_BASE_SIMD_RUNS_H

#include "base/simd/byte_rows.h"
#include "base/simd/words.h"

// A listed run is 8 bytes. The first four hold the position of its end, in bits from the start of
// the plane, and from RUN_LENGTH_SHIFT its length less one. The next three are its window, and bit
// 0 of the last is its flag.
enum { RUN_LENGTH_SHIFT = 20, RUN_WINDOW_BYTE = 4, RUN_FLAG_BYTE = 7 };
enum { POSITION_MASK = (1 << RUN_LENGTH_SHIFT) - 1 };

// Callers may keep runs in any type of that size.
typedef uint64_t __attribute__((may_alias)) listed_run;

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
ALWAYS_INLINE void read_window(uint8_t *window, const uint64_t *middle, ptrdiff_t step,
                               uint64_t from) {
    window[0] = (uint8_t)(middle[-step] >> from % 64);
    window[1] = (uint8_t)(middle[0] >> from % 64);
    window[2] = (uint8_t)(middle[step] >> from % 64);
}

// The first four bytes of a listed run.
ALWAYS_INLINE uint64_t measure_run(const uint64_t *joined, uint64_t position) {
    const uint64_t starts = ~(joined[position / 64] << (63 - position % 64));
    return position | (uint64_t)__builtin_clzll(starts) << RUN_LENGTH_SHIFT;
}

// Lists in order the runs in the vectors that start at the given words, and returns how many. May
// write 16 more. `step` is that of their windows, or 0 if none are wanted.
ALWAYS_INLINE size_t list_runs(run_planes planes, ptrdiff_t step, const uint16_t *vectors,
                               size_t vector_count, void *list);

#if SIMD_AVX512
#include "base/simd/runs_avx512.h"
#elif SIMD_AVX2
#include "base/simd/runs_avx2.h"
#else

// Few words have more than four bits, so writing four regardless leaves little to mispredict.
ALWAYS_INLINE listed_run *list_ends(listed_run *list, uint64_t word, uint64_t first) {
    listed_run *end = list + count_bits(word);
    do {
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++, word &= word - 1) {
            *list++ = first + lowest_bit_or_any(word);
        }
    } while (__builtin_expect(word != 0, false));
    return end;
}

ALWAYS_INLINE size_t list_runs(run_planes planes, ptrdiff_t step, const uint16_t *vectors,
                               size_t vector_count, void *list) {
    uint16_t used[LISTED_WORDS];
    size_t used_count = 0;
    for (size_t i = 0; i < vector_count; i++) {
        for (int lane = 0; lane < LANES_64; lane++) {
            used[used_count] = (uint16_t)(vectors[i] + lane);
            used_count += planes.ends[vectors[i] + lane] != 0;
        }
    }
    listed_run *end = list;
    for (size_t i = 0; i < used_count; i++) {
        end = list_ends(end, planes.ends[used[i]], used[i] * UINT64_C(64));
    }
    for (listed_run *run = list; run < end; run++) {
        const uint64_t position = *run;
        *run = measure_run(planes.joined, position) |
               planes.flags[position / 64] >> position % 64 << 8 * RUN_FLAG_BYTE;
        if (step) {
            read_window((uint8_t *)run + RUN_WINDOW_BYTE, planes.around + position / 64, step,
                        position);
        }
    }
    return (size_t)(end - (listed_run *)list);
}

#endif

#endif
