#include "vulkan/look/block_looks.h"

#include "base/colour.h"
#include "base/result.h"

static uint32_t root_of(uint8_t channel) {
    return (uint32_t)lroundf(sqrtf(linear_from_srgb(channel)) * 1023);
}

karst_result karst_block_looks_make(const karst_block_table *table, const texture_array *textures,
                                    block_looks *looks, karst_error *error) {
    *looks = (block_looks){0};
    for (uint32_t block = KARST_AIR + 1; block < table->count; block++) {
        const karst_block_type *type = &table->types[block];
        looks->is_water[block] = type->flags & KARST_BLOCK_LIQUID && type->glow == 0;
        const bool is_foliage = type->flags & KARST_BLOCK_CUT_OUT;
        for (int side = 0; side < KARST_SIDE_COUNT; side++) {
            const uint32_t layer = type->textures[side];
            REQUIRE(layer < textures->layer_count, error,
                    "block %u (%s) uses texture %u, but the last texture is %u", block, type->name,
                    layer, textures->layer_count - 1);
            const bool has_texture = layer != KARST_TEXTURE_NONE;
            const karst_rgba colour = has_texture ? textures->means[layer] : type->colours[side];
            const uint32_t glows = (uint32_t)(type->glow != 0) << 30;
            const uint32_t flat =
                root_of(colour.r) | root_of(colour.g) << 10 | root_of(colour.b) << 20;
            looks->sides.close_up[side][block] = glows | (has_texture ? 1u << 31 | layer : flat);
            looks->sides.from_afar[side][block] = glows | flat;
            looks->sides.blending[side][block] =
                colour.a | (uint32_t)looks->is_water[block] << 8 | (uint32_t)is_foliage << 9;
            if (side == KARST_SIDE_POS_Y) {
                looks->tints[block] = colour;
            }
            looks->is_textured |= has_texture;
        }
    }
    return KARST_OK;
}
