// The block table as the fragment shader reads it.
#ifndef KARST_VULKAN_BLOCK_LOOKS_H
#define KARST_VULKAN_BLOCK_LOOKS_H

#include "karst/blocks.h"

// One word for each side. With its top bit set, the rest is a layer of the textures. Otherwise it
// is the square roots of linear red, green and blue, ten bits each from bit 0.
typedef struct block_looks {
    uint32_t words[KARST_SIDE_COUNT][KARST_BLOCK_TYPE_LIMIT];
} block_looks;

// Refuses a table that names a layer past `layer_count`. Says whether it names any.
karst_result karst_block_looks_make(const karst_block_table *table, uint32_t layer_count,
                                    block_looks *looks, bool *is_textured, karst_error *error);

#endif
