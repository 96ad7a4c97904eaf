// Vectors as groups of four 32-bit lanes or two 64-bit ones, within which shuffles are cheapest.
#ifndef KARST_BASE_SIMD_QUADS_H
#define KARST_BASE_SIMD_QUADS_H

#include "base/simd/words.h"

enum { QUADS = LANES_32 / 4 };

DEFINE_VECTOR(i64, int64_t)
DEFINE_VECTOR(f64, double)

#if VECTOR_BYTES == 64
#define FOR_QUADS(f, ...) f(0, __VA_ARGS__), f(1, __VA_ARGS__), f(2, __VA_ARGS__), f(3, __VA_ARGS__)
#elif VECTOR_BYTES == 32
#define FOR_QUADS(f, ...) f(0, __VA_ARGS__), f(1, __VA_ARGS__)
#else
#define FOR_QUADS(f, ...) f(0, __VA_ARGS__)
#endif

#define QUAD_LANE(quad, i) (4 * (quad) + (i) % 4 + (i) / 4 * LANES_32)
#define QUAD_LANES(quad, i, j, k, l)                                                               \
    QUAD_LANE(quad, i), QUAD_LANE(quad, j), QUAD_LANE(quad, k), QUAD_LANE(quad, l)
#define SAME_LANES(quad, ...) __VA_ARGS__

// Makes each quad from four lanes of the same quad of `a`, numbered 0 to 3, and of `b`, 4 to 7.
#define SHUFFLE_QUADS(a, b, ...) __builtin_shufflevector(a, b, FOR_QUADS(QUAD_LANES, __VA_ARGS__))

// The lanes of a vector whose quads are all alike.
#define EACH_QUAD(...) FOR_QUADS(SAME_LANES, __VA_ARGS__)

// Each quad takes the low halves of its two words in `a`, and then of those in `b`. As floats, this
// is one quick instruction.
ALWAYS_INLINE vu32 low_halves(vu64 a, vu64 b) {
    return (vu32)SHUFFLE_QUADS((vf32)a, (vf32)b, 0, 2, 4, 6);
}

// `quad` should be a constant.
ALWAYS_INLINE void store_quad(uint32_t *to, vu32 lanes, int quad) {
    typedef uint32_t four __attribute__((vector_size(16)));
    const four chosen = {lanes[4 * quad], lanes[4 * quad + 1], lanes[4 * quad + 2],
                         lanes[4 * quad + 3]};
    memcpy(to, &chosen, sizeof chosen);
}

// Lanes must be below 2^63 in magnitude.
ALWAYS_INLINE vf64 floor_f64(vf64 value) {
#if SIMD_AVX512
    return _mm512_floor_pd(value);
#elif SIMD_AVX2
    return _mm256_floor_pd(value);
#elif SIMD_NEON
    return vrndmq_f64(value);
#else
    const vf64 toward_zero = __builtin_convertvector(__builtin_convertvector(value, vi64), vf64);
    return toward_zero - (vf64)((vi64)(value < toward_zero) & (vi64)splat_f64(1));
#endif
}

// Rounds toward zero. Lanes must be below 2^63 in magnitude.
ALWAYS_INLINE vu64 truncate_f64(vf64 value) {
#if SIMD_AVX2
    // There is an instruction only for 32 bits, which gives INT32_MIN for whatever does not fit.
    const __m128i small = _mm256_cvttpd_epi32(value);
    if (__builtin_expect(!_mm_movemask_epi8(_mm_cmpeq_epi32(small, _mm_set1_epi32(INT32_MIN))),
                         true)) {
        return (vu64)_mm256_cvtepi32_epi64(small);
    }
#endif
    return (vu64) __builtin_convertvector(value, vi64);
}

#endif
