#include "scenes.h"

#include "failure.h"
#include "forecast.h"
#include "textures.h"

#include <math.h>
#include <unistd.h>

// Bytes for each triangle. In software the mesh and the work on it are all in main memory.
#define TRIANGLE_BYTES 16
#define SOFTWARE_TRIANGLE_BYTES 80
#define GIGABYTE (1 << 30)

static karst_result check_memory(const source *terrain, const karst_device *device,
                                 karst_world_desc world, karst_vec3 camera, karst_error *error) {
    world.outputs = KARST_OUTPUT_PACKED;
    forecast meshes;
    TRY(forecast_meshes(&world, camera, &meshes, error));
    const bool in_software = karst_device_get_info(device)->is_software;
    const double needed =
        (double)meshes.triangles * (in_software ? SOFTWARE_TRIANGLE_BYTES : TRIANGLE_BYTES);
    const double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    // A world that may drop detail stops at its budget.
    const bool is_bounded =
        isfinite(world.detail_distance) && (double)world.memory_budget < 0.75 * memory;
    if (needed > 0.75 * memory && !is_bounded) {
        return karst_fail(error, KARST_ERROR_LIMIT,
                          "%s: drawing it would take about %.1f GB of this machine's %.1f GB of "
                          "memory: give a shorter --detail-distance",
                          source_name(terrain), needed / GIGABYTE, memory / GIGABYTE);
    }
    return KARST_OK;
}

karst_result scene_create(const options *opts, const source *terrain, karst_device *device,
                          const karst_world_desc *world, karst_vec3 camera, karst_scene **scene,
                          karst_error *error) {
    TRY(check_memory(terrain, device, *world, camera, error));
    karst_renderer_desc desc = karst_renderer_defaults();
    desc.palette = &terrain->palette;
    if (terrain->layer == KARST_LAYER_BLOCKS || option_given(opts, OPTION_MESHER)) {
        desc.mesher = option_asks_for_gpu(opts) ? KARST_MESHER_GPU : KARST_MESHER_CPU;
    }
    if (option_given(opts, OPTION_TEXTURES)) {
        TRY(textures_read(opts->values[OPTION_TEXTURES].text, &desc.textures, error));
    }
    const karst_result result = karst_scene_create(device, world, &desc, scene, error);
    textures_free(&desc.textures);
    return result;
}

karst_result scene_report(const options *opts, karst_scene *scene, world_use use, double waited,
                          karst_error *error) {
    world_tally tally = {.waited = waited};
    if (karst_scene_get_mesher(scene) == KARST_MESHER_GPU) {
        const karst_renderer_stats drawn =
            karst_renderer_get_stats(karst_scene_get_renderer(scene));
        tally.on_gpu = true;
        const uint64_t from_world = karst_world_get_stats(karst_scene_get_world(scene)).triangles;
        tally.gpu_triangles = drawn.triangles > from_world ? drawn.triangles - from_world : 0;
    }
    return world_report(opts, karst_scene_get_world(scene), use, &tally, error);
}
