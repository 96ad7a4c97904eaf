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

// Describes the runs that end in one byte. Lengths are right up to 24.
ALWAYS_INLINE void describe_runs(listed_run *runs, run_planes planes, ptrdiff_t step,
                                 uint32_t place, uint8_t byte) {
    // Each run gets a lane, in the order that the final unpacking undoes.
    const __m256i order = (__m256i)((vu32){0, 1, 4, 5, 2, 3, 6, 7} | 0x80808000);
    const vu32 ends = (vu32)_mm256_shuffle_epi8((__m256i)splat_u64(set_bits[byte]), order);
    vu32 near = byte_pairs_at(step ? planes.around : planes.flags, planes.flags, place) >> ends
                                                                                               << 8;
    if (step) {
        const vu32 outer = byte_pairs_at(planes.around - step, planes.around + step, place) >> ends;
        near = (vu32)_mm256_blendv_epi8((__m256i)outer, (__m256i)near, (__m256i)splat_u16(0x8000));
    }
    // With a run's end at bit 24, its start is the highest one, which a float's exponent gives.
    const vu32 starts = ~(bytes_at(planes.joined, (ptrdiff_t)place - 3) >> ends) & 0x1FFFFFE;
    const vu32 lengths = 127 + 24 - ((vu32) __builtin_convertvector((vi32)starts, vf32) >> 23);
    const __m256i shapes = (__m256i)(splat_u32(place) * 8 + ends + (lengths << RUN_LENGTH_SHIFT));
    store_u64(runs, (vu64)_mm256_unpacklo_epi32(shapes, (__m256i)near));
    store_u64(runs + LANES_64, (vu64)_mm256_unpackhi_epi32(shapes, (__m256i)near));
}

// A longer run fills the two bytes before the one that it ends in.
ALWAYS_INLINE bool may_be_long(const uint64_t *joined, uint32_t place) {
    uint16_t before;
    memcpy(&before, (const uint8_t *)joined + place - 2, sizeof before);
    return before == UINT16_MAX;
}

ALWAYS_INLINE size_t list_runs(run_planes planes, ptrdiff_t step, const uint16_t *vectors,
                               size_t vector_count, void *list) {
    uint32_t places[LISTED_WORDS * 8];
    const size_t byte_count = list_end_bytes(places, planes.ends, vectors, vector_count);
    listed_run *runs = list;
#pragma GCC unroll 2
    for (size_t i = 0; i < byte_count; i++) {
        const uint32_t place = places[i];
        const uint8_t byte = ((const uint8_t *)planes.ends)[place];
        describe_runs(runs, planes, step, place, byte);
        // Only the first run of a byte can have started before it.
        if (__builtin_expect(may_be_long(planes.joined, place), false)) {
            *runs = *runs >> 32 << 32 | measure_run(planes.joined, *runs & POSITION_MASK);
        }
        runs += count_bits(byte);
    }
    return (size_t)(runs - (listed_run *)list);
}

#endif
