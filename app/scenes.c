#include "scenes.h"

karst_result scene_create(const options *opts, const source *terrain, karst_device *device,
                          const karst_world_desc *world, karst_scene **scene, karst_error *error) {
    karst_renderer_desc desc = karst_renderer_defaults();
    desc.palette = &terrain->palette;
    if (terrain->layer == KARST_LAYER_BLOCKS || option_given(opts, OPTION_MESHER)) {
        desc.mesher = option_asks_for_gpu(opts) ? KARST_MESHER_GPU : KARST_MESHER_CPU;
    }
    return karst_scene_create(device, world, &desc, scene, error);
}

karst_result scene_report(const options *opts, karst_scene *scene, world_use use, double waited,
                          karst_error *error) {
    world_tally tally = {.waited = waited};
    if (karst_scene_get_mesher(scene) == KARST_MESHER_GPU) {
        const karst_renderer_stats drawn =
            karst_renderer_get_stats(karst_scene_get_renderer(scene));
        tally.on_gpu = true;
        tally.gpu_triangles = drawn.triangles - 2 * drawn.quads;
    }
    return world_report(opts, karst_scene_get_world(scene), use, &tally, error);
}
