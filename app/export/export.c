// karst export: plain triangles, written as the world makes them.
#include "karst/export.h"
#include "clock.h"
#include "commands.h"
#include "export/gpu_ground.h"
#include "failure.h"
#include "forecast.h"
#include "interrupt.h"
#include "output.h"
#include "progress.h"
#include "source/saved.h"
#include "view/view.h"
#include "worlds.h"

#define EXPORT_VIEW_DISTANCE 512 // Voxels, on endless terrain.
#define SWEEP_HEIGHT 1024        // Past where meshes come nearest first.

typedef struct exporting {
    const options *opts;
    const source *terrain;
    progress line;
    karst_world *world;
    forecast expected;
    world_tally tally;
    gpu_ground gpu;
} exporting;

static bool is_mesh(const char *path) {
    return karst_mesh_format_of(path) != KARST_FORMAT_UNKNOWN;
}

static karst_result check_reach(const options *opts, bool is_finite, karst_error *error) {
    if (is_finite) {
        return options_refuse(opts, REACH_OPTIONS,
                              "a file or a map of --size, which is exported whole", error);
    }
    if (!option_given(opts, OPTION_CAMERA)) {
        return karst_fail(error, WRONG_USAGE,
                          "endless terrain cannot be exported whole: give --size, or --camera");
    }
    return KARST_OK;
}

static karst_result check_export(const options *opts, karst_error *error) {
    if (!option_given(opts, OPTION_BAKE_LIGHT)) {
        TRY(options_refuse(opts, OPTION(AO_STRENGTH), "export without --bake-light", error));
    }
    TRY(output_check(opts, is_mesh, ".glb, .obj or .ply", error));
    return saved_is_source(opts) // It may be endless or not.
               ? KARST_OK
               : check_reach(opts, opts->source || option_given(opts, OPTION_SIZE), error);
}

// Far viewers get their meshes square by square. From above a corner that is one sweep over the
// map, whose front keeps fewer chunks in memory than a ring that grows from the centre.
static karst_vec3 sweeping_viewer(karst_box map) {
    return (karst_vec3){map.min.x, (double)map.max.y + SWEEP_HEIGHT, map.min.z};
}

static karst_result create_world(exporting *e, karst_error *error) {
    karst_world_desc desc;
    TRY(world_describe(e->opts, e->terrain, WORLD_FOR_BATCH, &desc, error));
    const bool whole = e->terrain->finite;
    desc.view_distance =
        whole ? INFINITY : option_number(e->opts, OPTION_VIEW_DISTANCE, EXPORT_VIEW_DISTANCE);
    desc.detail_distance =
        option_number(e->opts, OPTION_DETAIL_DISTANCE, whole ? INFINITY : DEFAULT_DETAIL_DISTANCE);
    desc.outputs = KARST_OUTPUT_TRIANGLES;
    desc.triangle_shading =
        option_given(e->opts, OPTION_BAKE_LIGHT) ? KARST_SHADE_OCCLUSION | KARST_SHADE_LIGHT : 0;
    const karst_vec3 viewer =
        whole ? sweeping_viewer(desc.map) : option_vec3(e->opts, OPTION_CAMERA);
    TRY(world_fit_budget(e->opts, &desc, viewer, &e->line, error));
    TRY(forecast_meshes(&desc, viewer, &e->expected, error));
    if (option_asks_for_gpu(e->opts)) {
        TRY(gpu_ground_open(&e->gpu, &e->tally, error));
        desc.outputs |= KARST_OUTPUT_GROUND_SAMPLES;
    }
    TRY(karst_world_create(&desc, &e->world, error));
    return karst_world_add_viewer(e->world, viewer, NULL, error);
}

static karst_result next_event(exporting *e, karst_event *event, karst_error *error) {
    TRY(interrupt_check(error));
    const double start = clock_seconds();
    const karst_result result = karst_world_wait(e->world, event, error);
    e->tally.waited += clock_seconds() - start;
    return result;
}

static karst_result add_meshes(exporting *e, karst_export *writer, karst_error *error) {
    TRY(karst_export_check_room(writer, e->expected.vertices, e->expected.triangles, error));
    karst_event event;
    karst_result result;
    while ((result = next_event(e, &event, error)) == KARST_OK) {
        TRY(karst_export_add_event(writer, &event, error));
        TRY(gpu_ground_add(&e->gpu, &event, writer, error));
        progress_show(&e->line, "Exporting", karst_world_get_stats(e->world).progress);
    }
    TRY(result);
    TRY(gpu_ground_flush(&e->gpu, writer, error));
    progress_end(&e->line);
    source_report_damage(e->terrain, e->world);
    TRY(world_check_surface(e->opts, e->world, "export", error));
    // Before the file takes its place, so that failing to print leaves none.
    TRY(world_report(e->opts, e->world, WORLD_FOR_BATCH, &e->tally, error));
    return interrupt_check(error);
}

static karst_result write_file(exporting *e, karst_error *error) {
    karst_export_desc desc = karst_export_defaults();
    desc.palette = &e->terrain->palette;
    desc.bake_light = option_given(e->opts, OPTION_BAKE_LIGHT);
    desc.occlusion_strength =
        (float)option_number(e->opts, OPTION_AO_STRENGTH, desc.occlusion_strength);
    desc.use_thread = karst_world_get_desc(e->world)->threads != 0;
    karst_export *writer;
    TRY(karst_export_open(output_path(e->opts), &desc, &writer, error));
    const karst_result result = add_meshes(e, writer, error);
    if (result < 0) {
        karst_export_abandon(writer);
        return result;
    }
    progress_step(&e->line, "Finishing");
    return karst_export_finish(writer, error);
}

static karst_result export_world(exporting *e, karst_error *error) {
    TRY(check_reach(e->opts, e->terrain->finite, error));
    TRY(create_world(e, error));
    interrupt_defer();
    const karst_result written = write_file(e, error);
    progress_end(&e->line);
    interrupt_allow();
    return written;
}

static karst_result run_export(const options *opts, const source *terrain, karst_error *error) {
    exporting e = {.opts = opts, .terrain = terrain, .line = progress_begin()};
    const karst_result result = export_world(&e, error);
    karst_world_destroy(e.world);
    gpu_ground_close(&e.gpu);
    return result;
}

const command export_command = {
    .name = "export",
    .arguments = "[SOURCE] -o FILE.glb|.obj|.ply",
    .summary = "write a mesh; needs no GPU",
    .details = "Writes all of a file or of a map of --size. For endless terrain give --camera, to\n"
               "write all within --view-distance of it, ever coarser past --detail-distance.\n"
               "--size and --origin crop a saved world.\n",
    .takes = OPTION(OUTPUT) | SOURCE_OPTIONS | WORLD_OPTIONS | OPTION(BAKE_LIGHT),
    .check = check_export,
    .run = run_export,
};
