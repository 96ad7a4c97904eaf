// Listing the runs of bits in rows of 64 bits, each with some bits of other words at its end.
#ifndef KARST_BASE_SIMD_RUNS_H
#define KARST_BASE_SIMD_RUNS_H

#include "base/simd/words.h"

// A listed run is 8 bytes. The first four hold the position of its end and, from RUN_LENGTH_SHIFT,
// its length less one. The next three are its window, and bit 0 of the last is its flag.
enum { RUN_LENGTH_SHIFT = 18, RUN_WINDOW_BYTE = 4, RUN_FLAG_BYTE = 7 };

// Callers may keep runs in any type of that size.
typedef uint64_t __attribute__((may_alias)) listed_run;

// The words that describe the runs of one row.
typedef struct run_row {
    uint64_t ends;   // The last bit of each run to be listed.
    uint64_t breaks; // Bit i: no run has both bit i and bit i + 1. Bit 63 is always set.
    uint64_t flags;
    const uint64_t *around; // What windows are read from.
} run_row;

typedef struct run_rows {
    // Of each row's bit 0: multiples of 64 below 1 << RUN_LENGTH_SHIFT. Bits 32 to 55 are free.
    const uint64_t *positions;
    size_t count;
    run_row (*row_at)(const void *context, uint64_t position); // Given any position in a row.
    const void *context;
} run_rows;

// A window is a byte from each of three words that are `step` apart, starting at bit `from` % 64.
// Bits that would lie past bit 63 hold anything.
ALWAYS_INLINE void read_window(uint8_t *window, const uint64_t *middle, ptrdiff_t step,
                               uint64_t from) {
    window[0] = (uint8_t)(middle[-step] >> from % 64);
    window[1] = (uint8_t)(middle[0] >> from % 64);
    window[2] = (uint8_t)(middle[step] >> from % 64);
}

#if SIMD_AVX512

// Sets one byte of each lane to eight bits of `word`, from the bit that this byte of `ends` names.
ALWAYS_INLINE __m512i insert_bits(__m512i runs, int byte, __m512i ends, uint64_t word) {
    return _mm512_mask_multishift_epi64_epi8(runs, 0x0101010101010101U << byte, ends,
                                             (__m512i)splat_u64(word));
}

// Describes eight runs of a row, given their ends as the low bytes of `packed_ends`.
ALWAYS_INLINE vu64 describe_runs(run_row row, uint64_t position, ptrdiff_t step,
                                 __m512i packed_ends) {
    const __m512i own_byte = (__m512i)(lane_numbers_u64() * 0x0101010101010101U);
    const __m512i ends = _mm512_maskz_permutexvar_epi8(0xF1F1F1F1F1F1F1F1U, own_byte, packed_ends);
    // Rotating a run's end to bit 0 puts the rest of it, which has no breaks, at the top.
    const __m512i breaks = _mm512_rorv_epi64((__m512i)splat_u64(row.breaks), ends);
    const __m512i lengths = _mm512_slli_epi64(_mm512_lzcnt_epi64(breaks), RUN_LENGTH_SHIFT);
    __m512i runs = lengths | ends | (__m512i)splat_u64(position);
    runs = insert_bits(runs, RUN_FLAG_BYTE, ends, row.flags);
    if (step) {
        runs = insert_bits(runs, RUN_WINDOW_BYTE, ends, row.around[-step]);
        runs = insert_bits(runs, RUN_WINDOW_BYTE + 1, ends, row.around[0]);
        runs = insert_bits(runs, RUN_WINDOW_BYTE + 2, ends, row.around[step]);
    }
    return (vu64)runs;
}

// Lists the runs of the rows in order, and returns how many. May write 7 more.
// `step` is that of their windows, or 0 if none are wanted.
ALWAYS_INLINE size_t list_runs(run_rows rows, ptrdiff_t step, void *list) {
    const __m512i bit_numbers =
        (__m512i)(0x0706050403020100U + lane_numbers_u64() * 0x0808080808080808U);
    listed_run *runs = list;
    for (const uint64_t *position = rows.positions; position < rows.positions + rows.count;
         position++) {
        const run_row row = rows.row_at(rows.context, *position);
        const size_t count = count_bits(row.ends);
        __m512i ends = _mm512_mask_compress_epi8(bit_numbers, row.ends, bit_numbers);
        store_u64(runs, describe_runs(row, *position, step, ends));
        for (size_t done = LANES_64; __builtin_expect(done < count, false); done += LANES_64) {
            ends = _mm512_alignr_epi64(ends, ends, 1);
            store_u64(runs + done, describe_runs(row, *position, step, ends));
        }
        runs += count;
    }
    return (size_t)(runs - (listed_run *)list);
}

#else

// Few words have more than four bits, so writing four regardless leaves little to mispredict.
ALWAYS_INLINE size_t list_ends(run_rows rows, listed_run *positions) {
    listed_run *end = positions;
    for (const uint64_t *row = rows.positions; row < rows.positions + rows.count; row++) {
        const uint64_t position = *row;
        uint64_t word = rows.row_at(rows.context, position).ends;
        listed_run *next = end;
        end += count_bits(word);
        do {
#pragma GCC unroll 4
            for (int i = 0; i < 4; i++, word &= word - 1) {
                *next++ = position + lowest_bit_or_any(word);
            }
        } while (__builtin_expect(word != 0, false));
    }
    return (size_t)(end - positions);
}

// As above.
ALWAYS_INLINE size_t list_runs(run_rows rows, ptrdiff_t step, void *list) {
    listed_run *runs = list;
    const size_t count = list_ends(rows, runs);
    for (listed_run *run = runs; run < runs + count; run++) {
        const uint64_t end = *run;
        const run_row row = rows.row_at(rows.context, end);
        const uint64_t breaks = row.breaks >> end % 64 | row.breaks << -end % 64;
        *run = end | (uint64_t)__builtin_clzll(breaks) << RUN_LENGTH_SHIFT |
               row.flags >> end % 64 << 8 * RUN_FLAG_BYTE;
        if (step) {
            read_window((uint8_t *)run + RUN_WINDOW_BYTE, row.around, step, end);
        }
    }
    return count;
}

#endif

#endif
