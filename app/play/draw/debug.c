// The debug view's figures and chunk borders. The renderer draws its wireframe.
#include "play/draw/parts.h"
#include "play/draw/words.h"

#include <inttypes.h>
#include <string.h>

#define MEGABYTE 1048576.0

static const karst_rgba OWN_BORDER = {255, 220, 0, 255}, OTHER_BORDER = {255, 64, 255, 255};

static karst_bounds chunk_around(karst_vec3 point) {
    const double size = KARST_CHUNK_SIZE;
    const karst_vec3 corner = {floor(point.x / size) * size, floor(point.y / size) * size,
                               floor(point.z / size) * size};
    return (karst_bounds){corner, vec3_along(corner, (karst_vec3){1, 1, 1}, size)};
}

// The player's chunk, with hoops that show where its walls meet the ground, and those around it.
static void draw_borders(const canvas *c, karst_vec3 eye) {
    for (int index = 0; index < 27; index++) {
        const karst_int3 offset = {index % 3 - 1, index / 3 % 3 - 1, index / 9 - 1};
        canvas_cage(c, chunk_around(vec3_along(eye, vec3_of(offset), KARST_CHUNK_SIZE)), 0.5F,
                    OTHER_BORDER);
    }
    const karst_bounds own = chunk_around(eye);
    for (int inset = 0; inset < KARST_CHUNK_SIZE / 2; inset += KARST_CHUNK_SIZE / 8) {
        canvas_cage(c, (karst_bounds){vec3_raised(own.min, inset), vec3_raised(own.max, -inset)},
                    inset ? 0.5F : 1, OWN_BORDER);
    }
}

static void describe(const stage *s, char *text, size_t size) {
    const game *g = s->game;
    const karst_world_stats world = karst_world_get_stats(g->world);
    const karst_renderer_stats drawn = karst_renderer_get_stats(karst_scene_get_renderer(s->scene));
    karst_light_levels light = {0};
    (void)karst_world_get_light(g->world, karst_voxel_at(game_eye(g).position), &light, NULL);
    snprintf(text, size,
             "frame %.1f ms, longest %.1f\n"
             "chunks %" PRIu64 " drawn of %" PRIu64 ", %" PRIu64 " edited\n"
             "triangles %" PRIu64 " drawn of %" PRIu64 "\n"
             "jobs %" PRIu64 " running, %" PRIu64 " to load\n"
             "memory %.1f MB, device %.1f, undo %.1f\n"
             "%s, %s\n%s\nfacing %s\n"
             "sun %u, lamps %u %u %u\n%s%s",
             s->pace.mean * 1000, s->pace.longest * 1000, drawn.chunks_drawn, drawn.chunks,
             world.edited_chunks, drawn.triangles_drawn, drawn.triangles, world.jobs_running,
             stage_pending(s), (double)world.bytes / MEGABYTE,
             (double)drawn.device_bytes / MEGABYTE, (double)world.history_bytes / MEGABYTE,
             words_for_position(g).text, player_state(&g->player), words_for_heading(g).text,
             words_for_target(g).text, light.sun, karst_glow_level(light.lamps, KARST_RED),
             karst_glow_level(light.lamps, KARST_GREEN), karst_glow_level(light.lamps, KARST_BLUE),
             s->terrain, *s->terrain ? "\n" : "");
}

void draw_debug(const canvas *c, const stage *s) {
    draw_borders(c, game_eye(s->game).position);
    char text[1024];
    describe(s, text, sizeof text);
    float height = MARGIN;
    for (const char *line = text; (line = strchr(line, '\n')); line++) {
        height += LINE_HEIGHT;
    }
    canvas_fill(c, MARGIN, MARGIN, karst_overlay_text_width(text) + 2 * MARGIN, height, PANEL);
    canvas_text(c, 2 * MARGIN, 2 * MARGIN, INK, text);
}
