// Part of runs.h. It lists the bytes that have ends, and then describes all runs of a byte at once,
// so that no branch depends on how many there are.
#ifndef KARST_BASE_SIMD_RUNS_AVX2_H
#define KARST_BASE_SIMD_RUNS_AVX2_H

#include "base/simd/set_bits.h"

// Lists the places in the plane of the bytes that have ends.
ALWAYS_INLINE size_t list_end_bytes(uint32_t *places, const uint64_t *ends, const uint16_t *vectors,
                                    size_t vector_count) {
    size_t count = 0;
    for (size_t i = 0; i < vector_count; i++) {
        const uint32_t used = ~(uint32_t)equal_bits_u8(load_u8(ends + vectors[i]), splat_u8(0));
        const vu32 first = splat_u32(vectors[i] * 8U);
#pragma GCC unroll 4
        for (uint32_t word = 0; word < LANES_64; word++) {
            const uint8_t in_word = (uint8_t)(used >> 8 * word);
            const __m128i numbers = _mm_loadl_epi64((const __m128i *)&set_bits[in_word]);
            store_u32(places + count, (vu32)_mm256_cvtepu8_epi32(numbers) + first + 8 * word);
            count += count_bits(in_word);
        }
    }
    return count;
}

// Four bytes of a plane, in every lane.
ALWAYS_INLINE vu32 bytes_at(const uint64_t *plane, ptrdiff_t place) {
    uint32_t bytes;
    memcpy(&bytes, (const uint8_t *)plane + place, sizeof bytes);
    return splat_u32(bytes);
}

// The two bytes at `place` in `low`, and above them those in `high`.
ALWAYS_INLINE vu32 byte_pairs_at(const uint64_t *low, const uint64_t *high, ptrdiff_t place) {
    return (vu32)_mm256_blend_epi16((__m256i)bytes_at(low, place),
                                    (__m256i)bytes_at(high, place - 2), 0xAA);
}

// Describes the runs that end in one byte, each in a lane.
ALWAYS_INLINE void describe_runs(run_list to, run_planes planes, ptrdiff_t step, uint32_t place,
                                 uint8_t byte) {
    const vu32 ends = (vu32)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&set_bits[byte]));
    // With a run's end at bit 16, its start is the highest one, which a float's exponent gives.
    const vu32 joined = bytes_at(planes.joined, (ptrdiff_t)place - 2) >> ends;
    const vi32 starts = (vi32)((~joined & 0x1FFFF) | 1);
    const vu32 lengths = 127 + RUN_LONG - ((vu32) __builtin_convertvector(starts, vf32) >> 23);
    const vu32 flags = bytes_at(planes.flags, place) >> ends << RUN_FLAG_SHIFT & RUN_FLAG;
    store_u32(to.runs, (splat_u32(place * 8) + ends) << RUN_POSITION_SHIFT | flags | lengths);
    if (step) {
        const vu32 outer = byte_pairs_at(planes.around - step, planes.around + step, place) >> ends;
        const vu32 middle = bytes_at(planes.around, (ptrdiff_t)place - 1) >> ends;
        store_u32(to.windows, (vu32)_mm256_blendv_epi8((__m256i)outer, (__m256i)middle,
                                                       (__m256i)splat_u16(0x8000)));
    }
}

ALWAYS_INLINE size_t list_runs(run_planes planes, ptrdiff_t step, const uint16_t *vectors,
                               size_t vector_count, run_list list) {
    uint32_t places[LISTED_WORDS * 8];
    const size_t byte_count = list_end_bytes(places, planes.ends, vectors, vector_count);
    size_t count = 0;
#pragma GCC unroll 2
    for (size_t i = 0; i < byte_count; i++) {
        const uint8_t byte = ((const uint8_t *)planes.ends)[places[i]];
        describe_runs(runs_from(list, count), planes, step, places[i], byte);
        count += count_bits(byte);
    }
    return count;
}

#endif
