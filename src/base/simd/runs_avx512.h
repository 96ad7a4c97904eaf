// Part of runs.h. Few bytes of a vector have ends, so eight that do are packed into one word, whose
// runs are then described sixteen at a time.
#ifndef KARST_BASE_SIMD_RUNS_AVX512_H
#define KARST_BASE_SIMD_RUNS_AVX512_H

// Groups of eight bytes with ends, each from one vector. Spare bytes are zero.
typedef struct byte_groups {
    uint64_t ends[LISTED_WORDS];
    uint64_t places[LISTED_WORDS]; // Of each byte in its vector.
    uint32_t firsts[LISTED_WORDS]; // The vector's first byte in the plane.
} byte_groups;

ALWAYS_INLINE __m512i byte_numbers(void) {
    return (__m512i)(0x0706050403020100U + lane_numbers_u64() * 0x0808080808080808U);
}

ALWAYS_INLINE size_t group_bytes(byte_groups *groups, const uint64_t *ends, const uint16_t *vectors,
                                 size_t vector_count) {
    const __m512i nowhere = (__m512i)splat_u8(LANES_8);
    size_t count = 0;
    for (size_t i = 0; i < vector_count; i++) {
        const int first = vectors[i];
        const __m512i bytes = (__m512i)load_u8(ends + first);
        const __mmask64 used = _mm512_test_epi8_mask(bytes, bytes);
        const __m512i places = _mm512_mask_compress_epi8(nowhere, used, byte_numbers());
        store_u8(groups->ends + count,
                 (vu8)_mm512_permutex2var_epi8(bytes, places, _mm512_setzero_si512()));
        store_u8(groups->places + count, (vu8)places);
        _mm256_storeu_si256((__m256i *)(groups->firsts + count), _mm256_set1_epi32(first * 8));
        count += (count_bits(used) + 7) / 8;
    }
    return count;
}

// What a group's runs are described from: its vector of each plane.
typedef struct group_source {
    __m512i places, breaks, flags, around[3];
    vu32 first;
} group_source;

// Rotating a run's end to bit 0 puts the rest of it, which has no breaks, at the top.
ALWAYS_INLINE vu64 with_lengths(__m512i runs, __m512i breaks) {
    const __m512i rows = _mm512_permutexvar_epi64(_mm512_srli_epi64(runs, 6), breaks);
    return (vu64)(runs | _mm512_lzcnt_epi64(_mm512_rorv_epi64(rows, runs)) << RUN_LENGTH_SHIFT);
}

// Describes sixteen runs, given the numbers of their ends in the group as the low bytes of
// `packed`.
ALWAYS_INLINE void describe_runs(listed_run *runs, const group_source *from, bool windows,
                                 __m512i packed) {
    // Each run gets four bytes, in the order that the final unpacking undoes.
    const vu32 order = {0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15};
    const vu32 ends = (vu32)_mm512_permutexvar_epi8((__m512i)(order * 0x01010101), packed);
    const vu32 place =
        (vu32)_mm512_multishift_epi64_epi8((__m512i)(ends & 0x38383838), from->places);
    // It takes the two bytes at its place from two planes at a time, and shifts each pair down.
    const __m512i pairs = (__m512i)(place + 0x41400100);
    const __m512i shifts = (__m512i)((vu64)(ends & 0x07070707) | 0x3030202010100000U);
    const __m512i odd =
        _mm512_permutex2var_epi8(windows ? from->around[1] : from->flags, pairs, from->flags);
    __m512i near = _mm512_multishift_epi64_epi8(shifts, odd);
    if (windows) {
        const __m512i even = _mm512_permutex2var_epi8(from->around[0], pairs, from->around[2]);
        near = _mm512_mask_multishift_epi64_epi8(near, 0x5555555555555555U, shifts, even);
    }
    const __m512i positions = (__m512i)(((place >> 24) + from->first) << 3 | (ends & 7));
    store_u64(runs, with_lengths(_mm512_unpacklo_epi32(positions, near), from->breaks));
    store_u64(runs + LANES_64, with_lengths(_mm512_unpackhi_epi32(positions, near), from->breaks));
}

ALWAYS_INLINE __m512i vector_at(const uint64_t *plane, size_t byte) {
    return (__m512i)load_u8((const uint8_t *)plane + byte);
}

ALWAYS_INLINE size_t list_runs(run_planes planes, ptrdiff_t step, const uint16_t *vectors,
                               size_t vector_count, void *list) {
    byte_groups groups;
    const size_t group_count = group_bytes(&groups, planes.ends, vectors, vector_count);
    listed_run *runs = list;
    for (size_t i = 0; i < group_count; i++) {
        const uint32_t first = groups.firsts[i];
        const group_source from = {
            .places = (__m512i)splat_u64(groups.places[i]),
            .breaks = (__m512i) ~((vu64)vector_at(planes.joined, first) >> 1),
            .flags = vector_at(planes.flags, first),
            .around = {vector_at(planes.around - step, first), vector_at(planes.around, first),
                       vector_at(planes.around + step, first)},
            .first = splat_u32(first)};
        const size_t count = count_bits(groups.ends[i]);
        __m512i packed = _mm512_mask_compress_epi8(byte_numbers(), groups.ends[i], byte_numbers());
        describe_runs(runs, &from, step, packed);
        for (size_t done = LANES_32; __builtin_expect(done < count, false); done += LANES_32) {
            packed = _mm512_alignr_epi64(packed, packed, 2);
            describe_runs(runs + done, &from, step, packed);
        }
        runs += count;
    }
    return (size_t)(runs - (listed_run *)list);
}

#endif
