// karst play: the loop that joins the window, the input and the scene.
#include "clock.h"
#include "commands.h"
#include "failure.h"
#include "play/input.h"
#include "play/title.h"
#include "scenes.h"
#include "view/view.h"

// After a longer stall the camera moves no further than for this.
#define LONGEST_STEP_SECONDS 1.0
#define RETRY_SECONDS 0.1

typedef struct quality {
    view_defaults view;
    uint32_t samples;
} quality;

static const quality on_gpu = {{1280, 720, .distance = DEFAULT_VIEW_DISTANCE, DEFAULT_COLUMNS},
                               .samples = 4};
static const quality in_software = {{800, 450, .distance = 192, 768 * 768}, .samples = 1};

typedef struct game {
    window window;
    input input;
    title title;
    view view;
    variation variation;
    karst_scene *scene;
    double waited;
} game;

static karst_result set_up(game *g, const options *opts, const source *terrain,
                           karst_error *error) {
    karst_world_desc world;
    TRY(world_describe(opts, terrain, WORLD_FOR_FRAMES, &world, error));
    TRY(window_connect(&g->window, error));
    const karst_device_info *device = karst_device_get_info(g->window.device);
    const quality defaults = device->is_software ? in_software : on_gpu;
    TRY(view_choose(opts, terrain, defaults.view, &g->view, error));
    world.view_distance = g->view.distance;
    TRY(scene_create(opts, terrain, g->window.device, &world, g->view.eye.position, &g->scene,
                     error));
    variation_begin(&g->variation, opts, terrain);
    TRY(window_open(&g->window, g->view.width, g->view.height, defaults.samples, error));
    input_attach(&g->input, g->window.glfw);
    fprintf(stderr, "Drawing with %s\n\n" INPUT_HELP, device->name);
    return KARST_OK;
}

static karst_result play_frame(game *g, double seconds, karst_error *error) {
    TRY(variation_apply(&g->variation, input_read_tweak(&g->input), g->scene, error));
    const steering wish = input_read(&g->input);
    flight_step(&g->view.eye, &wish, flight_speed(g->view.subject_size),
                fmin(seconds, LONGEST_STEP_SECONDS));
    const karst_camera camera = view_camera(&g->view);
    const double start = clock_seconds();
    TRY(karst_scene_update(g->scene, &camera, error));
    g->waited += clock_seconds() - start;
    title_update(&g->title, g->window.glfw, seconds, g->view.eye, g->variation.label, g->scene);
    return window_draw(&g->window, g->scene, &g->view.look, error);
}

static karst_result loop(game *g, karst_error *error) {
    double before = clock_seconds();
    while (!glfwWindowShouldClose(g->window.glfw)) {
        if (window_is_minimised(&g->window)) {
            glfwWaitEvents();
            before = clock_seconds();
            continue;
        }
        const double now = clock_seconds();
        const karst_result drawn = play_frame(g, now - before, error);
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

static karst_result play(game *g, const options *opts, const source *terrain, karst_error *error) {
    TRY(set_up(g, opts, terrain, error));
    TRY(loop(g, error));
    return scene_report(opts, g->scene, WORLD_FOR_FRAMES, g->waited, error);
}

static karst_result run_play(const options *opts, const source *terrain, karst_error *error) {
    game g = {0};
    const karst_result result = play(&g, opts, terrain, error);
    karst_scene_destroy(g.scene);
    window_close(&g.window);
    return result;
}

const command play_command = {
    .name = "play",
    .arguments = "[SOURCE]",
    .summary = "fly through it in a window",
    .details = "Controls:\n" INPUT_HELP,
    .takes = SOURCE_OPTIONS | WORLD_OPTIONS | PICTURE_OPTIONS,
    .check = view_check,
    .run = run_play,
};
