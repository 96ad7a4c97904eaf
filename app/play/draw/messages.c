// The status line, notices and the help.
#include "names.h"
#include "play/controls.h"
#include "play/draw/parts.h"
#include "play/draw/words.h"

#define HOTBAR_HEIGHT 48                       // With its label.
#define NOTICE_HEIGHT (HOTBAR_HEIGHT + 18)     // Above the bottom.
#define ALARM_DEPTH (LINE_HEIGHT + 3 * MARGIN) // Under the status line.
#define KEYS_WIDTH 74
#define COLUMN_WIDTH 192

void draw_status(const canvas *c, const game *g) {
    char text[160];
    snprintf(text, sizeof text, "%s%s%s   H help", g->is_frozen ? "frozen   " : "",
             g->player.mode == PLAYER_FLYING ? "flying   " : "", words_for_hour(g).text);
    canvas_label(c, c->width - MARGIN, MARGIN, 1, g->is_frozen ? ACCENT : FAINT_INK, text);
    if (g->player.is_waiting && g->player.mode != PLAYER_FLYING) {
        canvas_label(c, c->width / 2, c->height / 3, 0.5F, INK, "Loading the ground");
    }
}

static void draw_centred(const canvas *c, const notice *news, float y, karst_rgba colour) {
    if (news->seconds_left > 0) {
        const bool fits = karst_overlay_text_width(news->text) < c->width;
        const canvas used = fits ? *c : canvas_in_small_print(c);
        canvas_label(&used, used.width / 2, y * c->scale / used.scale, 0.5F, colour, news->text);
    }
}

void draw_notices(const canvas *c, const game *g) {
    static const karst_rgba alarming = {255, 96, 80, 255};
    draw_centred(c, &g->alarm, ALARM_DEPTH, alarming);
    draw_centred(c, &g->notice, c->height - NOTICE_HEIGHT, ACCENT);
}

#define CONTROL_ROW(keys, effect) {keys, effect},

void draw_help(const canvas *c) {
    static const struct { const char *keys, *effect; } controls[] = {FOR_EACH_CONTROL(CONTROL_ROW)};
    const size_t rows = (COUNT_OF(controls) + 1) / 2;
    const float width = 2 * COLUMN_WIDTH + 2 * MARGIN,
                height = (float)rows * LINE_HEIGHT + 2 * MARGIN;
    const float left = (c->width - width) / 2,
                top = fmaxf(0, (c->height - HOTBAR_HEIGHT - height) / 2);
    canvas_fill(c, left, top, width, height, PANEL);
    for (size_t i = 0; i < COUNT_OF(controls); i++) {
        const float x = left + 2 * MARGIN + (i < rows ? 0 : COLUMN_WIDTH + MARGIN);
        const float y = top + MARGIN + 2 + (float)(i % rows) * LINE_HEIGHT;
        canvas_text(c, x, y, ACCENT, controls[i].keys);
        canvas_text(c, x + KEYS_WIDTH, y, INK, controls[i].effect);
    }
}
