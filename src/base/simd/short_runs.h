// Runs of no more than 64 bytes. Nothing past `count` of them changes, or counts. Both arrays go on
// for at least `room` bytes, which may be read and written back, since AVX2 cannot mask bytes.
#ifndef KARST_BASE_SIMD_SHORT_RUNS_H
#define KARST_BASE_SIMD_SHORT_RUNS_H

#include "base/simd/byte_rows.h"

#if SIMD_AVX512

ALWAYS_INLINE __m512i load_run(const void *from, size_t count) {
    return _mm512_maskz_loadu_epi8(_bzhi_u64(UINT64_MAX, (unsigned)count), from);
}

ALWAYS_INLINE void store_run(void *to, __m512i bytes, size_t count) {
    _mm512_mask_storeu_epi8(to, _bzhi_u64(UINT64_MAX, (unsigned)count), bytes);
}

#else

ALWAYS_INLINE bool fits_vector(size_t count, size_t room) {
    return count <= LANES_8 && room >= LANES_8;
}

// All ones in the first `count` lanes.
ALWAYS_INLINE vu8 first_bytes(size_t count) {
    static const uint64_t edge[8] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    return load_u8((const char *)edge + sizeof edge / 2 - count);
}

#endif

ALWAYS_INLINE void copy_run(void *to, const void *from, size_t count, size_t room) {
#if SIMD_AVX512
    (void)room;
    store_run(to, load_run(from, count), count);
#else
    if (fits_vector(count, room)) {
        const vu8 old = load_u8(to);
        store_u8(to, old ^ ((old ^ load_u8(from)) & first_bytes(count)));
    } else {
        memcpy(to, from, count);
    }
#endif
}

ALWAYS_INLINE bool runs_differ(const void *a, const void *b, size_t count, size_t room) {
#if SIMD_AVX512
    (void)room;
    return _mm512_cmpneq_epi8_mask(load_run(a, count), load_run(b, count)) != 0;
#else
    return fits_vector(count, room)
               ? any_bit((vu64)((load_u8(a) ^ load_u8(b)) & first_bytes(count)))
               : memcmp(a, b, count) != 0;
#endif
}

// Whether any byte of `a` is greater than that of `b`.
ALWAYS_INLINE bool run_exceeds(const uint8_t *a, const uint8_t *b, size_t count, size_t room) {
#if SIMD_AVX512
    (void)room;
    return _mm512_cmpgt_epu8_mask(load_run(a, count), load_run(b, count)) != 0;
#else
    if (fits_vector(count, room)) {
        return any_bit((vu64)(max_u8(load_u8(a) & first_bytes(count), load_u8(b)) ^ load_u8(b)));
    }
    uint8_t exceeds = 0;
    for (size_t i = 0; i < count; i++) {
        exceeds |= a[i] > b[i];
    }
    return exceeds;
#endif
}

ALWAYS_INLINE void raise_bytes(uint8_t *restrict to, const uint8_t *restrict floor, size_t count) {
#pragma GCC unroll 1
    for (size_t i = 0; i < count; i++) {
        to[i] = floor[i] > to[i] ? floor[i] : to[i];
    }
}

// Makes each byte at least that of `floor`.
ALWAYS_INLINE void raise_run(uint8_t *restrict to, const uint8_t *restrict floor, size_t count,
                             size_t room) {
#if SIMD_AVX512
    (void)room;
    store_run(to, _mm512_max_epu8(load_run(to, count), load_run(floor, count)), count);
#else
    if (fits_vector(count, room)) {
        store_u8(to, max_u8(load_u8(to), load_u8(floor) & first_bytes(count)));
        return;
    }
    // Raising twice does no harm, so the last whole piece may overlap the one before.
    enum { PIECE = 8 };
    if (count < PIECE) {
        raise_bytes(to, floor, count);
        return;
    }
    uint8_t last[PIECE];
    memcpy(last, to + count - PIECE, PIECE);
    raise_bytes(last, floor + count - PIECE, PIECE);
    for (size_t i = 0; i + PIECE < count; i += PIECE) {
        raise_bytes(to + i, floor + i, PIECE);
    }
    memcpy(to + count - PIECE, last, PIECE);
#endif
}

#endif
