// The hotbar, with a picture of what each slot holds.
#include "names.h"
#include "play/draw/parts.h"

#define SLOT_SIZE 26.0F
#define SLOT_PITCH 28.0F
#define CORNER_LIMIT 24

static const karst_rgba EARTH = {150, 146, 138, 255};

// Where a slot's picture goes. Its coordinates run from -1 to 1, with Y down.
typedef struct icon {
    karst_overlay *overlay;
    karst_point centre;
    float reach; // In pixels.
} icon;

static void fill(icon at, const karst_point *corners, uint32_t count, karst_rgba colour) {
    karst_point pixels[CORNER_LIMIT];
    for (uint32_t i = 0; i < count; i++) {
        pixels[i] = (karst_point){at.centre.x + corners[i].x * at.reach,
                                  at.centre.y + corners[i].y * at.reach};
    }
    karst_overlay_polygon(at.overlay, pixels, count, colour);
}

static void fill_box(icon at, float left, float top, float right, float bottom, karst_rgba colour) {
    fill(at, (karst_point[]){{left, top}, {right, top}, {right, bottom}, {left, bottom}}, 4,
         colour);
}

// The part of an ellipse about (0, y) from its right end through `turns`, upward if positive.
static void fill_arc(icon at, float y, float width, float height, float turns, karst_rgba colour) {
    karst_point corners[CORNER_LIMIT];
    for (int i = 0; i < CORNER_LIMIT; i++) {
        const float angle = 2 * (float)PI * turns * (float)i / (CORNER_LIMIT - 1);
        corners[i] = (karst_point){width * cosf(angle), y - height * sinf(angle)};
    }
    fill(at, corners, CORNER_LIMIT, colour);
}

static karst_rgba dimmed(karst_rgba colour, float share) {
    return (karst_rgba){(uint8_t)((float)colour.r * share), (uint8_t)((float)colour.g * share),
                        (uint8_t)((float)colour.b * share), colour.a};
}

static void draw_tuft(icon at, karst_rgba colour) {
    static const karst_point tips[] = {
        {-0.9F, -0.2F}, {0.9F, -0.3F}, {-0.45F, -0.75F}, {0.5F, -0.7F}, {0, -1}};
    for (size_t i = 0; i < COUNT_OF(tips); i++) {
        const float root = tips[i].x / 3;
        fill(at, (karst_point[]){{root - 0.22F, 1}, tips[i], {root + 0.22F, 1}}, 3,
             dimmed(colour, 0.76F + 0.06F * (float)i));
    }
}

static void draw_block(icon at, const karst_block_type *type) {
    const karst_rgba top = type->colours[KARST_SIDE_POS_Y], side = type->colours[KARST_SIDE_POS_X];
    for (int ring = 0; type->glow && ring < 3; ring++) {
        const float radius = 1.4F - 0.15F * (float)ring;
        fill_arc(at, 0, radius, radius, 1, (karst_rgba){top.r, top.g, top.b, 24});
    }
    if (type->flags & KARST_BLOCK_PLANT) {
        draw_tuft(at, side);
        return;
    }
    fill(at, (karst_point[]){{0, -1}, {0.87F, -0.5F}, {0, 0}, {-0.87F, -0.5F}}, 4, top);
    fill(at, (karst_point[]){{-0.87F, -0.5F}, {0, 0}, {0, 1}, {-0.87F, 0.5F}}, 4,
         dimmed(side, type->glow ? 0.93F : 0.82F));
    fill(at, (karst_point[]){{0.87F, -0.5F}, {0, 0}, {0, 1}, {0.87F, 0.5F}}, 4,
         dimmed(side, type->glow ? 0.84F : 0.64F));
}

// Each brush is a section through the ground that it leaves.
static void draw_brush(icon at, tool brush, karst_rgba material) {
    fill_box(at, -1, brush == TOOL_DIG ? -0.2F : 0.4F, 1, 1, EARTH);
    if (brush == TOOL_ADD) {
        fill_arc(at, 0.4F, 0.8F, 1, 0.5F, material);
    } else if (brush == TOOL_DIG) {
        fill_arc(at, -0.22F, 0.7F, 0.85F, -0.5F, (karst_rgba){30, 32, 38, 255});
    } else if (brush == TOOL_SMOOTH) {
        fill(at, (karst_point[]){{-0.7F, 0.4F}, {0, -0.9F}, {0.7F, 0.4F}}, 3, dimmed(EARTH, 0.6F));
        fill_arc(at, 0.42F, 1, 0.55F, 0.5F, EARTH);
    } else if (brush == TOOL_FLATTEN) {
        fill(at, (karst_point[]){{-1, 0.4F}, {-0.5F, -0.2F}, {0.5F, -0.2F}, {1, 0.4F}}, 4, EARTH);
        fill_box(at, -1, -0.5F, 1, -0.28F, INK);
    } else {
        fill_box(at, -1, 0.3F, 1, 0.65F, material);
        fill(at, (karst_point[]){{-0.3F, -0.45F}, {0, -1}, {0.3F, -0.45F}}, 3, material);
        fill_arc(at, -0.3F, 0.34F, 0.34F, 1, material);
    }
}

static void draw_slot(const canvas *c, const hotbar *bar, int index, float x, float y) {
    canvas_fill(c, x, y, SLOT_SIZE, SLOT_SIZE, PANEL);
    const slot held = bar->slots[index];
    const icon at = {c->overlay,
                     {(x + SLOT_SIZE / 2 + 1) * c->scale, (y + SLOT_SIZE / 2 + 1) * c->scale},
                     8 * c->scale};
    if (held.tool == TOOL_BLOCK) {
        draw_block(at, &bar->stock->blocks.types[held.kind]);
    } else {
        draw_brush(at, held.tool, bar->stock->palette.colours[held.kind]);
    }
    const bool is_chosen = index == bar->chosen;
    const char key[] = {(char)('0' + (index + 1) % 10), '\0'};
    canvas_text(c, x + 2, y + 2, is_chosen ? ACCENT : FAINT_INK, key);
    for (int side = 0; is_chosen && side < 2; side++) {
        const float edge = side ? SLOT_SIZE : -1;
        canvas_fill(c, x - 1, y + edge, SLOT_SIZE + 2, 1, ACCENT);
        canvas_fill(c, x + edge, y, 1, SLOT_SIZE, ACCENT);
    }
}

void draw_hotbar(const canvas *c, const hotbar *bar) {
    const float left = roundf((c->width - SLOT_COUNT * SLOT_PITCH + SLOT_PITCH - SLOT_SIZE) / 2);
    const float top = c->height - SLOT_SIZE - MARGIN;
    for (int index = 0; index < SLOT_COUNT; index++) {
        draw_slot(c, bar, index, left + (float)index * SLOT_PITCH, top);
    }
    canvas_label(c, c->width / 2, top - LINE_HEIGHT - MARGIN - 1, 0.5F, INK, hotbar_name(bar).text);
}
