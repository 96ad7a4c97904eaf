// The materials of smooth ground as the shaders read them.
#ifndef KARST_VULKAN_GROUND_LOOKS_H
#define KARST_VULKAN_GROUND_LOOKS_H

#include "vulkan/look/textures.h"
#include "vulkan/view/camera.h"

// Part of the block in shaders/view.glsl. Each layer in use has a slot, whose share of the surface
// is interpolated across a triangle, so that any materials blend.
typedef struct ground_looks {
    vec4 materials[KARST_MATERIAL_LIMIT];   // A linear colour, then its slot plus one, or 0.
    vec4 slots[KARST_GROUND_TEXTURE_LIMIT]; // The layer, then its repeats in a voxel.
} ground_looks;

// `looks` starts as all zeros. Says whether any material has a texture.
karst_result karst_ground_looks_make(const karst_renderer_desc *desc, const texture_array *textures,
                                     ground_looks *looks, bool *is_textured, karst_error *error);

void karst_ground_looks_set_palette(ground_looks *looks, const karst_palette *palette);

#endif
