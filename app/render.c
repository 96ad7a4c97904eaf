// karst render: one finished frame, as a PNG file.
#include "clock.h"
#include "commands.h"
#include "failure.h"
#include "interrupt.h"
#include "karst/export.h"
#include "karst/vulkan.h"
#include "names.h"
#include "output.h"
#include "progress.h"
#include "scenes.h"
#include "view/sights.h"
#include "view/view.h"

// A larger picture would need gigabytes to be anti-aliased.
#define SMOOTHED_PIXEL_LIMIT (4096 * 4096)

static const view_defaults picture_defaults = {
    .width = 1280,
    .height = 720,
    .distance = DEFAULT_VIEW_DISTANCE,
    .detail_distance = DEFAULT_DETAIL_DISTANCE,
    .columns = 2048 * 2048,
    .widest = INFINITY,
    .is_still = true,
};

typedef struct rendering {
    const options *opts;
    view view;
    progress line;
    karst_device *device;
    karst_picture *picture;
    karst_scene *scene;
    double waited;
} rendering;

static const char *picture_extension(int row) {
    return row == 0 ? ".png" : NULL;
}

static bool is_picture(const char *path) {
    return names_find_extension(picture_extension, path) >= 0;
}

static karst_result check_render(const options *opts, karst_error *error) {
    TRY(view_check(opts, error));
    return output_check(opts, is_picture, picture_extension(0), error);
}

static karst_result choose_view(rendering *r, const source *terrain, karst_error *error) {
    sights seen;
    karst_result result = sights_open(terrain, r->opts->simd, view_is_given(r->opts), &seen, error);
    if (result >= 0) {
        result = view_choose(r->opts, &seen.terrain, picture_defaults, &r->view, error);
    }
    sights_close(&seen);
    return result;
}

static karst_result set_up(rendering *r, const source *terrain, karst_error *error) {
    karst_world_desc world;
    TRY(world_describe(r->opts, terrain, WORLD_FOR_BATCH, &world, error));
    TRY(choose_view(r, terrain, error));
    world.view_distance = r->view.distance;
    world.detail_distance = r->view.detail_distance;
    world.outputs = KARST_OUTPUT_PACKED;
    world.query_distance = world.generator.sea.block ? 1 : 0; // To know if the camera is in it.
    TRY(world_fit_budget(r->opts, &world, r->view.eye.position, &r->line, error));
    const uint32_t samples = r->view.width * r->view.height <= SMOOTHED_PIXEL_LIMIT ? 4 : 1;
    TRY(karst_device_create(NULL, &r->device, error));
    TRY(karst_picture_create(r->device, r->view.width, r->view.height, samples, &r->picture,
                             error));
    return scene_create(r->opts, terrain, r->device, &world, r->view.eye.position, &r->scene,
                        error);
}

static karst_result load(rendering *r, karst_error *error) {
    const karst_camera camera = view_camera(&r->view);
    const karst_world *world = karst_scene_get_world(r->scene);
    const double start = clock_seconds();
    karst_result result;
    while ((result = karst_scene_load(r->scene, &camera, error)) == KARST_OK) {
        progress_show(&r->line, "Building", karst_world_get_stats(world).progress);
    }
    r->waited = clock_seconds() - start;
    return result;
}

static karst_result draw_and_write(rendering *r, karst_error *error) {
    progress_step(&r->line, "Drawing");
    karst_frame frame;
    const karst_rgba *pixels;
    TRY(karst_picture_begin(r->picture, &frame, error));
    TRY(karst_scene_draw(r->scene, &frame, &r->view.look, error));
    TRY(karst_picture_end(r->picture, &pixels, error));

    progress_step(&r->line, "Writing");
    interrupt_defer();
    const karst_result result =
        karst_png_write(output_path(r->opts), pixels, r->view.width, r->view.height, error);
    progress_end(&r->line);
    interrupt_allow();
    return result;
}

static karst_result render(rendering *r, const source *terrain, karst_error *error) {
    TRY(set_up(r, terrain, error));
    TRY(load(r, error));
    progress_end(&r->line);
    source_report_damage(terrain, karst_scene_get_world(r->scene));
    if (terrain->finite) {
        TRY(world_check_surface(r->opts, karst_scene_get_world(r->scene), "draw", error));
    }
    // Before the file is written, so that failing to print leaves none.
    TRY(scene_report(r->opts, r->scene, WORLD_FOR_BATCH, r->waited, error));
    return draw_and_write(r, error);
}

static karst_result run_render(const options *opts, const source *terrain, karst_error *error) {
    rendering r = {.opts = opts, .line = progress_begin()};
    const karst_result result = render(&r, terrain, error);
    progress_end(&r.line);
    karst_scene_destroy(r.scene);
    karst_picture_destroy(r.picture);
    karst_device_destroy(r.device);
    return result;
}

const command render_command = {
    .name = "render",
    .arguments = "[SOURCE] -o FILE.png",
    .summary = "draw a picture; needs no display",
    .details = "Draws one finished frame, 1280x720 by default. Unless told otherwise the camera\n"
               "frames a file or a map of --size, and stands on a hill in endless terrain,\n"
               "or faces its edits. --size and --origin crop a saved world.\n",
    .takes = OPTION(OUTPUT) | SOURCE_OPTIONS | WORLD_OPTIONS | PICTURE_OPTIONS,
    .check = check_render,
    .run = run_render,
};
