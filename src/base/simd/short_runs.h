// Runs of 32 or 64 bytes, which a vector may be wider than.
#ifndef KARST_BASE_SIMD_SHORT_RUNS_H
#define KARST_BASE_SIMD_SHORT_RUNS_H

#include "base/simd/vector.h"

// Reads a vector from a run of `size` bytes. Any lanes past its end are 0.
ALWAYS_INLINE vu8 load_from_run(const void *from, size_t size) {
#if SIMD_AVX512
    if (size < VECTOR_BYTES) {
        return (vu8)_mm512_zextsi256_si512(_mm256_loadu_si256(from));
    }
#endif
    (void)size;
    return load_u8(from);
}

ALWAYS_INLINE void store_in_run(void *to, vu8 bytes, size_t size) {
#if SIMD_AVX512
    if (size < VECTOR_BYTES) {
        _mm256_storeu_si256(to, _mm512_castsi512_si256((__m512i)bytes));
        return;
    }
#endif
    (void)size;
    store_u8(to, bytes);
}

#endif
