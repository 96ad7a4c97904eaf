#include "play/draw/draw.h"

#include "failure.h"
#include "play/draw/parts.h"

uint64_t stage_pending(const stage *s) {
    return karst_world_get_stats(s->game->world).pending +
           karst_renderer_get_stats(karst_scene_get_renderer(s->scene)).pending;
}

static void draw_interface(const canvas *c, const stage *s) {
    const game *g = s->game;
    if (!g->hides_interface) {
        draw_highlight(c, g);
        draw_hotbar(c, &g->hotbar);
    }
    if (g->shows_debug) {
        const canvas small = canvas_in_small_print(c);
        draw_debug(&small, s);
    }
    if (g->shows_help) {
        draw_help(c);
    } else if (!g->hides_interface) {
        draw_status(c, g);
    }
    draw_notices(c, g);
}

karst_result stage_draw(const stage *s, const karst_frame *frame, karst_error *error) {
    karst_look look = s->look;
    TRY(karst_look_set_hour(&look, s->game->hour, error));
    look.seconds = s->game->seconds;
    look.flags |= s->game->shows_debug ? KARST_LOOK_WIREFRAME : 0;
    TRY(karst_scene_draw(s->scene, frame, &look, error));

    TRY(karst_overlay_begin(s->overlay, frame, &s->camera, &look, error));
    const canvas c = canvas_of(s->overlay, frame);
    draw_figure(s->overlay, s->game);
    draw_interface(&c, s);
    return karst_overlay_end(s->overlay, error);
}
