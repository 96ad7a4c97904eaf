// A world's settings: their defaults and their limits.
#include "base/callback.h"
#include "base/coordinates.h"
#include "base/memory.h"
#include "base/result.h"
#include "base/tasks.h"
#include "karst/biomes.h"
#include "voxel/ground.h"
#include "world/saving/reading.h"
#include "world/world.h"

enum { DEFAULT_HALF_HEIGHT = 2048 };

karst_world_desc karst_world_defaults(void) {
    const int32_t far = KARST_COORDINATE_LIMIT;
    return (karst_world_desc){
        .generator = karst_generator_biomes(NULL),
        .iso = KARST_DEFAULT_ISO,
        .map = {{-far, -DEFAULT_HALF_HEIGHT, -far}, {far, DEFAULT_HALF_HEIGHT, far}},
        .view_distance = 256,
        .detail_distance = 256,
        .query_distance = 128,
        .outputs = KARST_OUTPUT_TRIANGLES,
        .triangle_shading = KARST_SHADE_OCCLUSION | KARST_SHADE_LIGHT,
        .coarse_first = 1,
        .memory_budget = 1 << 30,
        .history_bytes = 32 << 20,
        .jobs_per_frame = 64,
        .threads = KARST_THREADS_AUTO,
    };
}

static karst_result check_map(karst_box map, karst_error *error) {
    REQUIRE(!box_is_empty(map), error,
            "the map is empty: its max must exceed its min on each axis");
    if (!box_encloses(all_coordinates(), map)) {
        return FAIL(error, KARST_ERROR_LIMIT, "the map must lie between -%d and %d",
                    KARST_COORDINATE_LIMIT, KARST_COORDINATE_LIMIT);
    }
    const long long height = (long long)map.max.y - map.min.y;
    if (height > KARST_HEIGHT_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "the map is %lld voxels tall; the limit is %d",
                    height, KARST_HEIGHT_LIMIT);
    }
    return KARST_OK;
}

static karst_result check_distances(double view, double detail, karst_box map, karst_error *error) {
    REQUIRE(view >= 0, error, "the view distance must be 0 or more, not %g", view);
    REQUIRE(detail >= LEAST_DETAIL_DISTANCE, error,
            "the detail distance must be %d or more, not %g", LEAST_DETAIL_DISTANCE, detail);
    if ((int64_t)map.max.x - map.min.x <= KARST_WHOLE_MAP_LIMIT &&
        (int64_t)map.max.z - map.min.z <= KARST_WHOLE_MAP_LIMIT) {
        return KARST_OK;
    }
    if (view > KARST_VIEW_DISTANCE_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT,
                    "a view distance of %.9g is past the limit of %d for a map over %d voxels wide",
                    view, KARST_VIEW_DISTANCE_LIMIT, KARST_WHOLE_MAP_LIMIT);
    }
    if (view > KARST_DETAIL_DISTANCE_LIMIT && detail > KARST_DETAIL_DISTANCE_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT,
                    "full detail to a distance of %.9g is past the limit of %d for a map over %d "
                    "voxels wide",
                    detail < view ? detail : view, KARST_DETAIL_DISTANCE_LIMIT,
                    KARST_WHOLE_MAP_LIMIT);
    }
    return KARST_OK;
}

static karst_result check_work(const karst_world_desc *desc, karst_error *error) {
    REQUIRE(desc->jobs_per_frame >= 1, error, "jobs per frame must be 1 or more, not %d",
            desc->jobs_per_frame);
    REQUIRE(desc->threads >= KARST_THREADS_AUTO && desc->threads <= KARST_THREAD_LIMIT, error,
            "threads must be 0 to %d, not %d", KARST_THREAD_LIMIT, desc->threads);
    REQUIRE(desc->memory_budget > 0, error, "the memory budget cannot be 0");
    TRY(check_tasks(&desc->tasks, error));
    const karst_store *store = &desc->store;
    REQUIRE((store->list && store->read) || (!store->list && !store->read && !store->write), error,
            "a store needs both list and read");
    TRY(karst_store_check_claim(store, error));
    TRY(check_allocator(&desc->allocator, error));
    return karst_simd_check(desc->simd, error);
}

static karst_result check_generator(const karst_generator *generator,
                                    const karst_block_table *blocks, karst_error *error) {
    REQUIRE(generator->fill, error, "the generator has no fill function");
    REQUIRE(generator->layers <= (KARST_LAYER_BLOCKS | KARST_LAYER_GROUND), error,
            "the generator's layers have unknown bits");
    REQUIRE(generator->context || !generator->context_size, error,
            "the generator has a context size but no context");
    REQUIRE(generator->context_size < PTRDIFF_MAX, error, "the generator's context size is absurd");
    if (generator->check) {
        TRY_CALLBACK("the generator's check", NULL, error, generator->check, generator->context,
                     blocks);
    }
    const karst_sea sea = generator->sea;
    REQUIRE(!sea.block ||
                (sea.block < blocks->count && blocks->types[sea.block].flags & KARST_BLOCK_LIQUID),
            error, "the generator's sea is of block %d, which is not a liquid of the block table",
            sea.block);
    REQUIRE(!sea.block || generator->layers != KARST_LAYER_GROUND, error,
            "a generator with a sea must fill blocks: its layers lack KARST_LAYER_BLOCKS");
    return KARST_OK;
}

karst_result karst_world_desc_check(const karst_world_desc *desc, karst_error *error) {
    REQUIRE(desc, error, "the world's settings are NULL");
    TRY(check_map(desc->map, error));
    TRY(check_distances(desc->view_distance, desc->detail_distance, desc->map, error));
    REQUIRE(desc->query_distance >= 0, error, "the query distance must be 0 or more, not %g",
            desc->query_distance);
    if (desc->query_distance > KARST_QUERY_DISTANCE_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "a query distance of %g is past the limit of %d",
                    desc->query_distance, KARST_QUERY_DISTANCE_LIMIT);
    }
    REQUIRE(desc->outputs <=
                (KARST_OUTPUT_PACKED | KARST_OUTPUT_TRIANGLES | KARST_OUTPUT_GROUND_SAMPLES),
            error, "the outputs have unknown bits");
    REQUIRE(desc->triangle_shading <= (KARST_SHADE_OCCLUSION | KARST_SHADE_LIGHT), error,
            "the triangle shading has unknown bits");
    TRY(check_iso(desc->iso, error));
    TRY(check_work(desc, error));
    const karst_block_table *blocks = desc->blocks ? desc->blocks : karst_default_blocks();
    TRY(karst_block_table_check(blocks, error));
    return check_generator(&desc->generator, blocks, error);
}

const karst_world_desc *karst_world_get_desc(const karst_world *world) {
    return world ? &world->desc : NULL;
}

karst_result karst_world_set_view_distance(karst_world *world, double distance,
                                           karst_error *error) {
    REQUIRE(world, error, "the world is NULL");
    TRY(check_distances(distance, world->desc.detail_distance, world->desc.map, error));
    if (distance != world->desc.view_distance) {
        replan(world);
    }
    world->desc.view_distance = distance;
    return KARST_OK;
}
