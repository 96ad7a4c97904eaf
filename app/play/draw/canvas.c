#include "play/draw/canvas.h"

#include <math.h>

// The units that the interface needs, with its help open.
#define LEAST_WIDTH 400
#define LEAST_HEIGHT 220
#define ROOMY_HEIGHT 360 // The units that it has in a large window.

canvas canvas_of(karst_overlay *overlay, const karst_frame *frame) {
    const float width = (float)frame->width, height = (float)frame->height;
    const float most = floorf(fminf(width / LEAST_WIDTH, height / LEAST_HEIGHT));
    const float scale = fmaxf(1, fminf(most, fmaxf(2, floorf(height / ROOMY_HEIGHT))));
    return (canvas){overlay, scale, width / scale, height / scale};
}

canvas canvas_in_small_print(const canvas *c) {
    const float scale = c->height < ROOMY_HEIGHT ? fmaxf(1, c->scale - 1) : c->scale;
    return (canvas){c->overlay, scale, c->width * c->scale / scale, c->height * c->scale / scale};
}

static karst_point pixel_at(const canvas *c, float x, float y) {
    return (karst_point){roundf(x * c->scale), roundf(y * c->scale)};
}

void canvas_fill(const canvas *c, float x, float y, float width, float height, karst_rgba colour) {
    karst_overlay_rectangle(c->overlay, pixel_at(c, x, y), width * c->scale, height * c->scale,
                            colour);
}

void canvas_text(const canvas *c, float x, float y, karst_rgba colour, const char *text) {
    karst_overlay_text(c->overlay, pixel_at(c, x, y), c->scale, colour, text);
}

void canvas_label(const canvas *c, float x, float y, float alignment, karst_rgba colour,
                  const char *text) {
    const float width = karst_overlay_text_width(text) + 2 * MARGIN - 1;
    const float left = x - alignment * width;
    canvas_fill(c, left, y, width, LINE_HEIGHT + 1, PANEL);
    canvas_text(c, left + MARGIN, y + 3, colour, text);
}

void canvas_line(const canvas *c, karst_vec3 from, karst_vec3 to, float width, karst_rgba colour) {
    karst_overlay_line(c->overlay, from, to, fmaxf(1, width * c->scale), colour);
}

// Bits 0, 1 and 2 of `index` choose the upper X, Y and Z.
static karst_vec3 corner_of(karst_bounds box, int index) {
    return (karst_vec3){index & 1 ? box.max.x : box.min.x, index & 2 ? box.max.y : box.min.y,
                        index & 4 ? box.max.z : box.min.z};
}

void canvas_cage(const canvas *c, karst_bounds box, float width, karst_rgba colour) {
    for (int corner = 0; corner < 8; corner++) {
        for (int axis_bit = 1; axis_bit < 8; axis_bit *= 2) {
            if (!(corner & axis_bit)) {
                canvas_line(c, corner_of(box, corner), corner_of(box, corner | axis_bit), width,
                            colour);
            }
        }
    }
}
