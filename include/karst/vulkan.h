// Karst's Vulkan renderer. This includes all of karst-vulkan, and the core library.
#ifndef KARST_VULKAN_H
#define KARST_VULKAN_H

#include "karst/karst.h"
#include "karst/vulkan/camera.h"
#include "karst/vulkan/device.h"
#include "karst/vulkan/look.h"
#include "karst/vulkan/mesher.h"
#include "karst/vulkan/overlay.h"
#include "karst/vulkan/renderer.h"
#include "karst/vulkan/scene.h"
#include "karst/vulkan/target.h"

#endif
