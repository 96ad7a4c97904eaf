// karst play: the loop that joins the window, the input, the game and the scene.
#include "clock.h"
#include "commands.h"
#include "failure.h"
#include "interrupt.h"
#include "play/controls.h"
#include "play/game/building.h"
#include "play/input.h"
#include "play/keeper.h"
#include "play/screenshot.h"
#include "play/setting.h"
#include "play/title.h"
#include "scenes.h"
#include "source/saved.h"
#include "view/sights.h"
#include "view/view.h"

#include <stdlib.h>

#define RETRY_SECONDS 0.1
#define RESTING_SECONDS 0.25 // Between two looks for a signal, while minimised.
#define WARNING_SECONDS 60

// What suits a kind of device, where no option says otherwise.
typedef struct device_defaults {
    view_defaults view;
    uint32_t samples;
} device_defaults;

static const device_defaults on_gpu = {
    {1280, 720, DEFAULT_VIEW_DISTANCE, DEFAULT_DETAIL_DISTANCE, .columns = 2048 * 2048,
     .widest = 4096},
    .samples = 4,
};
static const device_defaults in_software = {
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
    keeper keeper;
    memory remembered;
    bool has_memory;
    double waited; // Seconds spent updating the scene, for --stats.
} sandbox;

static void begin_game(sandbox *s, const options *opts, landmarks places) {
    game *g = &s->game;
    g->hotbar = hotbar_make(&s->stock);
    g->hour = s->has_memory ? option_number(opts, OPTION_TIME, s->remembered.hour) : s->view.hour;
    g->player.flight_speed = flight_speed(s->view.subject_size);
    game_enter(g, karst_scene_get_world(s->stage.scene), places);
    if (view_is_given(opts)) {
        player_hover(&g->player, places.overview);
    } else if (s->has_memory) {
        player_resume(&g->player, s->remembered.feet, s->remembered.is_flying);
    } else if (isfinite(s->view.subject_size)) {
        notice_post(&g->notice, "O shows all of it from the air");
    }
    if (s->has_memory) {
        memory_restore_kit(&s->remembered, g);
    }
}

static karst_result find_places(sandbox *s, const options *opts, const source *seen,
                                view_defaults defaults, landmarks *places, karst_error *error) {
    TRY(view_choose(opts, seen, defaults, &s->view, error));
    *places = (landmarks){.overview = s->view.eye};
    if (s->has_memory && s->remembered.has_start) {
        places->start = s->remembered.start;
        places->has_start = true;
        return KARST_OK;
    }
    return setting_find_start(opts, seen, s->view.distance, places, error);
}

static karst_result look_around(sandbox *s, const options *opts, const source *terrain,
                                view_defaults defaults, landmarks *places, karst_error *error) {
    const karst_result recalled = memory_read(terrain, &s->remembered, error);
    TRY(recalled);
    s->has_memory = recalled == KARST_OK;
    sights seen;
    karst_result result = sights_open(terrain, opts->simd, s->has_memory, &seen, error);
    result = result < 0 ? result : find_places(s, opts, &seen.terrain, defaults, places, error);
    sights_close(&seen);
    return result;
}

static karst_result set_up(sandbox *s, const options *opts, const source *terrain,
                           karst_error *error) {
    stock_make(&s->stock, terrain);
    karst_world_desc world;
    TRY(setting_describe(opts, terrain, &s->stock, &world, error));
    TRY(window_connect(&s->window, error));
    karst_device *device = s->window.device;
    const device_defaults defaults =
        karst_device_get_info(device)->is_software ? in_software : on_gpu;
    landmarks places;
    TRY(look_around(s, opts, terrain, defaults.view, &places, error));
    world.view_distance = s->view.distance;
    world.detail_distance = s->view.detail_distance;

    s->stage = (stage){.game = &s->game, .look = s->view.look, .terrain = s->variation.label};
    TRY(scene_create(opts, terrain, device, &world, s->view.eye.position, &s->stage.scene, error));
    TRY(karst_scene_set_palette(s->stage.scene, &s->stock.palette, error));
    TRY(karst_overlay_create(device, KARST_WINDOW_FRAMES_IN_FLIGHT, &s->stage.overlay, error));
    variation_begin(&s->variation, opts, terrain);
    begin_game(s, opts, places);
    // --stats has standard output to itself.
    s->keeper =
        (keeper){&s->game, terrain, .news = option_given(opts, OPTION_STATS) ? stderr : stdout};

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

static void keep_and_log(sandbox *s) {
    log_notice(&s->game.notice); // Before the keeper can replace it.
    keeper_follow(&s->keeper);
    log_notice(&s->game.alarm);
    log_notice(&s->game.notice);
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
    keep_and_log(s);
    return show(s, asked.screenshot, error);
}

// With no frames, the world is updated only for as long as it has something to save.
static karst_result rest(sandbox *s, karst_error *error) {
    game *g = &s->game;
    building_release(g, g->stroke.hand);
    if (s->keeper.terrain->saved && karst_world_save_status(g->world, NULL) != KARST_OK) {
        TRY(karst_world_update(g->world, error));
    }
    keep_and_log(s);
    glfwWaitEventsTimeout(RESTING_SECONDS);
    return KARST_OK;
}

static karst_result loop(sandbox *s, karst_error *error) {
    double before = clock_seconds();
    while (!glfwWindowShouldClose(s->window.glfw) && interrupt_check(NULL) == KARST_OK) {
        if (window_is_minimised(&s->window)) {
            TRY(rest(s, error));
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

// Xlib calls exit when it loses the display, as it does at a logout.
static keeper *unfinished;

static void finish_at_exit(void) {
    karst_error error;
    if (unfinished && keeper_finish(unfinished, &error) != KARST_OK) {
        fprintf(stderr, "karst: %s\n", error.message);
    }
}

// A player whose edits could go nowhere gets one chance to make room for them.
static karst_result play_and_keep(sandbox *s, karst_error *error) {
    karst_error cause;
    karst_result played = loop(s, error);
    karst_result kept = keeper_finish(&s->keeper, &cause);
    if (kept < 0 && played >= 0 && interrupt_check(NULL) == KARST_OK) {
        fprintf(stderr, "%s\n", cause.message);
        notice_post(&s->game.notice, "Your edits could not be saved. Esc tries again, and quits");
        s->game.notice.seconds_left = WARNING_SECONDS;
        glfwSetWindowShouldClose(s->window.glfw, GLFW_FALSE);
        played = loop(s, error);
        kept = keeper_finish(&s->keeper, &cause);
    }
    if (kept == KARST_OK) {
        return played;
    }
    return played < 0 ? karst_fail(error, played, "%s; %s", error->message, cause.message)
                      : karst_fail(error, cause.code, "%s", cause.message);
}

static karst_result play(sandbox *s, const options *opts, const source *terrain,
                         karst_error *error) {
    TRY(set_up(s, opts, terrain, error));
    if (terrain->saved) {
        saved_keep(terrain->saved);
    }
    interrupt_defer(); // A signal is now one more way to quit.
    atexit(finish_at_exit);
    unfinished = &s->keeper;
    const karst_result result = play_and_keep(s, error);
    unfinished = NULL;
    log_notice(&s->game.notice);
    TRY(result);
    return scene_report(opts, s->stage.scene, WORLD_FOR_FRAMES, s->waited, error);
}

static karst_result check_play(const options *opts, karst_error *error) {
    TRY(saved_check_options(opts, error));
    return view_check(opts, error);
}

static karst_result run_play(const options *opts, const source *terrain, karst_error *error) {
    sandbox s = {0};
    const karst_result result = play(&s, opts, terrain, error);
    window_end_frames(&s.window);
    karst_overlay_destroy(s.stage.overlay);
    karst_scene_destroy(s.stage.scene);
    variation_end(&s.variation);
    window_close(&s.window);
    return result;
}

const command play_command = {
    .name = "play",
    .arguments = "[SOURCE]",
    .summary = "walk, dig and build in a window",
    .details = "Starts standing on the ground, or flying if --camera or --look-at is given.\n"
               "Saves as it goes to --save or to a saved SOURCE, where it resumes. Otherwise a\n"
               "run that made edits writes a new file when it ends, and prints its name.\n\n"
               "Controls:\n" CONTROLS_TEXT,
    .takes = SOURCE_OPTIONS | WORLD_OPTIONS | PICTURE_OPTIONS | OPTION(SAVE),
    .use = SOURCE_TO_CHANGE,
    .check = check_play,
    .run = run_play,
};
