// Choosing a kernel at run time.
//
// A file named *.simd.c is compiled once for each instruction set, and defines its entry points as
// KERNEL(name). A header declares them with DECLARE_KERNEL; callers use PICK_KERNEL(name, simd).
#ifndef KARST_BASE_DISPATCH_H
#define KARST_BASE_DISPATCH_H

#include "karst/base.h"

// Refuses a value that is no instruction set.
karst_result karst_simd_check(karst_simd simd, karst_error *error);

#if defined(KARST_KERNEL_avx512)
#define KERNEL(name) karst_##name##_avx512
#elif defined(KARST_KERNEL_avx2)
#define KERNEL(name) karst_##name##_avx2
#else
#define KERNEL(name) karst_##name##_baseline
#endif

#define DECLARE_KERNEL(result, name, ...)                                                          \
    result karst_##name##_baseline(__VA_ARGS__);                                                   \
    result karst_##name##_avx2(__VA_ARGS__);                                                       \
    result karst_##name##_avx512(__VA_ARGS__)

#ifdef __x86_64__
#define PICK_KERNEL(name, simd)                                                                    \
    (karst_simd_resolve(simd) == KARST_SIMD_AVX512 ? karst_##name##_avx512                         \
     : karst_simd_resolve(simd) == KARST_SIMD_AVX2 ? karst_##name##_avx2                           \
                                                   : karst_##name##_baseline)
#else
#define PICK_KERNEL(name, simd) ((void)(simd), karst_##name##_baseline)
#endif

#endif
