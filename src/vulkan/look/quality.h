// What each quality preset draws.
#ifndef KARST_VULKAN_QUALITY_H
#define KARST_VULKAN_QUALITY_H

#include "karst/vulkan/look.h"

enum { CASCADE_LIMIT = 5 };

typedef struct preset {
    uint32_t map_size; // Of the shadow maps, and the most for the maps of water.
    uint32_t cascade_count;
    float first_reach;    // Of the first cascade, in voxels.
    float reach_growth;   // From one cascade to the next.
    uint32_t shadow_taps; // Along each axis.
    uint32_t cloud_octaves;
    bool mirrors_land;
} preset;

// Not for KARST_QUALITY_AUTO.
static inline preset preset_of(karst_quality quality) {
    static const preset presets[] = {
        [KARST_QUALITY_LOW] = {.map_size = 512},
        [KARST_QUALITY_MEDIUM] = {1536, 3, 28, 5, 2, 4, false},
        [KARST_QUALITY_HIGH] = {2048, CASCADE_LIMIT, 24, 4.5f, 3, 6, true},
    };
    return presets[quality];
}

#endif
