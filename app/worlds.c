#include "worlds.h"

#include "geometry.h"
#include "output.h"

#include <unistd.h>

static int32_t worker_count(const options *opts, world_use use) {
    const double processors = clamp((double)sysconf(_SC_NPROCESSORS_ONLN), 1, KARST_THREAD_LIMIT);
    if (use == WORLD_FOR_FRAMES) {
        return (int32_t)option_number(opts, OPTION_THREADS, fmax(1, processors - 1));
    }
    return (int32_t)fmax(0, option_number(opts, OPTION_THREADS, processors) - 1);
}

karst_result world_describe(const options *opts, const source *terrain, world_use use,
                            karst_world_desc *desc, karst_error *error) {
    *desc = karst_world_defaults();
    if (terrain->finite && box_size(terrain->subject).x == 0) {
        return karst_fail(error, KARST_ERROR_FORMAT, "%s: has no visible voxels%s%s",
                          source_name(terrain), *terrain->why_empty ? ": " : "",
                          terrain->why_empty);
    }
    desc->generator = terrain->generator;
    desc->blocks = terrain->blocks;
    desc->iso = terrain->iso;
    desc->map = terrain->map;
    desc->query_distance = 0;
    desc->simd = opts->simd;
    desc->jobs_per_frame =
        (int32_t)option_number(opts, OPTION_JOBS_PER_FRAME, desc->jobs_per_frame);
    desc->threads = worker_count(opts, use);
    return KARST_OK;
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

karst_result world_report(const options *opts, const karst_world *world, world_use use,
                          const world_tally *tally, karst_error *error) {
    if (!option_given(opts, OPTION_STATS)) {
        return KARST_OK;
    }
    const karst_world_stats stats = karst_world_get_stats(world);
    const int workers = karst_world_get_desc(world)->threads;
    const int threads = use == WORLD_FOR_BATCH || workers == 0 ? workers + 1 : workers;
    // Workers carry on while the caller writes or draws, and that work must not go uncounted.
    const double work = stats.generate_seconds + stats.light_seconds + stats.mesh_seconds;
    const double world_seconds = fmax(tally->waited, work / threads);
    const uint64_t triangles = stats.triangles + tally->gpu_triangles;
    // clang-format off
    return output_json(json_pack("{sI sI sf sI sf sf sf si ss ss}",
                                 "chunks", (json_int_t)stats.meshes,
                                 "triangles", (json_int_t)triangles,
                                 "world_seconds", world_seconds,
                                 "world_peak_bytes", (json_int_t)stats.peak_bytes,
                                 "generate_seconds", stats.generate_seconds,
                                 "light_seconds", stats.light_seconds,
                                 "mesh_seconds", stats.mesh_seconds,
                                 "threads", threads,
                                 "mesher", tally->on_gpu ? "gpu" : "cpu",
                                 "simd", karst_simd_name(karst_simd_resolve(opts->simd))),
                       error);
    // clang-format on
}
