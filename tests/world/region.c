#include "world/region.h"

#include "twins/sun.h"

#include <math.h>

karst_int3 voxel_in(karst_box box, size_t index) {
    const karst_int3 size = box_size(box);
    const int32_t row = (int32_t)index / size.x;
    return (karst_int3){box.min.x + (int32_t)index % size.x, box.min.y + row / size.z,
                        box.min.z + row % size.z};
}

static void light_whole(whole *region, float iso) {
    const karst_int3 size = box_size(region->map);
    const int32_t area = size.x * size.z;
    uint8_t *stops_light = test_memory(box_volume(region->map));
    int32_t *sky = test_memory((size_t)area * sizeof *sky);
    for (int32_t i = 0; i < area * size.y; i++) {
        const uint32_t flags = region->table->types[region->blocks[i]].flags;
        const bool solid = (float)karst_ground_density(region->ground[i]) < floorf(iso) + 0.5F;
        stops_light[i] = solid || flags & KARST_BLOCK_STOPS_LIGHT;
        if (stops_light[i] || flags & KARST_BLOCK_STOPS_SUN) {
            sky[i % area] = i / area + 1;
        }
    }
    twin_lighter *lighter = twin_lighter_create(size);
    twin_flood_box(lighter, size, stops_light, sky, region->sun);
    twin_lighter_destroy(lighter);
    free(sky);
    free(stops_light);
}

whole whole_compute(const karst_world_desc *desc) {
    const size_t volume = box_volume(desc->map);
    whole region = {desc->map, desc->blocks ? desc->blocks : karst_default_blocks(),
                    test_memory(volume), test_memory(volume * sizeof(karst_ground)),
                    test_memory(volume)};
    for (size_t i = 0; i < volume; i++) {
        region.ground[i] = KARST_GROUND_AIR;
    }
    const karst_generator *generator = &desc->generator;
    const karst_region all = {desc->map.min, box_size(desc->map), 1};
    if (generator->layers != KARST_LAYER_GROUND) {
        const karst_fill fill = {all, .blocks = region.blocks};
        assert_ok(generator->fill(generator->context, &fill, NULL));
    }
    if (generator->layers & KARST_LAYER_GROUND) {
        const karst_fill fill = {all, .ground = region.ground};
        assert_ok(generator->fill(generator->context, &fill, NULL));
    }
    light_whole(&region, desc->iso);
    return region;
}

void whole_free(whole *region) {
    free(region->blocks);
    free(region->ground);
    free(region->sun);
}

static karst_int3 random_voxel(karst_box map, uint64_t *seed) {
    return voxel_in(map, random_bits(seed) % box_volume(map));
}

static void compare_queries(const host *game, const whole *region, uint64_t *seed) {
    for (int trial = 0; trial < 20000; trial++) {
        const karst_int3 at = random_voxel(region->map, seed);
        const size_t index = box_index(region->map, at);
        assert_int_equal(host_block(game, at.x, at.y, at.z), region->blocks[index]);
        assert_int_equal(host_sun(game, at.x, at.y, at.z), region->sun[index]);

        // Clear air has no material to keep.
        karst_ground sample = 0;
        assert_ok(karst_world_get_ground(game->world, at, &sample, NULL));
        const bool is_air = karst_ground_density(region->ground[index]) == KARST_GROUND_AIR;
        assert_int_equal(is_air ? karst_ground_density(sample) : sample,
                         is_air ? KARST_GROUND_AIR : region->ground[index]);
    }
}

// Loads the map piecemeal around a viewer that jumps about, and then all of it.
static host *stream_in_random_order(karst_world_desc desc, uint64_t *seed) {
    desc.view_distance = 0;
    desc.detail_distance = INFINITY;
    desc.query_distance = 0;
    desc.jobs_per_frame = random_between(seed, 1, 40);
    host *game = host_create(&desc, (karst_vec3){0});
    for (int jump = 0; jump < 12; jump++) {
        const karst_int3 to = random_voxel(desc.map, seed);
        host_move(game, (karst_vec3){to.x, to.y, to.z});
        for (int frame = random_between(seed, 0, 8); frame > 0; frame--) {
            host_frame(game);
        }
    }
    assert_ok(karst_world_set_view_distance(game->world, INFINITY, NULL));
    host_settle(game);
    return game;
}

void assert_streams_alike(karst_world_desc desc, const whole *region,
                          void (*inspect)(void *context, const karst_event *event), void *context) {
    uint64_t seed = box_volume(desc.map);
    desc.outputs = KARST_OUTPUT_PACKED | KARST_OUTPUT_TRIANGLES;
    desc.view_distance = desc.detail_distance = INFINITY;
    desc.query_distance = 512;
    host *game = host_create(&desc, (karst_vec3){0});
    game->inspect = inspect;
    game->context = context;
    host_settle(game);
    compare_queries(game, region, &seed);
    const uint64_t expected = host_hash(game, (karst_int3){0});
    host_destroy(game);

    const int32_t thread_counts[] = {0, 1, 8};
    for (size_t i = 0; i < COUNT_OF(thread_counts); i++) {
        desc.threads = thread_counts[i];
        desc.simd = KARST_SIMD_BASELINE + (karst_simd)i;
        game = stream_in_random_order(desc, &seed);
        assert_int_equal(host_hash(game, (karst_int3){0}), expected);
        host_destroy(game);
    }
}
