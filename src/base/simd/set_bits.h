// Finding all the set bits of a byte at once.
#ifndef KARST_BASE_SIMD_SET_BITS_H
#define KARST_BASE_SIMD_SET_BITS_H

#include "base/simd/vector.h"

#if SIMD_AVX2 || SIMD_NEON

// For each byte, the numbers of its set bits in order, a byte each.
#define BIT_AT(n, bit)                                                                             \
    ((uint64_t)((n) >> (bit)&1) * (bit) << 8 * __builtin_popcount((n) % (1 << (bit))))
#define BITS_1(n)                                                                                  \
    (BIT_AT(n, 1) | BIT_AT(n, 2) | BIT_AT(n, 3) | BIT_AT(n, 4) | BIT_AT(n, 5) | BIT_AT(n, 6) |     \
     BIT_AT(n, 7))
#define BITS_4(n) BITS_1(n), BITS_1((n) + 1), BITS_1((n) + 2), BITS_1((n) + 3)
#define BITS_16(n) BITS_4(n), BITS_4((n) + 4), BITS_4((n) + 8), BITS_4((n) + 12)
#define BITS_64(n) BITS_16(n), BITS_16((n) + 16), BITS_16((n) + 32), BITS_16((n) + 48)
static const uint64_t set_bits[256] = {BITS_64(0), BITS_64(64), BITS_64(128), BITS_64(192)};

#endif

#if SIMD_NEON

// Byte i is how many bits are set in the bytes before byte i, which the product adds up.
ALWAYS_INLINE uint64_t counts_before_bytes(uint64_t word) {
    return vget_lane_u64((uint64x1_t)vcnt_u8(vcreate_u8(word)), 0) * 0x0101010101010100U;
}

#endif

#endif
