// Flat shapes and text, which lie on the near plane.
#include "vulkan/overlay/overlay.h"

#include <stb_easy_font.h>

// What stb_easy_font_print writes for each stroke, from its top left corner clockwise.
typedef struct stroke {
    struct {
        float x, y, z;
        karst_rgba colour;
    } corners[4];
} stroke;

enum { STROKE_LIMIT = 32 }; // More than any letter has.

static clip_point on_screen(const karst_overlay *overlay, karst_point pixel) {
    return (clip_point){2 * pixel.x / (float)overlay->frame.width - 1,
                        2 * pixel.y / (float)overlay->frame.height - 1, 1, 1};
}

static void add_polygon(karst_overlay *overlay, const karst_point *corners, uint32_t count,
                        linear_colour colour) {
    for (uint32_t i = 2; i < count; i++) {
        const clip_point a = on_screen(overlay, corners[0]);
        const clip_point b = on_screen(overlay, corners[i - 1]);
        const clip_point c = on_screen(overlay, corners[i]);
        const bool is_clockwise = (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
        karst_overlay_add_triangle(overlay, a, is_clockwise ? c : b, is_clockwise ? b : c, colour);
    }
}

void karst_overlay_polygon(karst_overlay *overlay, const karst_point *corners, uint32_t count,
                           karst_rgba colour) {
    if (overlay_is_open(overlay) && corners) {
        add_polygon(overlay, corners, count, linear_colour_of(colour));
    } else if (overlay) {
        overlay->trouble = KARST_ERROR_ARGUMENT;
    }
}

void karst_overlay_rectangle(karst_overlay *overlay, karst_point top_left, float width,
                             float height, karst_rgba colour) {
    const karst_point opposite = {top_left.x + width, top_left.y + height};
    const karst_point corners[] = {
        top_left, {top_left.x, opposite.y}, opposite, {opposite.x, top_left.y}};
    karst_overlay_polygon(overlay, corners, COUNT_OF(corners), colour);
}

// The font reads past its tables for any byte but printable ASCII, so it gets one at a time.
typedef struct letter {
    char text[2];
} letter;

static letter letter_of(char byte) {
    return (letter){{(char)(byte >= ' ' && byte <= '~' ? byte : '?')}};
}

static float advance_of(char byte) {
    letter shown = letter_of(byte);
    return (float)stb_easy_font_width(shown.text);
}

static void add_letter(karst_overlay *overlay, karst_point pen, float scale, linear_colour colour,
                       char byte) {
    letter shown = letter_of(byte);
    stroke strokes[STROKE_LIMIT];
    const int count = stb_easy_font_print(0, 0, shown.text, NULL, strokes, sizeof strokes);
    for (int i = 0; i < count; i++) {
        karst_point corners[4];
        for (int j = 0; j < 4; j++) {
            corners[j] = (karst_point){pen.x + strokes[i].corners[j].x * scale,
                                       pen.y + strokes[i].corners[j].y * scale};
        }
        add_polygon(overlay, corners, COUNT_OF(corners), colour);
    }
}

void karst_overlay_text(karst_overlay *overlay, karst_point top_left, float scale,
                        karst_rgba colour, const char *text) {
    if (!overlay_is_open(overlay)) {
        return;
    }
    if (!text) {
        overlay->trouble = KARST_ERROR_ARGUMENT;
        return;
    }
    const linear_colour ink = linear_colour_of(colour);
    for (karst_point pen = top_left; *text; text++) {
        if (*text == '\n') {
            pen = (karst_point){top_left.x, pen.y + KARST_OVERLAY_LINE_HEIGHT * scale};
        } else {
            add_letter(overlay, pen, scale, ink, *text);
            pen.x += advance_of(*text) * scale;
        }
    }
}

float karst_overlay_text_width(const char *text) {
    float widest = 0;
    float width = 0;
    for (; text && *text; text++) {
        width = *text == '\n' ? 0 : width + advance_of(*text);
        widest = fmaxf(widest, width);
    }
    return widest;
}
