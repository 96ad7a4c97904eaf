// Arrays of pairs of 32-bit numbers, as a vector of first halves and a vector of second ones.
#ifndef KARST_BASE_SIMD_PAIRS_H
#define KARST_BASE_SIMD_PAIRS_H

#include "base/simd/vector.h"

// A vector's worth of lane numbers, made by a macro that gives two at a time.
#if VECTOR_BYTES == 64
#define LANE_LIST(two, n)                                                                          \
    two(n, 0), two(n, 1), two(n, 2), two(n, 3), two(n, 4), two(n, 5), two(n, 6), two(n, 7)
#elif VECTOR_BYTES == 32
#define LANE_LIST(two, n) two(n, 0), two(n, 1), two(n, 2), two(n, 3)
#else
#define LANE_LIST(two, n) two(n, 0), two(n, 1)
#endif
#define EVERY_OTHER(from, i) (from) + 4 * (i), (from) + 4 * (i) + 2
#define ONE_OF_EACH(from, i) (from) + (i), (from) + (i) + LANES_32

typedef struct pairs_u32 {
    vu32 first, second;
} pairs_u32;

// The low halves of the words of `a`, and then of `b`.
ALWAYS_INLINE vu32 narrow_words(vu64 a, vu64 b) {
    return __builtin_shufflevector((vu32)a, (vu32)b, LANE_LIST(EVERY_OTHER, 0));
}

ALWAYS_INLINE pairs_u32 load_pairs_u32(const void *from) {
    const vu32 a = load_u32(from);
    const vu32 b = load_u32((const char *)from + VECTOR_BYTES);
    return (pairs_u32){narrow_words((vu64)a, (vu64)b),
                       __builtin_shufflevector(a, b, LANE_LIST(EVERY_OTHER, 1))};
}

ALWAYS_INLINE void store_pairs_u32(void *to, vu32 first, vu32 second) {
    store_u32(to, __builtin_shufflevector(first, second, LANE_LIST(ONE_OF_EACH, 0)));
    store_u32((char *)to + VECTOR_BYTES,
              __builtin_shufflevector(first, second, LANE_LIST(ONE_OF_EACH, LANES_32 / 2)));
}

#endif
