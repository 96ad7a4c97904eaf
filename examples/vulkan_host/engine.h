// Stands for your engine: a Vulkan instance, a device, a frame, and one thing of its own to draw.
// It knows nothing of Karst. Its functions end the program if they fail.
#ifndef ENGINE_H
#define ENGINE_H

#include <vulkan/vulkan_core.h>

enum { WIDTH = 960, HEIGHT = 540 };
enum { COLOUR, DEPTH, IMAGE_COUNT };

#define COLOUR_FORMAT VK_FORMAT_R8G8B8A8_SRGB
#define DEPTH_FORMAT VK_FORMAT_D32_SFLOAT

typedef struct engine {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    _Atomic int complaints; ///< From the validation layer, which must be installed.
    VkPhysicalDevice physical_device;
    VkDevice device;
    uint32_t queue_family;
    VkQueue queue;

    VkCommandPool pool;
    VkCommandBuffer commands;
    VkImage images[IMAGE_COUNT];
    VkImageView views[IMAGE_COUNT];
    VkDeviceMemory image_memories[IMAGE_COUNT], read_back_memory;
    VkBuffer read_back;
    void *pixels; ///< Of the last frame.

    VkPipelineLayout layout;
    VkPipeline pipeline;
} engine;

/// Ends the program unless `result` is VK_SUCCESS.
void check(VkResult result);

/// `own` starts as zeros.
void open_device(engine *own);
void close_device(engine *own);

void create_frame(engine *own);
void destroy_frame(engine *own);
/// Starts the commands, and makes the images ready to be drawn into.
void begin_frame(engine *own);
/// Runs the commands and waits for the pixels.
void end_frame(engine *own);

typedef struct gem {
    float view_projection[16];
    float centre[3], radius;
} gem;

void create_gem_pipeline(engine *own);
void destroy_gem_pipeline(engine *own);
/// Inside a rendering.
void draw_gem(engine *own, const gem *shape);

#endif
