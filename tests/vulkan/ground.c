// Pictures of smooth ground, from either mesher.
#include "vulkan/rig.h"

#include <math.h>

#define FOR_EACH_MESHER(mesher)                                                                    \
    for (karst_mesher_choice mesher = KARST_MESHER_CPU; (mesher) <= KARST_MESHER_GPU; (mesher)++)

// A bumpy cave round the corner that eight chunks share, sealed in by 17 voxels or more.
static karst_ground cave(int32_t x, int32_t y, int32_t z) {
    const double radius = 20 + 3 * sin(x * 0.4) * cos(y * 0.3 + z * 0.5);
    return ground_at_distance(radius - hypot(hypot(x - 64, y - 64), z - 64), WHITE);
}

// Level at height 10: red, then green from X = 32 on.
static karst_ground two_fields(int32_t x, int32_t y, int32_t z) {
    (void)z;
    return ground_at_distance(y + 0.5 - 10, x < 32 ? RED : GREEN);
}

// A ridge along Z at X = 32, with sides at 45 degrees.
static karst_ground ridge(int32_t x, int32_t y, int32_t z) {
    (void)z;
    return ground_at_distance((y - 40 + abs(x - 32)) / sqrt(2), WHITE);
}

static karst_block green_pillar(int32_t x, int32_t y, int32_t z) {
    return x / 4 == 4 && z / 4 == 8 && y < 14 ? GREEN : KARST_AIR;
}

static const toy_world fields = {.ground_at = two_fields, .size = {63, 20, 63}};

static shot shoot_toy(toy_world toy, karst_camera camera, karst_look look) {
    karst_scene *scene = toy_scene(device, toy);
    karst_picture *picture = new_picture(device, 1);
    const shot view = shoot(picture, scene, camera, look);
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
    return view;
}

static void look_round_the_cave(karst_mesher_choice mesher, karst_int3 origin) {
    karst_scene *scene = toy_scene(device, (toy_world){.ground_at = cave,
                                                       .size = {104, 104, 104},
                                                       .origin = origin,
                                                       .mesher = mesher});
    karst_picture *picture = new_picture(device, 1);
    uint64_t seed = 5;
    for (int i = 0; i < 12; i++) {
        // Half of them look along a seam from within its plane.
        karst_camera camera = karst_camera_defaults();
        camera.position =
            (karst_vec3){origin.x + random_real(&seed, 55, 73), origin.y + (i % 2 ? 64.5 : 64.2),
                         origin.z + random_real(&seed, 55, 73)};
        camera.forward = random_direction(&seed);
        camera.forward.y *= i % 2 ? 0 : 1;
        camera.field_of_view = i % 3 ? 100 : 0.5f;
        const shot view = shoot(picture, scene, camera, plain_look());
        for (int row = 0; row < SHOT_SIZE; row++) {
            for (int column = 0; column < SHOT_SIZE; column++) {
                assert_in_range(colour_distance(view.pixels[row][column], (karst_rgba){0}), 1, 26);
            }
        }
    }
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

TEST(a_sealed_cave_is_dark_and_shows_no_background_between_chunks) {
    FOR_EACH_MESHER(mesher) {
        look_round_the_cave(mesher, (karst_int3){0, 0, 0});
        look_round_the_cave(
            mesher, (karst_int3){KARST_COORDINATE_LIMIT - 128, 5000000, -KARST_COORDINATE_LIMIT});
    }
}

// Only the half voxel past the chunk's end is in view.
TEST(culling_spares_the_ground_that_reaches_past_its_chunk) {
    toy_world wide = fields;
    wide.size.x = 100;
    karst_camera camera = camera_above(64.4, 11, 30);
    camera.field_of_view = 5;
    const shot view = shoot_toy(wide, camera, plain_look());
    assert_int_equal(count_pixels(&view, MAGENTA), 0);
}

TEST(materials_fade_into_each_other_in_linear_light) {
    const shot view = shoot_toy(fields, camera_above(32, 16, 32), plain_look());
    const karst_rgba *row = view.pixels[64];
    assert_int_equal(hue_of(row[0]), RED);
    assert_int_equal(hue_of(row[SHOT_SIZE - 1]), GREEN);
    for (int column = 1; column < SHOT_SIZE; column++) {
        const double red = linear_light(row[column].r) / linear_light(row[0].r);
        const double green = linear_light(row[column].g) / linear_light(row[SHOT_SIZE - 1].g);
        assert_true(fabs(red + green - 1) < 0.02);
        assert_true(fabs(linear_light(row[column].r) - linear_light(row[column - 1].r)) < 0.03);
        // Triangles would show as a change along Z.
        assert_in_range(colour_distance(row[column], view.pixels[71][column]), 0, 1);
    }
}

TEST(grain_is_fixed_to_the_ground_and_keeps_its_mean_colour) {
    karst_look look = plain_look();
    const karst_camera here = camera_above(12, 14, 30), there = camera_above(13, 14, 30.5);
    const shot plain = shoot_toy(fields, here, look);
    look.grain = 1;
    const shot rough = shoot_toy(fields, here, look), moved = shoot_toy(fields, there, look);
    assert_true(shot_distance(&plain, &rough) > 8);
    int excess = 0, drift = 0;
    enum { POINTS = 400 };
    for (int i = 0; i < POINTS; i++) {
        const karst_vec3 point = {11 + i % 20 * 0.15, 10, 28.5 + i * 0.008};
        excess += pixel_at(&rough, here, point).r - pixel_at(&plain, here, point).r;
        drift += abs(pixel_at(&rough, here, point).r - pixel_at(&moved, there, point).r);
    }
    assert_in_range(abs(excess), 0, 3 * POINTS);
    assert_in_range(drift, 0, 2 * POINTS);
}

TEST(a_slope_is_brighter_towards_the_sun) {
    const karst_camera camera = camera_above(32, 80, 32);
    karst_look look = plain_look();
    look.sun_direction = (karst_vec3){1, 1, 0};
    const shot view =
        shoot_toy((toy_world){.ground_at = ridge, .size = {64, 50, 64}}, camera, look);
    const double lit = linear_light(pixel_at(&view, camera, (karst_vec3){44, 28, 32}).g);
    const double shaded = linear_light(pixel_at(&view, camera, (karst_vec3){20, 28, 32}).g);
    assert_true(lit > 2 * shaded && shaded > 0.2);
}

TEST(one_chunk_shows_blocks_and_ground_in_the_same_light) {
    const karst_camera camera = camera_above(24, 40, 32);
    FOR_EACH_MESHER(mesher) {
        toy_world both = fields;
        both.block_at = green_pillar;
        both.blocks = flat_blocks();
        both.mesher = mesher;
        const shot view = shoot_toy(both, camera, plain_look());
        const karst_rgba block = pixel_at(&view, camera, (karst_vec3){18, 14, 34});
        const karst_rgba ground = pixel_at(&view, camera, (karst_vec3){37, 10, 24});
        assert_int_equal(hue_of(pixel_at(&view, camera, (karst_vec3){24, 10, 24})), RED);
        assert_int_equal(hue_of(block), GREEN);
        assert_in_range(colour_distance(block, ground), 0, 1);
    }
}

TEST(a_new_palette_shows_at_once_with_no_remeshing) {
    karst_scene *scene = toy_scene(device, fields);
    karst_picture *picture = new_picture(device, 1);
    const karst_camera camera = camera_above(10, 16, 32);
    assert_int_equal(hue_of(shoot(picture, scene, camera, plain_look()).pixels[64][64]), RED);
    const uint64_t jobs = karst_world_get_stats(karst_scene_get_world(scene)).jobs_started;

    karst_palette palette = *flat_palette();
    palette.colours[RED] = palette.colours[BLUE];
    assert_ok(karst_scene_set_palette(scene, &palette, NULL));
    assert_int_equal(hue_of(shoot(picture, scene, camera, plain_look()).pixels[64][64]), BLUE);
    assert_int_equal(karst_world_get_stats(karst_scene_get_world(scene)).jobs_started, jobs);
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

static karst_terrain_desc of_ground(karst_terrain_desc terrain) {
    terrain.layer = KARST_LAYER_GROUND;
    return terrain;
}

static karst_world_desc smooth_world(karst_generator generator) {
    karst_world_desc world = karst_world_defaults();
    world.generator = generator;
    world.view_distance = 80;
    world.threads = 0;
    world.jobs_per_frame = 64;
    return world;
}

static karst_scene *streamed(karst_generator generator, karst_mesher_choice mesher,
                             uint64_t upload_bytes) {
    const karst_world_desc world = smooth_world(generator);
    karst_renderer_desc renderer = karst_renderer_defaults();
    renderer.mesher = mesher;
    renderer.upload_bytes_per_frame = upload_bytes;
    karst_scene *scene;
    assert_ok(karst_scene_create(device, &world, &renderer, &scene, NULL));
    return scene;
}

static karst_camera flying_at(double x) {
    return karst_camera_look_at((karst_vec3){x, 66, 9}, (karst_vec3){x + 30, 20, 30});
}

TEST(only_real_hardware_meshes_by_default) {
    karst_scene *scene = toy_scene(device, fields);
    assert_int_equal(karst_scene_get_mesher(scene), karst_device_get_info(device)->is_software
                                                        ? KARST_MESHER_CPU
                                                        : KARST_MESHER_GPU);
    karst_scene_destroy(scene);
}

TEST(a_flight_looks_the_same_with_either_mesher_and_its_memory_stays_flat) {
    const karst_terrain_desc caves = of_ground(karst_caves_defaults());
    karst_scene *on_cpu = streamed(karst_generator_caves(&caves), KARST_MESHER_CPU, 1 << 20);
    karst_scene *on_gpu = streamed(karst_generator_caves(&caves), KARST_MESHER_GPU, 1 << 20);
    assert_int_equal(karst_scene_get_mesher(on_gpu), KARST_MESHER_GPU);
    karst_picture *picture = new_picture(device, 1);
    uint64_t settled = 0;
    for (int step = 0; step < 8; step++) {
        const shot expected = shoot(picture, on_cpu, flying_at(step * 192), plain_look());
        const shot seen = shoot(picture, on_gpu, flying_at(step * 192), plain_look());
        assert_in_range(count_pixels(&seen, MAGENTA), 0, SHOT_SIZE * SHOT_SIZE / 2);
        assert_in_range(shot_distance(&seen, &expected), 0, 1);
        assert_int_equal(stats_of(on_gpu).triangles,
                         karst_world_get_stats(karst_scene_get_world(on_cpu)).triangles);
        settled = step <= 2 ? stats_of(on_gpu).device_bytes : settled;
    }
    assert_in_range(stats_of(on_gpu).device_bytes, 1, settled + (16 << 20));
    karst_picture_destroy(picture);
    karst_scene_destroy(on_gpu);
    karst_scene_destroy(on_cpu);
}

TEST(a_replaced_world_streams_in_under_the_upload_cap_and_leaves_nothing_of_the_old) {
    const karst_camera camera = flying_at(0);
    const karst_terrain_desc terrain = of_ground(karst_hills_defaults());
    const karst_world_desc hills = smooth_world(karst_generator_hills(&terrain));
    karst_picture *picture = new_picture(device, 1);
    karst_scene *fresh = streamed(hills.generator, KARST_MESHER_CPU, 1);
    const shot expected = shoot(picture, fresh, camera, plain_look());
    FOR_EACH_MESHER(mesher) {
        karst_scene *scene = streamed(karst_generator_ridged(&terrain), mesher, 1);
        while (stats_of(scene).chunks < 2) {
            assert_ok(karst_scene_update(scene, &camera, NULL));
        }
        karst_world_desc bad = hills;
        bad.view_distance = -1;
        assert_int_equal(karst_scene_set_world(scene, &bad, NULL), KARST_ERROR_ARGUMENT);
        assert_true(stats_of(scene).chunks >= 2);

        assert_ok(karst_scene_set_world(scene, &hills, NULL));
        for (uint64_t frame = 0; stats_of(scene).triangles != stats_of(fresh).triangles; frame++) {
            assert_in_range(stats_of(scene).chunks + stats_of(scene).pending, 0, frame);
            assert_in_range(frame, 0, 200);
            assert_ok(vkQueueWaitIdle(karst_device_get_info(device)->handles.queue));
            assert_ok(karst_scene_update(scene, &camera, NULL));
        }
        const shot seen = shoot(picture, scene, camera, plain_look());
        assert_in_range(shot_distance(&seen, &expected), 0, 1);
        karst_scene_destroy(scene);
    }
    karst_scene_destroy(fresh);
    karst_picture_destroy(picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_sealed_cave_is_dark_and_shows_no_background_between_chunks),
        DEVICE_TEST(culling_spares_the_ground_that_reaches_past_its_chunk),
        DEVICE_TEST(materials_fade_into_each_other_in_linear_light),
        DEVICE_TEST(grain_is_fixed_to_the_ground_and_keeps_its_mean_colour),
        DEVICE_TEST(a_slope_is_brighter_towards_the_sun),
        STAGED_TEST(one_chunk_shows_blocks_and_ground_in_the_same_light),
        DEVICE_TEST(a_new_palette_shows_at_once_with_no_remeshing),
        DEVICE_TEST(only_real_hardware_meshes_by_default),
        STAGED_TEST(a_flight_looks_the_same_with_either_mesher_and_its_memory_stays_flat),
        DEVICE_TEST(a_replaced_world_streams_in_under_the_upload_cap_and_leaves_nothing_of_the_old),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
