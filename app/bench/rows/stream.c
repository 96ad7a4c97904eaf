// `world.stream`: a world's whole life on one thread, from creation through generating, lighting
// and packing every chunk of its map to destruction.
#include "rows.h"

#include <math.h>

static karst_result load_everything(karst_world *world, bench_trial *trial, karst_error *error) {
    const karst_int3 corner = trial->input->world.map.min;
    karst_viewer_id viewer;
    karst_result result =
        karst_world_add_viewer(world, (karst_vec3){corner.x, corner.y, corner.z}, &viewer, error);
    while (result == KARST_OK) {
        karst_event event;
        result = karst_world_wait(world, &event, error);
        if (trial->checking && result == KARST_OK && event.kind == KARST_EVENT_MESH) {
            trial->check += event.packed.face_count;
        }
    }
    return result == KARST_DONE ? KARST_OK : result;
}

static karst_result run(bench_trial *trial, karst_error *error) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = trial->input->world.generator;
    desc.blocks = trial->input->world.blocks;
    desc.map = trial->input->world.map;
    desc.view_distance = desc.detail_distance = INFINITY;
    desc.query_distance = 0;
    desc.outputs = KARST_OUTPUT_PACKED;
    desc.threads = 0;
    desc.simd = trial->simd;

    karst_world *world;
    karst_result result = karst_world_create(&desc, &world, error);
    if (result != KARST_OK) {
        return result;
    }
    result = load_everything(world, trial, error);
    karst_world_destroy(world);
    const karst_int3 min = desc.map.min, max = desc.map.max;
    trial->produced = bench_volume((karst_int3){max.x - min.x, max.y - min.y, max.z - min.z});
    return result;
}

const bench_method bench_world_stream = {"voxels", .run = run};
