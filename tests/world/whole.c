// A streamed world against the same region computed whole, by the plain twins.
#include "base/coordinates.h"
#include "twins/block_mesh.h"
#include "twins/sun.h"
#include "world/host.h"
#include "world/scene.h"

#include <math.h>

typedef struct whole {
    karst_box map;
    const karst_block_table *table;
    karst_block *blocks;
    uint8_t *sun;
    uint64_t faces;      // That the map should have,
    uint64_t faces_seen; // and that events have shown.
} whole;

static int32_t index_in(karst_box map, karst_int3 voxel) {
    const karst_int3 size = box_size(map);
    return ((voxel.y - map.min.y) * size.z + (voxel.z - map.min.z)) * size.x +
           (voxel.x - map.min.x);
}

static karst_int3 voxel_in(karst_box map, int32_t index) {
    const karst_int3 size = box_size(map);
    return (karst_int3){map.min.x + index % size.x, map.min.y + index / size.x / size.z,
                        map.min.z + index / size.x % size.z};
}

static int32_t volume_of(karst_box map) {
    return box_size(map).x * box_size(map).y * box_size(map).z;
}

static twin_cell cell_at(const void *context, karst_int3 voxel) {
    const whole *region = context;
    if (!box_holds(region->map, voxel)) {
        return (twin_cell){.sun = KARST_LIGHT_OUTSIDE};
    }
    const int32_t index = index_in(region->map, voxel);
    const karst_block block = region->blocks[index];
    return (twin_cell){block, region->table->types[block].flags & KARST_BLOCK_HIDES_FACES,
                       region->sun[index]};
}

static karst_face expected_face(const whole *region, karst_int3 voxel, int side) {
    return twin_face((twin_scene){cell_at, region}, voxel, side,
                     KARST_SHADE_OCCLUSION | KARST_SHADE_LIGHT);
}

static void light_whole(whole *region) {
    const karst_int3 size = box_size(region->map);
    const int32_t area = size.x * size.z;
    uint8_t *stops_light = test_memory((size_t)volume_of(region->map));
    int32_t *sky = test_memory((size_t)area * sizeof *sky);
    for (int32_t i = 0; i < volume_of(region->map); i++) {
        const uint32_t flags = region->table->types[region->blocks[i]].flags;
        stops_light[i] = (flags & KARST_BLOCK_STOPS_LIGHT) != 0;
        if (flags & (KARST_BLOCK_STOPS_LIGHT | KARST_BLOCK_STOPS_SUN)) {
            sky[i % area] = i / area + 1;
        }
    }
    twin_lighter *lighter = twin_lighter_create(size);
    twin_flood_box(lighter, size, stops_light, sky, region->sun);
    twin_lighter_destroy(lighter);
    free(sky);
    free(stops_light);
}

static whole compute_whole(const karst_world_desc *desc) {
    const size_t volume = (size_t)volume_of(desc->map);
    whole region = {desc->map, desc->blocks, test_memory(volume), test_memory(volume), 0, 0};
    const karst_fill fill = {.region = {desc->map.min, box_size(desc->map), 1},
                             .blocks = region.blocks};
    assert_ok(desc->generator.fill(desc->generator.context, &fill, NULL));
    light_whole(&region);
    for (int32_t i = 0; i < (int32_t)volume; i++) {
        for (int side = 0; region.blocks[i] && side < KARST_SIDE_COUNT; side++) {
            region.faces += expected_face(&region, voxel_in(region.map, i), side) != 0;
        }
    }
    return region;
}

static void compare_mesh(void *context, const karst_event *event) {
    whole *region = context;
    static twin_faces faces;
    assert_true(twin_spread_mesh(&event->packed, &faces));
    const karst_box box = box_of_chunk(karst_chunk_at(event->origin));
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        for (int32_t i = 0; i < KARST_CHUNK_VOLUME; i++) {
            if (faces.sides[side][i]) {
                assert_int_equal(faces.sides[side][i],
                                 expected_face(region, voxel_in(box, i), side));
                region->faces_seen++;
            }
        }
    }
}

static void compare_queries(const host *game, const whole *region, uint64_t *seed) {
    for (int trial = 0; trial < 20000; trial++) {
        const int32_t index = random_between(seed, 0, volume_of(region->map) - 1);
        const karst_int3 at = voxel_in(region->map, index);
        assert_int_equal(host_block(game, at.x, at.y, at.z), region->blocks[index]);
        assert_int_equal(host_sun(game, at.x, at.y, at.z), region->sun[index]);
    }
}

static karst_int3 random_voxel(karst_box map, uint64_t *seed) {
    return voxel_in(map, random_between(seed, 0, volume_of(map) - 1));
}

// Loads the map piecemeal around a viewer that jumps about, and then all of it.
static host *stream_in_random_order(karst_world_desc desc, uint64_t *seed) {
    desc.view_distance = 0;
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

static void assert_streams_as_whole(karst_world_desc desc, uint64_t seed) {
    desc.outputs = KARST_OUTPUT_PACKED | KARST_OUTPUT_TRIANGLES;
    desc.view_distance = INFINITY;
    desc.query_distance = 512;
    whole region = compute_whole(&desc);
    host *game = host_create(&desc, (karst_vec3){0});
    game->inspect = compare_mesh;
    game->context = &region;
    host_settle(game);
    assert_int_equal(region.faces_seen, region.faces);
    compare_queries(game, &region, &seed);
    const uint64_t expected = host_hash(game, (karst_int3){0});
    host_destroy(game);
    free(region.blocks);
    free(region.sun);

    const int32_t thread_counts[] = {0, 1, 8};
    for (size_t i = 0; i < COUNT_OF(thread_counts); i++) {
        desc.threads = thread_counts[i];
        desc.simd = KARST_SIMD_BASELINE + (karst_simd)i;
        game = stream_in_random_order(desc, &seed);
        assert_int_equal(host_hash(game, (karst_int3){0}), expected);
        host_destroy(game);
    }
}

TEST(hills) {
    karst_world_desc desc = karst_world_defaults();
    desc.blocks = karst_default_blocks();
    desc.map = (karst_box){{-70, -66, -10}, {70, 70, 66}};
    assert_streams_as_whole(desc, 1);
}

TEST(caves_and_overhangs_of_blocks_with_every_kind_of_flag) {
    karst_block_table table = *karst_default_blocks();
    table.types[KARST_SAND].flags = 0;
    table.types[KARST_SNOW].flags = KARST_BLOCK_STOPS_SUN;
    table.types[KARST_PLANKS].flags = KARST_BLOCK_STOPS_LIGHT;
    for (uint64_t trial = 0; trial < 2; trial++) {
        uint64_t seed = trial;
        scene boxes = {.ground = 20};
        karst_world_desc desc = scene_world(&boxes, trial == 0);
        desc.blocks = &table;
        desc.map = (karst_box){{-30, -70, -67}, {90, 80, 20}};
        while (boxes.count < SCENE_BOX_LIMIT) {
            const karst_int3 low = random_voxel(desc.map, &seed);
            const karst_box box = {low,
                                   {low.x + random_between(&seed, 1, 30),
                                    low.y + random_between(&seed, 1, 20),
                                    low.z + random_between(&seed, 1, 30)}};
            const int32_t pick = random_between(&seed, -8, KARST_PLANKS);
            scene_add(&boxes, box, (karst_block)max_i32(pick, KARST_AIR));
        }
        assert_streams_as_whole(desc, seed);
    }
}

TEST(one_block_at_a_chunks_corner_in_a_hollow_that_spans_eight_chunks) {
    scene corner = {.ground = 66};
    scene_add(&corner, (karst_box){{63, 63, 63}, {66, 65, 65}}, KARST_AIR);
    scene_add(&corner, (karst_box){{65, 63, 63}, {66, 66, 64}}, KARST_AIR);
    scene_add(&corner, (karst_box){{63, 63, 63}, {64, 64, 64}}, KARST_BRICK);
    karst_world_desc desc = scene_world(&corner, true);
    desc.blocks = karst_default_blocks();
    desc.map = (karst_box){{40, 40, 40}, {90, 90, 90}};
    assert_streams_as_whole(desc, 2);
}

TEST(ground_that_ends_on_a_chunk_border_and_ground_that_fills_the_map) {
    for (int32_t ground = 64; ground <= 192; ground += 128) {
        scene flat = {.ground = ground};
        karst_world_desc desc = scene_world(&flat, true);
        desc.blocks = karst_default_blocks();
        desc.map = (karst_box){{-1, -2, -1}, {66, 128, 66}};
        assert_streams_as_whole(desc, 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hills),
        cmocka_unit_test(caves_and_overhangs_of_blocks_with_every_kind_of_flag),
        cmocka_unit_test(one_block_at_a_chunks_corner_in_a_hollow_that_spans_eight_chunks),
        cmocka_unit_test(ground_that_ends_on_a_chunk_border_and_ground_that_fills_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
