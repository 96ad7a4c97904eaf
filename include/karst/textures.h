// Block textures, and reading them from pictures.
#ifndef KARST_TEXTURES_H
#define KARST_TEXTURES_H

#include "karst/base.h"

enum {
    KARST_TEXTURE_SIZE_LIMIT = 1024,
    KARST_TEXTURE_FILE_LIMIT = 2047, ///< In one call of karst_textures_load.
};

/// Square block textures. Layer 0 stands for KARST_TEXTURE_NONE and is never drawn.
typedef struct karst_textures {
    const karst_rgba *pixels; ///< Layer after layer, each from its top row down.
    uint32_t size;            ///< A power of two, up to KARST_TEXTURE_SIZE_LIMIT.
    uint32_t layer_count;     ///< Every device takes 256.
} karst_textures;

/// Reads PNG files of any kind, alpha included: paths[i] becomes layer i + 1. All must be squares
/// of one size. A failure leaves `textures` empty, and its message starts with the file's path.
/// `allocator` may be NULL; the PNG library takes its own working memory from malloc.
/// Part of karst-io. Safe on any thread.
KARST_API karst_result karst_textures_load(const char *const *paths, uint32_t count,
                                           const karst_allocator *allocator,
                                           karst_textures *textures, karst_error *error);

/// Frees what karst_textures_load gave, with the same allocator, and leaves it empty. A renderer
/// has its own copy. Accepts NULL.
KARST_API void karst_textures_destroy(karst_textures *textures, const karst_allocator *allocator);

#endif
