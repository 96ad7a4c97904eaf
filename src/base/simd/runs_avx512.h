// Part of runs.h. Few bytes of a vector have ends, so eight that do are packed into one word, whose
// runs are then described sixteen at a time.
#ifndef KARST_BASE_SIMD_RUNS_AVX512_H
#define KARST_BASE_SIMD_RUNS_AVX512_H

// Groups of eight bytes with ends, each from one vector. Spare bytes are zero.
typedef struct byte_groups {
    uint64_t ends[LISTED_WORDS];
    uint64_t places[LISTED_WORDS]; // Of each byte in its vector.
    uint32_t firsts[LISTED_WORDS]; // The position of the vector's first bit, as in a listed run.
} byte_groups;

ALWAYS_INLINE __m512i byte_numbers(void) {
    return (__m512i)(0x0706050403020100U + lane_numbers_u64() * 0x0808080808080808U);
}

ALWAYS_INLINE size_t group_bytes(byte_groups *groups, const uint64_t *ends, const uint16_t *vectors,
                                 size_t vector_count) {
    const __m512i nowhere = (__m512i)splat_u8(LANES_8);
    size_t count = 0;
    for (size_t i = 0; i < vector_count; i++) {
        const uint32_t first = vectors[i];
        const __m512i bytes = (__m512i)load_u8(ends + first);
        const __mmask64 used = _mm512_test_epi8_mask(bytes, bytes);
        const __m512i places = _mm512_mask_compress_epi8(nowhere, used, byte_numbers());
        store_u8(groups->ends + count,
                 (vu8)_mm512_permutex2var_epi8(bytes, places, _mm512_setzero_si512()));
        store_u8(groups->places + count, (vu8)places);
        _mm256_storeu_si256((__m256i *)(groups->firsts + count),
                            _mm256_set1_epi32((int)(first * 64 << RUN_POSITION_SHIFT)));
        count += (count_bits(used) + 7) / 8;
    }
    return count;
}

// What a group's runs are described from: its vector of each plane.
typedef struct group_source {
    __m512i places, joined, flags, around[3];
    vu32 first;
} group_source;

// For each bit of a group: its byte's number, and from bit 5 up the bits above it in that byte.
ALWAYS_INLINE __m512i bit_names(void) {
    return (__m512i)(0x0020406080A0C0E0U + lane_numbers_u64() * 0x0101010101010101U);
}

#define OR_BOTH(a, b, c) ((a) | ((b) & (c)))
#define OR_WITHOUT(a, b, c) ((a) | (~(b) & (c)))

// Each run takes the two bytes at its place from each plane, and shifts them down to its end.
ALWAYS_INLINE vu32 windows_at(const group_source *from, vu32 names, vu32 places) {
    const __m512i pairs = (__m512i)(places + 0x41400100);
    const __m512i shifts =
        (__m512i)BITWISE(OR_WITHOUT, splat_u64(0x3030202010100000U), names >> 5, splat_u8(7));
    const __m512i middle = _mm512_permutexvar_epi8(pairs, from->around[1]);
    const __m512i outer = _mm512_permutex2var_epi8(from->around[0], pairs, from->around[2]);
    return (vu32)_mm512_mask_multishift_epi64_epi8(_mm512_multishift_epi64_epi8(shifts, middle),
                                                   0x5555555555555555U, shifts, outer);
}

// Describes sixteen runs, given the names of their ends as the low bytes of `packed`.
ALWAYS_INLINE void describe_runs(run_list to, const group_source *from, bool windows,
                                 __m512i packed) {
    // Each run gets a lane, with a copy of its name and of its place in each byte.
    const vu32 names =
        (vu32)_mm512_permutexvar_epi8((__m512i)(lane_numbers_u32() * 0x01010101), packed);
    const vu32 places = (vu32)_mm512_permutexvar_epi8((__m512i)names, from->places);
    // Its byte of flags lies under the three bytes of `joined` that it ends in. Shifting its end to
    // the top brings its flag to RUN_FLAG, and leaves a leading one for each bit that it is long.
    const __m512i wanted = (__m512i)(places + 0x007F7E40);
    const vu32 near = (vu32)_mm512_permutex2var_epi8(from->joined, wanted, from->flags)
                      << (names >> 29);
    const vu32 lengths = (vu32)_mm512_lzcnt_epi32((__m512i)BITWISE(
        OR_WITHOUT, splat_u32(1U << (31 - RUN_LONG)), near, splat_u32(UINT32_MAX)));
    const vu64 bytes = BITWISE(OR_BOTH, from->first, places, splat_u32(0xFF0000));
    const vu64 positions = BITWISE(OR_WITHOUT, bytes, names, splat_u32(7 << RUN_POSITION_SHIFT));
    store_u32(to.runs, (vu32)BITWISE(OR_BOTH, positions, near, splat_u32(RUN_FLAG)) | lengths);
    if (windows) {
        store_u32(to.windows, windows_at(from, names, places));
    }
}

ALWAYS_INLINE size_t list_runs(run_planes planes, ptrdiff_t step, const uint16_t *vectors,
                               size_t vector_count, run_list list) {
    byte_groups groups;
    const size_t group_count = group_bytes(&groups, planes.ends, vectors, vector_count);
    size_t listed = 0;
    for (size_t i = 0; i < group_count; i++) {
        const size_t word = (groups.firsts[i] >> RUN_POSITION_SHIFT) / 64;
        const uint64_t *around = planes.around + word;
        const group_source from = {.places = (__m512i)splat_u64(groups.places[i]),
                                   .joined = (__m512i)load_u8(planes.joined + word),
                                   .flags = (__m512i)load_u8(planes.flags + word),
                                   .around = {(__m512i)load_u8(around - step),
                                              (__m512i)load_u8(around),
                                              (__m512i)load_u8(around + step)},
                                   .first = splat_u32(groups.firsts[i])};
        const size_t count = count_bits(groups.ends[i]);
        __m512i packed = _mm512_mask_compress_epi8(bit_names(), groups.ends[i], bit_names());
        describe_runs(runs_from(list, listed), &from, step, packed);
        for (size_t done = LANES_32; __builtin_expect(done < count, false); done += LANES_32) {
            packed = _mm512_alignr_epi64(packed, packed, 2);
            describe_runs(runs_from(list, listed + done), &from, step, packed);
        }
        listed += count;
    }
    return listed;
}

#endif
