// Vectors as wide as the instruction set being compiled for. C's operators work on them lane by
// lane; what the operators cannot say stands in this folder, the only place with intrinsics.
#ifndef KARST_BASE_SIMD_VECTOR_H
#define KARST_BASE_SIMD_VECTOR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(KARST_KERNEL_avx512)
#define SIMD_AVX512 1
#define VECTOR_BYTES 64
#elif defined(KARST_KERNEL_avx2)
#define SIMD_AVX2 1
#define VECTOR_BYTES 32
#elif defined(__x86_64__)
#define SIMD_SSE2 1
#define VECTOR_BYTES 16
#elif defined(__aarch64__)
#define SIMD_NEON 1
#define VECTOR_BYTES 16
#else
#define VECTOR_BYTES 16
#endif

#ifdef __x86_64__
#include <immintrin.h>
#elif SIMD_NEON
#include <arm_neon.h>
#endif

#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum {
    LANES_8 = VECTOR_BYTES,
    LANES_16 = VECTOR_BYTES / 2,
    LANES_32 = VECTOR_BYTES / 4,
    LANES_64 = VECTOR_BYTES / 8,
};

// Defines the type v<name>, with load_<name> and store_<name> for any alignment, and splat_<name>.
#define DEFINE_VECTOR(name, lane)                                                                  \
    typedef lane v##name __attribute__((vector_size(VECTOR_BYTES)));                               \
    ALWAYS_INLINE v##name load_##name(const void *from) {                                          \
        v##name vector;                                                                            \
        memcpy(&vector, from, sizeof vector);                                                      \
        return vector;                                                                             \
    }                                                                                              \
    ALWAYS_INLINE void store_##name(void *to, v##name vector) {                                    \
        memcpy(to, &vector, sizeof vector);                                                        \
    }                                                                                              \
    ALWAYS_INLINE v##name splat_##name(lane value) {                                               \
        return value - (v##name){0};                                                               \
    }

DEFINE_VECTOR(u8, uint8_t)
DEFINE_VECTOR(i8, int8_t)
DEFINE_VECTOR(u16, uint16_t)
DEFINE_VECTOR(i16, int16_t)
DEFINE_VECTOR(u32, uint32_t)
DEFINE_VECTOR(i32, int32_t)
DEFINE_VECTOR(u64, uint64_t)
DEFINE_VECTOR(f32, float)

// Whether any bit of the vector is set.
ALWAYS_INLINE bool any_bit(vu64 vector) {
#if SIMD_AVX512
    return _mm512_test_epi64_mask((__m512i)vector, (__m512i)vector) != 0;
#elif SIMD_AVX2
    return !_mm256_testz_si256((__m256i)vector, (__m256i)vector);
#elif SIMD_NEON
    return ((vu64)vpmaxq_u32((vu32)vector, (vu32)vector))[0] != 0;
#else
    return (vector[0] | vector[1]) != 0;
#endif
}

#endif
