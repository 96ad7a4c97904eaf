// Drawing into a frame, whoever made it.
#ifndef KARST_VULKAN_FRAME_H
#define KARST_VULKAN_FRAME_H

#include "karst/vulkan/target.h"

karst_result karst_frames_in_flight_check(uint32_t count, karst_error *error);

karst_result karst_frame_check(const karst_device *device, const karst_frame *frame,
                               karst_error *error);

typedef enum frame_start {
    FRAME_REPLACE, // Colour starts undefined, and depth at 0.
    FRAME_CLEAR,   // Both start at 0. There need be no colour.
    FRAME_KEEP,    // Both start as earlier renderings left them.
} frame_start;

// Covers the whole frame, and resolves it at its end if the frame asks for that.
void karst_frame_begin_rendering(const karst_frame *frame, frame_start start);

#endif
