#include "base/dispatch.h"

#include "base/result.h"

// These lists match the compiler flags in cmake/Kernels.cmake. LZCNT comes with BMI2 on every
// processor, and clang has no name to test it by.
static karst_simd best_supported(void) {
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt")) {
        return KARST_SIMD_BASELINE;
    }
    if (!__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512dq") ||
        !__builtin_cpu_supports("avx512vl") || !__builtin_cpu_supports("avx512cd") ||
        !__builtin_cpu_supports("avx512vbmi") || !__builtin_cpu_supports("avx512vbmi2") ||
        !__builtin_cpu_supports("avx512vpopcntdq") || !__builtin_cpu_supports("avx512bitalg") ||
        !__builtin_cpu_supports("gfni")) {
        return KARST_SIMD_AVX2;
    }
    return KARST_SIMD_AVX512;
#else
    return KARST_SIMD_BASELINE;
#endif
}

karst_simd karst_simd_resolve(karst_simd cap) {
    const karst_simd best = best_supported();
    return cap > KARST_SIMD_BEST && cap < best ? cap : best;
}

const char *karst_simd_name(karst_simd simd) {
    static const char *const names[] = {"best", "baseline", "avx2", "avx512"};
    return simd >= KARST_SIMD_BEST && simd <= KARST_SIMD_AVX512 ? names[simd] : NULL;
}

karst_result karst_simd_check(karst_simd simd, karst_error *error) {
    REQUIRE(karst_simd_name(simd), error, "%d is not an instruction set", simd);
    return KARST_OK;
}
