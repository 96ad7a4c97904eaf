// What a scene needs of a renderer beyond its public functions.
#ifndef KARST_VULKAN_RENDERER_INTERNAL_H
#define KARST_VULKAN_RENDERER_INTERNAL_H

#include "karst/vulkan/renderer.h"

// What the description's choice came to: KARST_MESHER_CPU or KARST_MESHER_GPU.
karst_mesher_choice karst_renderer_get_mesher(const karst_renderer *renderer);

#endif
