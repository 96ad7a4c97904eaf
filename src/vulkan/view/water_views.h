// The views that water needs: of its bed, for its tint, and of what it mirrors.
#ifndef KARST_VULKAN_WATER_VIEWS_H
#define KARST_VULKAN_WATER_VIEWS_H

#include "vulkan/view/culling.h"

// Each takes what `eye` sees and fills in its uniforms, or gives false if the view is not needed.
bool karst_bed_view_make(view *eye, const visible_parts *seen, const preset *quality, view *bed);
bool karst_mirror_view_make(view *eye, const visible_parts *seen, const preset *quality,
                            view *mirror);

#endif
