// The user's own world.
#include "inputs.h"

static bool spans(int32_t min, int32_t max, int32_t limit) {
    return -KARST_COORDINATE_LIMIT <= min && min < max && max <= KARST_COORDINATE_LIMIT &&
           (int64_t)max - min <= limit;
}

karst_result bench_source_world(bench_input *input, bench_arena *arena, karst_error *error) {
    (void)arena;
    const karst_box map = input->world.map;
    if (!spans(map.min.x, map.max.x, KARST_WHOLE_MAP_LIMIT) ||
        !spans(map.min.y, map.max.y, KARST_HEIGHT_LIMIT) ||
        !spans(map.min.z, map.max.z, KARST_WHOLE_MAP_LIMIT)) {
        return karst_fail(error, KARST_ERROR_LIMIT,
                          "%s: a benchmark needs a map 1 to %d voxels wide and 1 to %d high",
                          input->name, KARST_WHOLE_MAP_LIMIT, KARST_HEIGHT_LIMIT);
    }
    input->count = 1;
    const karst_generator *generator = &input->world.generator;
    const karst_block_table *table =
        input->world.blocks ? input->world.blocks : karst_default_blocks();
    return generator->check ? generator->check(generator->context, table, error) : KARST_OK;
}

karst_result bench_source_chunks(bench_input *input, bench_arena *arena, karst_error *error) {
    const karst_result result = bench_source_world(input, arena, error);
    return result == KARST_OK ? bench_sample_chunks(input, input->world.map, arena, error) : result;
}
