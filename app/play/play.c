// karst play: the loop that joins the window, the input, the game and the scene.
#include "clock.h"
#include "commands.h"
#include "failure.h"
#include "play/controls.h"
#include "play/input.h"
#include "play/screenshot.h"
#include "play/setting.h"
#include "play/title.h"
#include "scenes.h"
#include "view/view.h"

#define RETRY_SECONDS 0.1

typedef struct quality {
    view_defaults view;
    uint32_t samples;
} quality;

static const quality on_gpu = {
    {1280, 720, DEFAULT_VIEW_DISTANCE, DEFAULT_DETAIL_DISTANCE, .columns = 2048 * 2048,
     .widest = 4096},
    .samples = 4,
};
static const quality in_software = {
    {800, 450, .distance = 1024, .detail_distance = 64, .columns = 512 * 512, .widest = 1024},
    .samples = 1,
};

typedef struct sandbox {
    window window;
    input input;
    stock stock;
    game game;
    stage stage;
    view view;
    variation variation;
    double waited;
} sandbox;

static void begin_game(sandbox *s, const options *opts, landmarks places) {
    game *g = &s->game;
    g->hotbar = hotbar_make(&s->stock);
    g->hour = s->view.hour;
    g->player.flight_speed = flight_speed(s->view.subject_size);
    if (option_given(opts, OPTION_CAMERA) || option_given(opts, OPTION_LOOK_AT)) {
        player_hover(&g->player, places.overview);
    } else if (isfinite(s->view.subject_size)) {
        notice_post(&g->notice, "O shows all of it from the air");
    }
    game_enter(g, karst_scene_get_world(s->stage.scene), places);
}

static karst_result set_up(sandbox *s, const options *opts, const source *terrain,
                           karst_error *error) {
    stock_make(&s->stock, terrain);
    karst_world_desc world;
    TRY(setting_describe(opts, terrain, &s->stock, &world, error));
    TRY(window_connect(&s->window, error));
    karst_device *device = s->window.device;
    const quality defaults = karst_device_get_info(device)->is_software ? in_software : on_gpu;
    TRY(view_choose(opts, terrain, defaults.view, &s->view, error));
    world.view_distance = s->view.distance;
    world.detail_distance = s->view.detail_distance;
    landmarks places = {.overview = s->view.eye};
    TRY(setting_find_start(opts, terrain, s->view.distance, &places, error));

    s->stage = (stage){.game = &s->game, .look = s->view.look, .terrain = s->variation.label};
    TRY(scene_create(opts, terrain, device, &world, s->view.eye.position, &s->stage.scene, error));
    TRY(karst_scene_set_palette(s->stage.scene, &s->stock.palette, error));
    TRY(karst_overlay_create(device, KARST_WINDOW_FRAMES_IN_FLIGHT, &s->stage.overlay, error));
    variation_begin(&s->variation, opts, terrain);
    begin_game(s, opts, places);

    const karst_quality asked = s->view.look.quality;
    const uint32_t samples = !asked ? defaults.samples : asked == KARST_QUALITY_LOW ? 1 : 4;
    TRY(window_open(&s->window, s->view.width, s->view.height, samples, error));
    input_attach(&s->input, s->window.glfw, &s->game);
    fprintf(stderr, "Drawing with %s. H shows the controls, B frees the cursor and Esc quits.\n",
            karst_device_get_info(device)->name);
    return KARST_OK;
}

static void take_screenshot(sandbox *s, const karst_frame *like) {
    karst_error error;
    notice *news = &s->game.notice;
    const karst_result result =
        screenshot_take(s->window.device, &s->stage, like->width, like->height, news, &error);
    notice_failure(news, result, &error);
}

// Gives KARST_NOT_READY while there is nowhere to draw.
static karst_result show(sandbox *s, bool takes_screenshot, karst_error *error) {
    karst_frame frame;
    const karst_result begun = window_begin(&s->window, &frame, error);
    if (begun != KARST_OK) {
        return begun;
    }
    TRY(stage_draw(&s->stage, &frame, error));
    TRY(karst_window_end(s->window.target, error));
    if (takes_screenshot) {
        take_screenshot(s, &frame);
    }
    return KARST_OK;
}

static void log_notice(notice *news) {
    if (news->is_new) {
        fprintf(stderr, "%s\n", news->text);
        news->is_new = false;
    }
}

static karst_result play_frame(sandbox *s, double seconds, karst_error *error) {
    const requests asked = input_take_requests(&s->input);
    TRY(variation_apply(&s->variation, asked.change, s->stage.scene, &s->game, error));
    game_advance(&s->game, seconds);
    s->view.eye = game_camera(&s->game);
    s->stage.camera = view_camera(&s->view);
    const double start = clock_seconds();
    TRY(karst_scene_update(s->stage.scene, &s->stage.camera, error));
    s->waited += clock_seconds() - start;
    if (pace_count(&s->stage.pace, seconds) || (asked.title && s->stage.pace.mean > 0)) {
        title_write(s->window.glfw, &s->stage);
    }
    const karst_result result = show(s, asked.screenshot, error);
    log_notice(&s->game.notice);
    return result;
}

static karst_result loop(sandbox *s, karst_error *error) {
    double before = clock_seconds();
    while (!glfwWindowShouldClose(s->window.glfw)) {
        if (window_is_minimised(&s->window)) {
            glfwWaitEvents();
            before = clock_seconds();
            continue;
        }
        const double now = clock_seconds();
        const karst_result drawn = play_frame(s, now - before, error);
        TRY(drawn);
        before = now;
        if (drawn == KARST_NOT_READY) {
            glfwWaitEventsTimeout(RETRY_SECONDS);
        } else {
            glfwPollEvents();
        }
    }
    return KARST_OK;
}

static karst_result play(sandbox *s, const options *opts, const source *terrain,
                         karst_error *error) {
    TRY(set_up(s, opts, terrain, error));
    TRY(loop(s, error));
    return scene_report(opts, s->stage.scene, WORLD_FOR_FRAMES, s->waited, error);
}

static karst_result run_play(const options *opts, const source *terrain, karst_error *error) {
    sandbox s = {0};
    const karst_result result = play(&s, opts, terrain, error);
    window_end_frames(&s.window);
    karst_overlay_destroy(s.stage.overlay);
    karst_scene_destroy(s.stage.scene);
    window_close(&s.window);
    return result;
}

const command play_command = {
    .name = "play",
    .arguments = "[SOURCE]",
    .summary = "walk, dig and build in a window",
    .details = "Starts standing on the ground, or flying if --camera or --look-at is given.\n\n"
               "Controls:\n" CONTROLS_TEXT,
    .takes = SOURCE_OPTIONS | WORLD_OPTIONS | PICTURE_OPTIONS,
    .check = view_check,
    .run = run_play,
};
