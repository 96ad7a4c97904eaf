// The sun's views of the terrain, from which shadow maps are drawn. Each covers what the camera
// sees out to a range, and the ranges grow by a constant factor.
#ifndef KARST_VULKAN_CASCADES_H
#define KARST_VULKAN_CASCADES_H

#include "vulkan/view/view.h"

// Fills in the shadow uniforms of `eye`, and gives the number of views: enough to reach
// `range` voxels if the preset has them, and none if the sun is out.
uint32_t karst_cascades_make(view *eye, const preset *quality, float range,
                             view cascades[CASCADE_LIMIT]);

#endif
