// The block table as the renderer needs it.
#ifndef KARST_VULKAN_BLOCK_LOOKS_H
#define KARST_VULKAN_BLOCK_LOOKS_H

#include "vulkan/look/textures.h"

// What shaders/looks.glsl reads: words for each side.
typedef struct side_looks {
    // Bit 30 is set if the block glows. With bit 31 set, the rest is a layer of the textures.
    // Otherwise it is the square roots of linear red, green and blue, ten bits each from bit 0.
    uint32_t close_up[KARST_SIDE_COUNT][KARST_BLOCK_TYPE_LIMIT];
    uint32_t from_afar[KARST_SIDE_COUNT][KARST_BLOCK_TYPE_LIMIT]; // A texture gives its mean.
    // Its alpha, or its texture's mean. Bit 8 is set if the block is drawn as water, and bit 9 if
    // it is cut out.
    uint32_t blending[KARST_SIDE_COUNT][KARST_BLOCK_TYPE_LIMIT];
} side_looks;

typedef struct block_looks {
    side_looks sides;
    karst_rgba tints[KARST_BLOCK_TYPE_LIMIT]; // The mean colour of each block's top.
    bool is_water[KARST_BLOCK_TYPE_LIMIT];    // A liquid that does not glow.
    bool is_textured;                         // Some side is.
} block_looks;

// The table must have passed its check. Refuses one that names a layer that the textures lack.
karst_result karst_block_looks_make(const karst_block_table *table, const texture_array *textures,
                                    block_looks *looks, karst_error *error);

#endif
