// The block table as shaders/looks.glsl reads it.
#ifndef KARST_VULKAN_BLOCK_LOOKS_H
#define KARST_VULKAN_BLOCK_LOOKS_H

#include "vulkan/textures.h"

// Words for each side. Bit 30 is set if the block glows. With bit 31 set, the rest is a layer of
// the textures. Otherwise it is the square roots of linear red, green and blue, ten bits each from
// bit 0.
typedef struct block_looks {
    uint32_t close_up[KARST_SIDE_COUNT][KARST_BLOCK_TYPE_LIMIT];
    uint32_t from_afar[KARST_SIDE_COUNT][KARST_BLOCK_TYPE_LIMIT]; // A texture gives its mean.
} block_looks;

// Refuses a table that names a layer that the textures lack. Says whether it names any.
karst_result karst_block_looks_make(const karst_block_table *table, const texture_array *textures,
                                    block_looks *looks, bool *is_textured, karst_error *error);

#endif
