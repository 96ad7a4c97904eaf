#include "worlds.h"

#include "failure.h"
#include "geometry.h"
#include "output.h"

static uint64_t memory_budget(const options *opts) {
    return option_given(opts, OPTION_MEMORY_BUDGET)
               ? (uint64_t)option_number(opts, OPTION_MEMORY_BUDGET, 0) << 20
               : karst_world_defaults().memory_budget;
}

static int32_t worker_count(const options *opts, world_use use) {
    if (!option_given(opts, OPTION_THREADS)) {
        return KARST_THREADS_AUTO;
    }
    const int32_t threads = (int32_t)option_number(opts, OPTION_THREADS, 0);
    return use == WORLD_FOR_FRAMES ? threads : MAX(0, threads - 1);
}

karst_result world_describe(const options *opts, const source *terrain, world_use use,
                            karst_world_desc *desc, karst_error *error) {
    *desc = source_describe_world(terrain);
    if (terrain->finite && box_is_empty(terrain->subject) && !terrain->saved) {
        return karst_fail(error, KARST_ERROR_FORMAT, "%s: has no visible voxels%s%s",
                          source_name(terrain), *terrain->why_empty ? ": " : "",
                          terrain->why_empty);
    }
    desc->query_distance = 0;
    desc->simd = opts->simd;
    desc->jobs_per_frame =
        (int32_t)option_number(opts, OPTION_JOBS_PER_FRAME, desc->jobs_per_frame);
    desc->threads = worker_count(opts, use);
    desc->coarse_first = use == WORLD_FOR_FRAMES;
    desc->memory_budget = use == WORLD_FOR_FRAMES ? memory_budget(opts) : UINT64_MAX;
    return KARST_OK;
}

static karst_result load_unseen(karst_world *world, karst_vec3 viewer, progress *line,
                                karst_error *error) {
    TRY(karst_world_add_viewer(world, viewer, NULL, error));
    karst_event event;
    karst_result result;
    while ((result = karst_world_wait(world, &event, error)) == KARST_OK) {
        progress_show(line, "Measuring", karst_world_get_stats(world).progress);
    }
    return result;
}

karst_result world_fit_budget(const options *opts, karst_world_desc *desc, karst_vec3 viewer,
                              progress *line, karst_error *error) {
    if (!option_given(opts, OPTION_MEMORY_BUDGET)) {
        return KARST_OK;
    }
    karst_world_desc trial = *desc;
    trial.memory_budget = memory_budget(opts);
    trial.coarse_first = 1;
    trial.threads = 0; // So that the outcome is the same on every run.
    karst_world *world;
    TRY(karst_world_create(&trial, &world, error));
    const karst_result result = load_unseen(world, viewer, line, error);
    desc->detail_distance = karst_world_get_stats(world).detail_distance;
    karst_world_destroy(world);
    return result;
}

karst_result world_check_surface(const options *opts, const karst_world *world, const char *verb,
                                 karst_error *error) {
    if (karst_world_get_stats(world).meshes > 0) {
        return KARST_OK;
    }
    const bool whole = isinf(karst_world_get_desc(world)->view_distance);
    return karst_fail(error, KARST_ERROR_ARGUMENT, "%s: nothing to %s: no surface lies %s",
                      output_path(opts), verb, whole ? "in the map" : "within the view distance");
}

// JSON has no infinity.
static json_t *distance_as_json(double distance) {
    return isinf(distance) ? json_null() : json_real(distance);
}

static json_t *levels_as_json(const karst_world_stats *stats) {
    json_t *levels = json_array();
    uint64_t left = stats->meshes;
    for (int level = 0; left > 0; left -= stats->level_meshes[level++]) {
        if (json_array_append_new(levels, json_integer((json_int_t)stats->level_meshes[level]))) {
            json_decref(levels);
            return NULL;
        }
    }
    return levels;
}

karst_result world_report(const options *opts, const karst_world *world, world_use use,
                          const world_tally *tally, karst_error *error) {
    if (!option_given(opts, OPTION_STATS)) {
        return KARST_OK;
    }
    const karst_world_stats stats = karst_world_get_stats(world);
    const karst_world_desc *desc = karst_world_get_desc(world);
    const int workers = desc->threads;
    const int threads = use == WORLD_FOR_BATCH || workers == 0 ? workers + 1 : workers;
    // Workers carry on while the caller writes or draws, and that work must not go uncounted.
    const double work = stats.generate_seconds + stats.light_seconds + stats.mesh_seconds;
    const double world_seconds = fmax(tally->waited, work / threads);
    const uint64_t triangles = stats.triangles + tally->gpu_triangles;
    // clang-format off
    return output_json(json_pack("{sI so sI so so sf sI sI sf sf sf si ss ss}",
                                 "chunks", (json_int_t)stats.meshes,
                                 "chunks_by_level", levels_as_json(&stats),
                                 "triangles", (json_int_t)triangles,
                                 "view_distance", distance_as_json(desc->view_distance),
                                 "detail_distance", distance_as_json(stats.detail_distance),
                                 "world_seconds", world_seconds,
                                 "world_peak_bytes", (json_int_t)stats.peak_bytes,
                                 "mesh_bytes", (json_int_t)stats.host_bytes,
                                 "generate_seconds", stats.generate_seconds,
                                 "light_seconds", stats.light_seconds,
                                 "mesh_seconds", stats.mesh_seconds,
                                 "threads", threads,
                                 "mesher", tally->on_gpu ? "gpu" : "cpu",
                                 "simd", karst_simd_name(karst_simd_resolve(opts->simd))),
                       error);
    // clang-format on
}
