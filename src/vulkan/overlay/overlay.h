// Every shape becomes triangles in clip space as it is added, so one draw shows them all.
#ifndef KARST_VULKAN_OVERLAY_INTERNAL_H
#define KARST_VULKAN_OVERLAY_INTERNAL_H

#include "base/colour.h"
#include "karst/vulkan/overlay.h"
#include "vulkan/device/pool.h"
#include "vulkan/draw/pipelines.h"
#include "vulkan/view/camera.h"

typedef struct clip_point {
    float x, y, z, w;
} clip_point;

typedef struct linear_colour {
    float r, g, b, a;
} linear_colour;

typedef struct overlay_vertex {
    clip_point clip;
    linear_colour colour;
} overlay_vertex;

struct karst_overlay {
    karst_device *device;
    pipelines pipelines;
    buffer_pool uploads;
    uint32_t frames_in_flight;
    uint64_t frame_number; // Of the last one recorded.

    bool has_begun;
    karst_frame frame;
    karst_camera camera;
    karst_look look;
    lens optics;
    overlay_vertex *vertices;
    uint32_t vertex_count;
    karst_result trouble; // With a shape since it began.
};

static inline bool overlay_is_open(const karst_overlay *overlay) {
    return overlay && overlay->has_begun;
}

static inline linear_colour linear_colour_of(karst_rgba colour) {
    return (linear_colour){linear_from_srgb(colour.r), linear_from_srgb(colour.g),
                           linear_from_srgb(colour.b), (float)colour.a / UINT8_MAX};
}

// It shows if its corners run counter-clockwise on the screen.
void karst_overlay_add_triangle(karst_overlay *overlay, clip_point a, clip_point b, clip_point c,
                                linear_colour colour);

static inline void overlay_add_quad(karst_overlay *overlay, const clip_point corners[4],
                                    linear_colour colour) {
    karst_overlay_add_triangle(overlay, corners[0], corners[1], corners[2], colour);
    karst_overlay_add_triangle(overlay, corners[0], corners[2], corners[3], colour);
}

#endif
