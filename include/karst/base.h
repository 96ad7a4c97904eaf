// Results, memory, coordinates and instruction sets: what every other header builds on.
//
// These hold for every function of Karst, unless its header says otherwise:
//
// - Lengths and positions are in voxels.
// - It keeps no pointer that it is given. The caller destroys what it creates, opens or loads.
// - It is safe on any thread, and an object that it changes is for one thread at a time.
// - A NULL, a NaN or a number out of range fails with KARST_ERROR_ARGUMENT or KARST_ERROR_LIMIT,
//   and a lack of memory with KARST_ERROR_MEMORY. Given NULL, one that returns no karst_result
//   does nothing, and gives NULL, false or zeros. Arrays must be as long as they are said to be.
#ifndef KARST_BASE_H
#define KARST_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A DLL takes its exports from a list that the build makes, and holds no data to import, so the
// same declarations serve static and shared libraries everywhere, with nothing to define.
#if defined(__GNUC__) && !defined(_WIN32)
#define KARST_VISIBLE __attribute__((visibility("default")))
#else
#define KARST_VISIBLE
#endif

#ifdef __cplusplus
#define KARST_API extern "C" KARST_VISIBLE
#else
#define KARST_API KARST_VISIBLE
#endif

// Has the compiler check a format and its arguments. To MinGW's GCC, `printf` means C89's.
#if defined(__clang__)
#define KARST_PRINTF(text, first) __attribute__((format(printf, text, first)))
#elif defined(__GNUC__)
#define KARST_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define KARST_PRINTF(text, first)
#endif

#define KARST_VERSION "0.1.0"

/// What a call came to. Failures are negative; positive values are answers, not failures.
typedef int32_t karst_result;
enum {
    KARST_OK = 0,
    KARST_NOT_READY = 1, ///< The terrain asked about is not loaded.
    KARST_DONE = 2,      ///< Nothing is left to wait for.
    KARST_QUEUED = 3,    ///< It will be done once its terrain is loaded.
    KARST_HIT = 4,       ///< A ray, a box or a sweep met terrain.
    KARST_ERROR_ARGUMENT = -1,
    KARST_ERROR_MEMORY = -2,
    KARST_ERROR_LIMIT = -3,  ///< The input is past a stated limit.
    KARST_ERROR_SYSTEM = -4, ///< The operating system refused a file or a thread.
    KARST_ERROR_FORMAT = -5, ///< A file is damaged or of another kind.
    KARST_ERROR_GENERATOR = -6,
    KARST_ERROR_DEVICE = -7,
};

/// The cause of a failure. Calls that take one write it only when they fail, and accept NULL.
typedef struct karst_error {
    karst_result code;
    char message[508]; ///< One line of UTF-8.
} karst_error;

/// A short static description of a result. Never NULL, even for an unknown one.
KARST_API const char *karst_result_text(karst_result result);

/// Writes a printf-style message to `error`, which may be NULL, and returns `code`.
/// Callbacks report their own failures with it. The new message may quote the old one.
/// Control characters become question marks.
KARST_API karst_result karst_fail(karst_error *error, karst_result code, const char *format, ...)
    KARST_PRINTF(3, 4);

/// The host's memory. All zeros means malloc and free. A world calls it from its worker threads.
typedef struct karst_allocator {
    /// Returns `size` bytes of any alignment, or NULL.
    void *(*allocate)(void *context, size_t size);
    /// Takes back a block, with the size it was asked for.
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} karst_allocator;

/// A cap on the instruction set. Every choice gives the same results, bit for bit.
typedef int32_t karst_simd;
enum {
    KARST_SIMD_BEST = 0,
    KARST_SIMD_BASELINE = 1, ///< SSE2 or NEON.
    KARST_SIMD_AVX2 = 2,     ///< With BMI2.
    KARST_SIMD_AVX512 = 3,   ///< With VBMI2 and GFNI: Ice Lake, Zen 4 and later.
};

/// The instruction set that runs on this processor under `cap`. Never KARST_SIMD_BEST. An unknown
/// cap is no cap.
KARST_API karst_simd karst_simd_resolve(karst_simd cap);

/// "best", "baseline", "avx2" or "avx512"; NULL for any other value.
KARST_API const char *karst_simd_name(karst_simd simd);

/// Voxel coordinates lie in [-KARST_COORDINATE_LIMIT, KARST_COORDINATE_LIMIT).
#define KARST_COORDINATE_LIMIT (1 << 30)

/// A voxel, or a size in voxels. Space is right-handed with Y up; voxel x fills [x, x + 1).
typedef struct karst_int3 {
    int32_t x, y, z;
} karst_int3;

/// A position or direction, in voxels.
typedef struct karst_vec3 {
    double x, y, z;
} karst_vec3;

/// The voxels from `min` up to but not including `max`.
typedef struct karst_box {
    karst_int3 min, max;
} karst_box;

/// A lattice of samples: sample (i, j, k) is the voxel at origin + (i, j, k) * step. Arrays over it
/// run X fastest, then Z, then Y, so that sample has index (j * size.z + k) * size.x + i.
typedef struct karst_region {
    karst_int3 origin;
    karst_int3 size; ///< In samples.
    int32_t step;    ///< Voxels between samples: 1 at full detail.
} karst_region;

/// An sRGB colour.
typedef struct karst_rgba {
    uint8_t r, g, b, a;
} karst_rgba;

/// The voxel that holds a position. Coordinates beyond the limit, and NaN, give one outside it.
KARST_API karst_int3 karst_voxel_at(karst_vec3 position);

#endif
