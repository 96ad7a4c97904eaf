#include "vulkan/look/ground_looks.h"

#include "vulkan/view/view.h"

karst_result karst_ground_looks_make(const karst_renderer_desc *desc, const texture_array *textures,
                                     ground_looks *looks, bool *is_textured, karst_error *error) {
    REQUIRE(__builtin_popcount(desc->ground_repeat) == 1 && desc->ground_repeat <= GRAIN_PERIOD,
            error, "the ground's repeat must be a power of two up to %d, not %u", GRAIN_PERIOD,
            desc->ground_repeat);
    int count = 0;
    for (int material = 0; material < KARST_MATERIAL_LIMIT; material++) {
        const uint32_t layer = desc->ground_textures[material];
        if (layer == KARST_TEXTURE_NONE) {
            continue;
        }
        REQUIRE(layer < textures->layer_count, error,
                "material %d uses texture %u, but the last texture is %u", material, layer,
                textures->layer_count - 1);
        int slot = 0;
        while (slot < count && looks->slots[slot][0] != (float)layer) {
            slot++;
        }
        if (slot == KARST_GROUND_TEXTURE_LIMIT) {
            return FAIL(error, KARST_ERROR_LIMIT, "material %d: ground can use only %d textures",
                        material, KARST_GROUND_TEXTURE_LIMIT);
        }
        count += slot == count;
        glm_vec2_copy((vec2){(float)layer, 1 / (float)desc->ground_repeat}, looks->slots[slot]);
        looks->materials[material][3] = (float)slot + 1;
    }
    *is_textured = count > 0;
    return KARST_OK;
}

void karst_ground_looks_set_palette(ground_looks *looks, const karst_palette *palette) {
    for (int material = 0; material < KARST_MATERIAL_LIMIT; material++) {
        // A textured material's colour all comes from its slot.
        const bool is_flat = looks->materials[material][3] == 0;
        karst_linear_colour(is_flat ? palette->colours[material] : (karst_rgba){0},
                            looks->materials[material]);
    }
}
