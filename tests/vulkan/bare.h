// A renderer with no world, for tests that make their own events.
#ifndef VULKAN_BARE_H
#define VULKAN_BARE_H

#include "vulkan/rig.h"

// These last from open_renderer to close_renderer.
extern karst_renderer *renderer;
extern karst_picture *picture;

// With flat_blocks() and flat_palette().
void open_renderer(void);
void open_renderer_of(const karst_block_table *blocks);
void close_renderer(void);

karst_renderer_stats stats(void);

// The hue in the middle of chunk (x, 0, 0), seen from above.
karst_block seen_in(int32_t x);

#endif
