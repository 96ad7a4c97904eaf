// The textures of the default block table, painted in code.
#ifndef KARST_VULKAN_ART_DEFAULT_TEXTURES_H
#define KARST_VULKAN_ART_DEFAULT_TEXTURES_H

#include "karst/vulkan/renderer.h"

enum { TILE_SIZE = KARST_DEFAULT_TEXTURE_SIZE };

typedef struct default_textures {
    karst_rgba tiles[KARST_TEXTURE_COUNT][TILE_SIZE][TILE_SIZE];
} default_textures;

#endif
