// Whole scenes: what must not change the picture, and streaming.
#include "vulkan/rig.h"

static const toy_world ground = {rough_ground, .size = {192, 48, 128}};

// Its coordinates stay exact when 2^30 is added.
static karst_camera camera_over_ground(karst_int3 origin) {
    karst_camera camera = karst_camera_defaults();
    camera.position = (karst_vec3){origin.x + 10.140625, origin.y + 41.75, origin.z + 20.390625};
    camera.forward = (karst_vec3){3, -1, 2};
    return camera;
}

static shot shoot_ground(karst_device *owner, karst_int3 origin) {
    toy_world moved = ground;
    moved.origin = origin;
    karst_scene *scene = toy_scene(owner, moved);
    karst_picture *picture = new_picture(owner, 1);
    const shot view = shoot(picture, scene, camera_over_ground(origin), plain_look());
    assert_in_range(count_pixels(&view, MAGENTA), 1, SHOT_SIZE * SHOT_SIZE / 2);
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
    return view;
}

TEST(a_scene_looks_the_same_however_far_from_the_origin) {
    const shot home = shoot_ground(device, (karst_int3){0, 0, 0});
    const karst_int3 origins[] = {
        {5000000, 0, -5000000},
        {KARST_COORDINATE_LIMIT - 192, 5000000, -KARST_COORDINATE_LIMIT},
    };
    for (size_t i = 0; i < COUNT_OF(origins); i++) {
        const shot away = shoot_ground(device, origins[i]);
        assert_memory_equal(&away, &home, sizeof home);
    }
}

TEST(staged_uploads_give_the_same_picture_as_direct_ones) {
    karst_device_desc desc = validated_desc();
    desc.flags |= KARST_DEVICE_ALWAYS_STAGE;
    karst_device *staging;
    assert_ok(karst_device_create(&desc, &staging, NULL));
    const shot staged = shoot_ground(staging, (karst_int3){0, 0, 0});
    const shot direct = shoot_ground(device, (karst_int3){0, 0, 0});
    assert_memory_equal(&staged, &direct, sizeof direct);
    karst_device_destroy(staging);
}

TEST(culling_draws_fewer_quads_and_changes_no_pixel) {
    karst_scene *scene = toy_scene(device, ground);
    karst_picture *picture = new_picture(device, 1);
    uint64_t seed = 2, drawn = 0, all = 0;
    for (int i = 0; i < 24; i++) {
        karst_camera camera = karst_camera_defaults();
        camera.position = (karst_vec3){random_real(&seed, -20, 210), random_real(&seed, -10, 60),
                                       random_real(&seed, -20, 150)};
        camera.forward = random_direction(&seed);
        camera.field_of_view = (float)random_real(&seed, 30, 120);
        karst_look look = karst_look_defaults();
        look.fog_distance = i % 2 ? 60 : 0;
        const shot culled = shoot(picture, scene, camera, look);
        drawn += stats_of(scene).quads_drawn;

        look.flags = KARST_LOOK_NO_CULLING;
        const shot whole = shoot(picture, scene, camera, look);
        assert_int_equal(stats_of(scene).quads_drawn, stats_of(scene).quads);
        all += stats_of(scene).quads;
        assert_memory_equal(&culled, &whole, sizeof whole);
    }
    assert_in_range(drawn, 1, all / 2);
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

static karst_scene *hills(uint64_t upload_bytes_per_frame) {
    karst_world_desc world = karst_world_defaults();
    world.generator = karst_generator_hills(NULL);
    world.view_distance = 96;
    world.threads = 0;
    world.jobs_per_frame = 64;
    karst_renderer_desc renderer = karst_renderer_defaults();
    renderer.upload_bytes_per_frame = upload_bytes_per_frame;
    karst_scene *scene;
    assert_ok(karst_scene_create(device, &world, &renderer, &scene, NULL));
    return scene;
}

TEST(updates_keep_to_the_upload_cap_and_end_where_loading_does) {
    karst_scene *loaded = hills(1 << 20), *updated = hills(1);
    karst_picture *picture = new_picture(device, 1);
    const karst_camera camera =
        karst_camera_look_at((karst_vec3){0, 60, 0}, (karst_vec3){40, 0, 9});
    const shot expected = shoot(picture, loaded, camera, karst_look_defaults());
    assert_true(stats_of(loaded).chunks > 4);
    for (int frame = 0; frame < 200; frame++) {
        const uint64_t before = stats_of(updated).chunks;
        assert_ok(karst_scene_update(updated, &camera, NULL));
        assert_in_range(stats_of(updated).chunks, before, before + 1);
    }
    assert_int_equal(stats_of(updated).quads, stats_of(loaded).quads);
    const shot streamed = shoot(picture, updated, camera, karst_look_defaults());
    assert_memory_equal(&streamed, &expected, sizeof expected);
    karst_picture_destroy(picture);
    karst_scene_destroy(updated);
    karst_scene_destroy(loaded);
}

TEST(fog_hides_the_edge_of_what_is_loaded) {
    karst_scene *scene = hills(1 << 20);
    karst_picture *picture = new_picture(device, 4);
    const karst_camera camera =
        karst_camera_look_at((karst_vec3){9, 60, 9}, (karst_vec3){99, 20, 70});
    karst_look look = karst_look_defaults();
    const shot near = shoot(picture, scene, camera, look);
    const uint64_t near_chunks = stats_of(scene).chunks;

    assert_ok(karst_world_set_view_distance(karst_scene_get_world(scene), 200, NULL));
    look.fog_distance = 96;
    look.flags = KARST_LOOK_NO_CULLING;
    const shot far = shoot(picture, scene, camera, look);
    assert_true(stats_of(scene).chunks_drawn > near_chunks);
    assert_memory_equal(&near, &far, sizeof far);
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

TEST(a_flight_drops_the_chunks_behind_it) {
    karst_scene *scene = hills(1 << 20);
    karst_picture *picture = new_picture(device, 1);
    for (int step = 0; step < 12; step++) {
        const shot view = shoot(picture, scene, camera_above(step * 150, 70, 0), plain_look());
        assert_true(colour_distance(view.pixels[64][64], MAGENTA) > 0);
        assert_int_equal(stats_of(scene).chunks,
                         karst_world_get_stats(karst_scene_get_world(scene)).meshes);
        assert_in_range(stats_of(scene).chunks, 1, 80);
    }
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_scene_looks_the_same_however_far_from_the_origin),
        DEVICE_TEST(staged_uploads_give_the_same_picture_as_direct_ones),
        DEVICE_TEST(culling_draws_fewer_quads_and_changes_no_pixel),
        DEVICE_TEST(updates_keep_to_the_upload_cap_and_end_where_loading_does),
        DEVICE_TEST(fog_hides_the_edge_of_what_is_loaded),
        DEVICE_TEST(a_flight_drops_the_chunks_behind_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
