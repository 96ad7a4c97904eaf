#include "play/draw/parts.h"
#include "play/game/building.h"

#define RING_SEGMENTS 48
#define ARM 4.0F // Of the crosshair.

// Neither light nor dark, so that they show on snow and in caves.
static const karst_rgba OUTLINE = {0, 190, 255, 255}, REFUSED = {255, 120, 40, 255};
static const karst_rgba SHADOW = {0, 0, 0, 200};

static void draw_crosshair(const canvas *c) {
    const float x = c->width / 2 - 0.5F, y = c->height / 2 - 0.5F;
    canvas_fill(c, x - ARM - 0.5F, y - 0.5F, 2 * ARM + 2, 2, SHADOW);
    canvas_fill(c, x - 0.5F, y - ARM - 0.5F, 2, 2 * ARM + 2, SHADOW);
    canvas_fill(c, x - ARM, y, 2 * ARM + 1, 1, INK);
    canvas_fill(c, x, y - ARM, 1, 2 * ARM + 1, INK);
}

static void draw_ring(const canvas *c, karst_shape ball, karst_vec3 across, karst_vec3 up,
                      float width, karst_rgba colour) {
    karst_vec3 last = vec3_along(ball.from, across, ball.radius);
    for (int i = 1; i <= RING_SEGMENTS; i++) {
        const double angle = 2 * PI * i / RING_SEGMENTS;
        const karst_vec3 next = vec3_along(vec3_along(ball.from, across, ball.radius * cos(angle)),
                                           up, ball.radius * sin(angle));
        canvas_line(c, last, next, width, colour);
        last = next;
    }
}

// Lines of longitude and latitude. The terrain hides the buried part.
static void draw_ball(const canvas *c, karst_shape ball, double yaw, karst_rgba colour) {
    const karst_vec3 up = {0, 1, 0};
    for (int i = 0; i < 4; i++) {
        draw_ring(c, ball, heading_forward((heading){yaw + (i + 0.5) * PI / 4, 0}), up, 0.5F,
                  colour);
    }
    for (int i = -2; i <= 2; i++) {
        const double latitude = i * 30 * DEGREE + 5 * DEGREE;
        const karst_shape level = {.from = vec3_raised(ball.from, ball.radius * sin(latitude)),
                                   .radius = ball.radius * cos(latitude)};
        draw_ring(c, level, (karst_vec3){1, 0, 0}, (karst_vec3){0, 0, 1}, i == 0 ? 1 : 0.5F,
                  colour);
    }
}

static karst_bounds cube_of(karst_int3 voxel) {
    return (karst_bounds){vec3_of(voxel), vec3_of(voxel_box(voxel).max)};
}

void draw_highlight(const canvas *c, const game *g) {
    draw_crosshair(c);
    karst_hit target;
    if (!game_target(g, &target)) {
        return;
    }
    const dab use = building_plan(g, HAND_USE, &target);
    if (!use.is_one_block) {
        draw_ball(c, use.edit.shape, g->player.facing.yaw, use.is_refused ? REFUSED : OUTLINE);
    } else if (target.layer == KARST_LAYER_BLOCKS) {
        canvas_cage(c, cube_of(target.voxel), 1, OUTLINE);
    } else {
        canvas_cage(c, cube_of(target.adjacent), 1, use.is_refused ? REFUSED : OUTLINE);
    }
}
