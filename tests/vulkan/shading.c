// Occlusion, sunlight, sky and fog.
#include "vulkan/rig.h"

#include <math.h>

static karst_block block_on_plane(int32_t x, int32_t y, int32_t z) {
    return y == 0 || (x == 3 && y == 1 && z == 3) ? WHITE : KARST_AIR;
}

static karst_scene *block_on_plane_scene(void) {
    return toy_scene(device, (toy_world){block_on_plane, {7, 3, 7}, .blocks = flat_blocks()});
}

TEST(a_block_on_a_plane_looks_the_same_after_a_quarter_turn) {
    karst_scene *scene = block_on_plane_scene();
    karst_picture *picture = new_picture(device, 1);
    const karst_camera camera = camera_above(3.5, 6, 3.5);
    const shot view = shoot(picture, scene, camera, plain_look());
    for (int row = 0; row < SHOT_SIZE; row++) {
        for (int column = 0; column < SHOT_SIZE; column++) {
            const karst_rgba turned = view.pixels[column][SHOT_SIZE - 1 - row];
            assert_in_range(colour_distance(view.pixels[row][column], turned), 0, 1);
        }
    }
    assert_true(pixel_at(&view, camera, (karst_vec3){4.2, 1, 4.2}).g + 8 < view.pixels[0][0].g);
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

TEST(occlusion_follows_the_brightness_curve_at_each_strength) {
    karst_scene *scene = block_on_plane_scene();
    karst_picture *picture = new_picture(device, 1);
    const karst_camera camera = camera_above(4.5, 4, 3.5);
    for (int quarter = 0; quarter <= 4; quarter++) {
        karst_look look = plain_look();
        look.occlusion_strength = (float)quarter / 4;
        const shot view = shoot(picture, scene, camera, look);
        const double open = linear_light(pixel_at(&view, camera, (karst_vec3){5.5, 1, 3.5}).g);
        const double shaded = linear_light(pixel_at(&view, camera, (karst_vec3){4.25, 1, 3.5}).g);
        const double corner = karst_openness(1, look.occlusion_strength);
        assert_true(fabs(shaded / open - (0.75 * corner + 0.25)) < 0.015);
    }
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

TEST(the_sides_of_a_block_differ_and_follow_the_sun) {
    karst_scene *scene = block_on_plane_scene();
    karst_picture *picture = new_picture(device, 1);
    const karst_camera camera = karst_camera_look_at((karst_vec3){6, 4, 6}, (karst_vec3){4, 2, 4});
    for (int turned = 0; turned < 2; turned++) {
        karst_look look = karst_look_defaults();
        look.sun_direction = (karst_vec3){turned ? 1 : 2, 3, turned ? 2 : 1};
        look.occlusion_strength = 0;
        const shot view = shoot(picture, scene, camera, look);
        const int top = pixel_at(&view, camera, (karst_vec3){3.5, 2, 3.5}).g;
        const int east = pixel_at(&view, camera, (karst_vec3){4, 1.5, 3.5}).g;
        const int south = pixel_at(&view, camera, (karst_vec3){3.5, 1.5, 4}).g;
        assert_true(top > 10 + (turned ? south : east));
        assert_true((turned ? south - east : east - south) > 10);
    }
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

static karst_block cave(int32_t x, int32_t y, int32_t z) {
    return x > 1 && x < 38 && y > 1 && y < 10 && z > 1 && z < 38 ? KARST_AIR : WHITE;
}

TEST(a_sealed_cave_is_dark_even_in_haze) {
    karst_scene *scene =
        toy_scene(device, (toy_world){cave, {40, 12, 40}, .blocks = flat_blocks()});
    karst_picture *picture = new_picture(device, 1);
    karst_look look = karst_look_defaults();
    look.fog_distance = 128;
    const shot inside = shoot(
        picture, scene, karst_camera_look_at((karst_vec3){4, 5, 4}, (karst_vec3){9, 5, 9}), look);
    for (int i = 0; i < SHOT_SIZE * SHOT_SIZE; i++) {
        assert_in_range(inside.pixels[i / SHOT_SIZE][i % SHOT_SIZE].g, 0, 48);
    }
    const shot outside = shoot(picture, scene, camera_above(20, 30, 20), look);
    assert_in_range(outside.pixels[64][64].g, 180, 220);
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

static karst_block nothing(int32_t x, int32_t y, int32_t z) {
    (void)x, (void)y, (void)z;
    return KARST_AIR;
}

TEST(terrain_at_the_fog_distance_cannot_be_told_from_the_sky) {
    karst_scene *ground = toy_scene(device, (toy_world){rough_ground, .size = {64, 48, 64}});
    karst_scene *empty = toy_scene(device, (toy_world){nothing, .size = {1, 1, 1}});
    karst_picture *picture = new_picture(device, 1);
    // The sun is behind the terrain, which begins 100 voxels away.
    const karst_camera camera =
        karst_camera_look_at((karst_vec3){-100, 2, 32}, (karst_vec3){0, 10, 32});
    karst_look look = karst_look_defaults();
    look.sun_direction = camera.forward;
    look.flags = KARST_LOOK_NO_CULLING;
    const shot sky = shoot(picture, empty, camera, look);
    assert_in_range(sky.pixels[64][64].r, 250, 255);
    assert_true(sky.pixels[0][0].r + 20 < sky.pixels[70][0].r);

    look.fog_distance = 100;
    const shot hidden = shoot(picture, ground, camera, look);
    assert_memory_equal(&hidden, &sky, sizeof sky);
    look.fog_distance = 140;
    const shot faint = shoot(picture, ground, camera, look);
    assert_true(colour_distance(faint.pixels[64][64], sky.pixels[64][64]) > 10);
    karst_picture_destroy(picture);
    karst_scene_destroy(empty);
    karst_scene_destroy(ground);
}

static karst_block each_default_block(int32_t x, int32_t y, int32_t z) {
    (void)y, (void)z;
    return (karst_block)(1 + x / 16 % KARST_PLANKS);
}

TEST(default_textures_fade_to_the_colours_of_the_default_table) {
    karst_block_table untextured = *karst_default_blocks();
    for (uint32_t block = 0; block < untextured.count; block++) {
        memset(untextured.types[block].textures, 0, sizeof untextured.types[block].textures);
    }
    const karst_int3 size = {16 * KARST_PLANKS, 32, 32};
    karst_scene *textured = toy_scene(device, (toy_world){each_default_block, .size = size});
    karst_scene *flat =
        toy_scene(device, (toy_world){each_default_block, size, .blocks = &untextured});
    karst_picture *picture = new_picture(device, 1);
    const karst_camera camera =
        karst_camera_look_at((karst_vec3){56, 180, 180}, (karst_vec3){56, 32, 32});
    const shot far = shoot(picture, textured, camera, karst_look_defaults());
    const shot plain = shoot(picture, flat, camera, karst_look_defaults());
    for (int i = 0; i < 2 * KARST_PLANKS; i++) {
        const karst_vec3 point = {(i >> 1) * 16 + 8, i % 2 ? 32 : 16, i % 2 ? 16 : 32};
        assert_in_range(
            colour_distance(pixel_at(&far, camera, point), pixel_at(&plain, camera, point)), 0, 10);
    }
    karst_picture_destroy(picture);
    karst_scene_destroy(flat);
    karst_scene_destroy(textured);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_block_on_a_plane_looks_the_same_after_a_quarter_turn),
        DEVICE_TEST(occlusion_follows_the_brightness_curve_at_each_strength),
        DEVICE_TEST(the_sides_of_a_block_differ_and_follow_the_sun),
        DEVICE_TEST(a_sealed_cave_is_dark_even_in_haze),
        DEVICE_TEST(terrain_at_the_fog_distance_cannot_be_told_from_the_sky),
        DEVICE_TEST(default_textures_fade_to_the_colours_of_the_default_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
