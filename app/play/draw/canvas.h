// The screen in units that grow with the window, and the outlines and labels that parts share.
#ifndef APP_PLAY_DRAW_CANVAS_H
#define APP_PLAY_DRAW_CANVAS_H

#include "karst/physics.h"
#include "karst/vulkan/overlay.h"

#define LINE_HEIGHT ((float)KARST_OVERLAY_LINE_HEIGHT)
#define MARGIN 4.0F

static const karst_rgba INK = {244, 244, 240, 255};
static const karst_rgba FAINT_INK = {190, 196, 204, 255};
static const karst_rgba ACCENT = {255, 212, 96, 255};
static const karst_rgba PANEL = {14, 16, 22, 244};

typedef struct canvas {
    karst_overlay *overlay;
    float scale; // Pixels in a unit: a whole number, so that text is sharp.
    float width, height;
} canvas;

canvas canvas_of(karst_overlay *overlay, const karst_frame *frame);

// With smaller units where the window is cramped, for what must not cover the game.
canvas canvas_in_small_print(const canvas *c);

void canvas_fill(const canvas *c, float x, float y, float width, float height, karst_rgba colour);
void canvas_text(const canvas *c, float x, float y, karst_rgba colour, const char *text);

// A line of text on a panel. `alignment` is the share of its width that lies left of `x`.
void canvas_label(const canvas *c, float x, float y, float alignment, karst_rgba colour,
                  const char *text);

// A line in the world, whose width is in units.
void canvas_line(const canvas *c, karst_vec3 from, karst_vec3 to, float width, karst_rgba colour);

// The twelve edges of a box in the world.
void canvas_cage(const canvas *c, karst_bounds box, float width, karst_rgba colour);

#endif
