// Arrays of pairs of bytes, as a vector of first halves and a vector of second ones.
#ifndef KARST_BASE_SIMD_BYTE_PAIRS_H
#define KARST_BASE_SIMD_BYTE_PAIRS_H

#include "base/simd/pairs.h"

typedef struct pairs_u8 {
    vu8 first, second;
} pairs_u8;

#define EVERY_OTHER_BYTE(from, i)                                                                  \
    EVERY_OTHER(from, 4 * (i)), EVERY_OTHER(from, 4 * (i) + 1), EVERY_OTHER(from, 4 * (i) + 2),    \
        EVERY_OTHER(from, 4 * (i) + 3)

ALWAYS_INLINE pairs_u8 split_pairs_u8(vu8 a, vu8 b) {
    return (pairs_u8){__builtin_shufflevector(a, b, LANE_LIST(EVERY_OTHER_BYTE, 0)),
                      __builtin_shufflevector(a, b, LANE_LIST(EVERY_OTHER_BYTE, 1))};
}

ALWAYS_INLINE pairs_u8 load_pairs_u8(const void *from) {
    return split_pairs_u8(load_u8(from), load_u8((const char *)from + VECTOR_BYTES));
}

#endif
