// Draws over a finished frame of terrain: text and flat shapes on the screen, and lines and boxes
// in the world, which terrain hides.
//
// Each frame, call karst_overlay_begin, add shapes, and call karst_overlay_end. Shapes mix by their
// alpha with those added earlier, and those on the screen cover those in the world. A shape that
// cannot be added, for want of memory or because a number is out of range, fails karst_overlay_end.
// Adding to NULL, or to an overlay that has not begun, does nothing.
#ifndef KARST_VULKAN_OVERLAY_H
#define KARST_VULKAN_OVERLAY_H

#include "karst/vulkan/camera.h"
#include "karst/vulkan/look.h"
#include "karst/vulkan/target.h"

typedef struct karst_overlay karst_overlay;

/// `frames_in_flight` is the promise that karst_renderer_desc describes, for karst_overlay_end.
/// KARST_WINDOW_FRAMES_IN_FLIGHT suits a karst_window, or any number of pictures.
KARST_API karst_result karst_overlay_create(karst_device *device, uint32_t frames_in_flight,
                                            karst_overlay **overlay, karst_error *error);

/// Waits for the device's queue to be idle. Accepts NULL.
KARST_API void karst_overlay_destroy(karst_overlay *overlay);

/// Starts with no shapes. `camera` and `look` should be those that the frame's terrain is drawn
/// with. `look` may be NULL for the default one.
KARST_API karst_result karst_overlay_begin(karst_overlay *overlay, const karst_frame *frame,
                                           const karst_camera *camera, const karst_look *look,
                                           karst_error *error);

/// Records one rendering over the frame's colour and depth, which must have been drawn by now.
/// A call that fails records nothing. The first with given formats and samples makes a pipeline.
KARST_API karst_result karst_overlay_end(karst_overlay *overlay, karst_error *error);

/// In pixels from the frame's top left corner.
typedef struct karst_point {
    float x, y;
} karst_point;

/// Fills a convex shape, whose corners go round it either way.
KARST_API void karst_overlay_polygon(karst_overlay *overlay, const karst_point *corners,
                                     uint32_t count, karst_rgba colour);

/// Fills a rectangle, whose size is in pixels.
KARST_API void karst_overlay_rectangle(karst_overlay *overlay, karst_point top_left, float width,
                                       float height, karst_rgba colour);

/// Pixels from one line of text to the next, at a scale of 1.
#define KARST_OVERLAY_LINE_HEIGHT 12

/// Writes ASCII, in which '\n' starts a line and any other byte shows as '?'. Strokes are `scale`
/// pixels thick, and sharpest if that and `top_left` are whole numbers.
KARST_API void karst_overlay_text(karst_overlay *overlay, karst_point top_left, float scale,
                                  karst_rgba colour, const char *text);

/// The pixels across a text's longest line, at a scale of 1. 0 for NULL.
KARST_API float karst_overlay_text_width(const char *text);

/// A line in the world, `width` pixels wide at any distance. One that lies on a surface shows.
KARST_API void karst_overlay_line(karst_overlay *overlay, karst_vec3 from, karst_vec3 to,
                                  float width, karst_rgba colour);

typedef struct karst_overlay_solid {
    karst_vec3 centre;
    karst_vec3 axes[3]; ///< From the centre to the middles of three faces that share a corner.
    karst_rgba colour;
    karst_light_sample light; ///< As karst_world_sample_light gives it.
    uint32_t glows;           ///< If not 0, it shows its own colour in any light.
} karst_overlay_solid;

/// A box in the world, turned any way, and lit as the terrain is. Fog does not hide it.
KARST_API void karst_overlay_box(karst_overlay *overlay, const karst_overlay_solid *box);

#endif
