// The sun's shadow maps.
#include "vulkan/bare.h"

#include <math.h>

static karst_look sunlit(karst_vec3 sun, karst_quality quality) {
    karst_look look = plain_look();
    look.sun_direction = sun;
    look.quality = quality;
    return look;
}

static karst_block wall(int32_t x, int32_t y, int32_t z) {
    return y == 0 || (x == 40 && z >= 20 && z < 44 && y < 9) ? WHITE : KARST_AIR;
}

static karst_scene *wall_scene(karst_int3 origin) {
    return toy_scene(device, (toy_world){wall, {64, 12, 64}, origin, .blocks = flat_blocks()});
}

TEST(a_wall_casts_a_shadow_of_the_right_length_in_every_cascade) {
    karst_scene *scene = wall_scene((karst_int3){0});
    picture = new_picture(device, 1);
    for (int i = 0; i < 6; i++) {
        const karst_quality quality = i % 2 ? KARST_QUALITY_HIGH : KARST_QUALITY_MEDIUM;
        const double height = 18 << (i / 2 * 2);
        karst_camera camera = camera_above(32, height, 32);
        camera.field_of_view = (float)(1100 / height);
        const shot view = shoot(picture, scene, camera, sunlit((karst_vec3){1, 1, 0}, quality));
        const shot flat =
            shoot(picture, scene, camera, sunlit((karst_vec3){1, 1, 0}, KARST_QUALITY_LOW));
        const karst_vec3 shaded = {34.5, 1, 32}, open = {30, 1, 32};
        assert_true(pixel_at(&view, camera, shaded).r + 40 < pixel_at(&flat, camera, shaded).r);
        assert_in_range(
            colour_distance(pixel_at(&view, camera, open), pixel_at(&flat, camera, open)), 0, 1);
    }
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

TEST(the_edge_of_a_shadow_is_soft_and_stays_put_as_the_camera_moves) {
    const int32_t far = 1 << 29;
    karst_scene *scene = wall_scene((karst_int3){far, 0, -far});
    picture = new_picture(device, 1);
    const karst_look look = sunlit((karst_vec3){1, 0.9, 0.3}, KARST_QUALITY_MEDIUM);
    // Each step is one pixel's worth of the floor, and no whole number of texels.
    const double height = 0.5, step = height * 2 * tan(30 * 3.14159265358979 / 180) / SHOT_SIZE;
    shot first;
    for (int i = 0; i < 6; i++) {
        const karst_camera camera = camera_above(far + 31.1 + i * step, 1 + height, 30.0 - far);
        const shot view = shoot(picture, scene, camera, look);
        first = i == 0 ? view : first;
        int between = 0;
        for (int column = 0; column + i < SHOT_SIZE; column++) {
            const karst_rgba pixel = view.pixels[64][column];
            assert_in_range(colour_distance(pixel, first.pixels[64][column + i]), 0, 2);
            between += pixel.r < view.pixels[64][0].r - 4 && pixel.r > view.pixels[64][127].r + 4;
        }
        assert_in_range(between, 4, 40);
    }
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

static karst_ground dome(int32_t x, int32_t y, int32_t z) {
    return ground_at_distance(hypot(hypot(x - 32, z - 32), y + 30) - 50, WHITE);
}

static karst_block cube(int32_t x, int32_t y, int32_t z) {
    return abs(x - 32) < 10 && y < 20 && abs(z - 32) < 10 ? WHITE : KARST_AIR;
}

TEST(convex_shapes_do_not_shadow_themselves) {
    const toy_world toys[] = {{cube, {64, 32, 64}, .blocks = flat_blocks()},
                              {.ground_at = dome, .size = {64, 32, 64}}};
    picture = new_picture(device, 1);
    for (int kind = 0; kind < 2; kind++) {
        karst_scene *scene = toy_scene(device, toys[kind]);
        for (int i = 0; i < 6; i++) {
            const karst_vec3 sun = {cos(i), 0.15 + 0.3 * i, sin(i)};
            const double away = 14 + 9 * i;
            const karst_camera camera = karst_camera_look_at(
                (karst_vec3){32 + away * cos(i + 0.5), 22 + away, 32 + away * sin(i + 0.5)},
                (karst_vec3){32, 16, 32});
            const shot view = shoot(picture, scene, camera, sunlit(sun, KARST_QUALITY_MEDIUM));
            const shot flat = shoot(picture, scene, camera, sunlit(sun, KARST_QUALITY_LOW));
            int darker = 0;
            for (int k = 0; k < SHOT_SIZE * SHOT_SIZE; k++) {
                darker += view.pixels[k / SHOT_SIZE][k % SHOT_SIZE].r + 6 <
                          flat.pixels[k / SHOT_SIZE][k % SHOT_SIZE].r;
            }
            assert_in_range(darker, 0, 20);
        }
        karst_scene_destroy(scene);
    }
    karst_picture_destroy(picture);
}

static karst_block paving(int32_t x, int32_t y, int32_t z) {
    (void)x, (void)z;
    return y == 0 ? WHITE : KARST_AIR;
}

// A pixel that two triangles share is interpolated off its centre in each of them, though
// lavapipe 22 keeps its depth at the centre.
TEST(with_several_samples_no_shadow_lies_along_the_edges_of_triangles) {
    karst_scene *scene =
        toy_scene(device, (toy_world){paving, {128, 2, 128}, .blocks = flat_blocks()});
    picture = new_picture(device, 4);
    const karst_camera camera =
        karst_camera_look_at((karst_vec3){40, 9, 50}, (karst_vec3){64, 1, 60});
    const karst_vec3 sun = {0.3, 1, 0.2};
    const shot view = shoot(picture, scene, camera, sunlit(sun, KARST_QUALITY_MEDIUM));
    const shot flat = shoot(picture, scene, camera, sunlit(sun, KARST_QUALITY_LOW));
    assert_in_range(shot_distance(&view, &flat), 0, 2);
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

TEST(a_view_of_so_many_triangles_that_it_is_sliced_is_drawn_whole) {
    open_renderer();
    const karst_quad_mesh floor = floor_mesh(64, WHITE);
    for (int32_t i = 0; i < 81; i++) {
        assert_ok(set_blocks(renderer, (karst_chunk_id){.x = i % 9, .z = i / 9}, &floor, NULL));
    }
    karst_picture *smoothed = new_picture(device, 4);
    const karst_camera camera = camera_above(288, 480, 288);
    const karst_vec3 sun = {0.3, 1, 0.2};
    const shot view =
        shoot_meshes_in(smoothed, renderer, camera, sunlit(sun, KARST_QUALITY_MEDIUM));
    assert_int_equal(stats().quads_drawn, 81 * KARST_CHUNK_AREA);
    assert_int_equal(hue_of(view.pixels[0][0]), WHITE);
    assert_int_equal(count_pixels(&view, view.pixels[0][0]), SHOT_SIZE * SHOT_SIZE);
    karst_picture_destroy(smoothed);
    close_renderer();
}

static karst_block arbour(int32_t x, int32_t y, int32_t z) {
    (void)x, (void)z;
    return y == 0 ? KARST_SNOW : y == 4 ? KARST_OAK_LEAVES : KARST_AIR;
}

TEST(leaves_cast_dappled_shadows) {
    static karst_rgba pixels[KARST_TEXTURE_COUNT][2][2];
    memset(pixels, 200, sizeof pixels);
    pixels[KARST_TEXTURE_OAK_LEAVES][0][0].a = 0;
    karst_scene *scene = toy_scene(
        device,
        (toy_world){arbour, {12, 8, 12}, .textures = {&pixels[0][0][0], 2, KARST_TEXTURE_COUNT}});
    picture = new_picture(device, 1);
    const karst_camera camera = camera_above(6, 3, 6);
    const shot view =
        shoot(picture, scene, camera, sunlit((karst_vec3){0, 1, 0}, KARST_QUALITY_MEDIUM));
    assert_in_range(pixel_at(&view, camera, (karst_vec3){6.25, 1, 6.25}).r,
                    pixel_at(&view, camera, (karst_vec3){6.75, 1, 6.25}).r + 40, 255);
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

TEST(the_sun_stays_out_of_a_cave_whose_roof_is_not_loaded) {
    open_renderer();
    static const karst_face dark = WHITE;
    const karst_quad_mesh floor = {
        &(karst_quad){0}, &dark, NULL, 1, 1, .side_starts = {0, 0, 0, 0, 1, 1, 1}};
    assert_ok(set_blocks(renderer, (karst_chunk_id){0}, &floor, NULL));
    const karst_look look = sunlit((karst_vec3){0, 1, 0}, KARST_QUALITY_MEDIUM);
    assert_in_range(
        shoot_meshes_in(picture, renderer, camera_above(0.5, 2, 0.5), look).pixels[64][64].r, 1,
        30);
    close_renderer();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_wall_casts_a_shadow_of_the_right_length_in_every_cascade),
        DEVICE_TEST(the_edge_of_a_shadow_is_soft_and_stays_put_as_the_camera_moves),
        DEVICE_TEST(convex_shapes_do_not_shadow_themselves),
        DEVICE_TEST(with_several_samples_no_shadow_lies_along_the_edges_of_triangles),
        DEVICE_TEST(a_view_of_so_many_triangles_that_it_is_sliced_is_drawn_whole),
        STAGED_TEST(leaves_cast_dappled_shadows),
        DEVICE_TEST(the_sun_stays_out_of_a_cave_whose_roof_is_not_loaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
