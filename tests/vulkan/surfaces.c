// Which block and which texel each pixel shows.
#include "vulkan/rig.h"

#include <math.h>

static karst_block patchwork(int32_t x, int32_t y, int32_t z) {
    return (karst_block)(WHITE + (x * x + 3 * z + x * z / 5 + y + 4096) % 4);
}

// Ledges and pillars end in the middle of the walls' long quads.
static karst_block room(int32_t x, int32_t y, int32_t z) {
    const bool in_wall = x < 2 || x > 87 || y < 2 || y > 21 || z < 2 || z > 87;
    const bool by_wall = x == 2 || x == 87 || y == 2 || y == 21 || z == 2 || z == 87;
    const bool in_ledge = by_wall && (x * 7 + y * 13 + z * z) % 23 == 0;
    return in_wall || in_ledge ? patchwork(x, y, z) : KARST_AIR;
}

TEST(a_sealed_room_shows_no_background) {
    karst_scene *scene =
        toy_scene(device, (toy_world){room, {90, 24, 90}, .blocks = flat_blocks()});
    karst_picture *picture = new_picture(device, 1);
    uint64_t seed = 1;
    for (int i = 0; i < 120; i++) {
        karst_camera camera = karst_camera_defaults();
        // Every other camera skims the floor, where cracks are hardest to cover.
        camera.position =
            (karst_vec3){random_real(&seed, 3.2, 86.8), random_real(&seed, 3.2, i % 2 ? 3.4 : 20.8),
                         random_real(&seed, 3.2, 86.8)};
        camera.forward = random_direction(&seed);
        const shot inside = shoot(picture, scene, camera, plain_look());
        assert_int_equal(count_pixels(&inside, MAGENTA), 0);
    }
    const shot outside = shoot(picture, scene, camera_above(45, 200, 45), plain_look());
    assert_true(count_pixels(&outside, MAGENTA) > 0);
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

TEST(one_quad_shows_each_of_its_blocks_on_every_side) {
    const karst_int3 size = {11, 7, 9};
    karst_scene *scene = toy_scene(device, (toy_world){patchwork, size, .blocks = flat_blocks()});
    karst_picture *picture = new_picture(device, 1);
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        const int axis = side / 2, sizes[3] = {size.x, size.y, size.z};
        double eye[3] = {5.5, 3.5, 4.5};
        eye[axis] += side % 2 ? 18 : -18;
        const karst_camera camera =
            karst_camera_look_at((karst_vec3){eye[0], eye[1], eye[2]}, (karst_vec3){5.5, 3.5, 4.5});
        const shot view = shoot(picture, scene, camera, plain_look());
        for (int i = 0; i < size.x * size.y * size.z; i++) {
            const int block[3] = {i % size.x, i / size.x % size.y, i / size.x / size.y};
            if (block[axis] == (side % 2 ? sizes[axis] - 1 : 0)) {
                double centre[3] = {block[0] + 0.5, block[1] + 0.5, block[2] + 0.5};
                centre[axis] += side % 2 - 0.5;
                const karst_vec3 point = {centre[0], centre[1], centre[2]};
                assert_int_equal(hue_of(pixel_at(&view, camera, point)),
                                 patchwork(block[0], block[1], block[2]));
            }
        }
    }
    assert_int_equal(karst_renderer_get_stats(karst_scene_get_renderer(scene)).quads, 6);
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

static karst_block solid(int32_t x, int32_t y, int32_t z) {
    (void)x, (void)y, (void)z;
    return 1;
}

enum { TEXELS = 8 };

// A box of one block, all of whose sides show `texel_at`.
static karst_scene *textured_box(karst_int3 size, karst_block (*texel_at)(int column, int row)) {
    static karst_block_table table = {.count = 2};
    table.types[1] = karst_solid_block("textured", MAGENTA);
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        table.types[1].textures[side] = 1;
    }
    karst_rgba layers[2][TEXELS][TEXELS] = {0};
    for (int i = 0; i < TEXELS * TEXELS; i++) {
        layers[1][i / TEXELS][i % TEXELS] =
            flat_blocks()->types[texel_at(i % TEXELS, i / TEXELS)].colours[0];
    }
    return toy_scene(device, (toy_world){solid, size, .blocks = &table,
                                         .textures = {(const karst_rgba *)layers, TEXELS, 2}});
}

static karst_block quarters(int column, int row) {
    return (karst_block)(WHITE + column * 2 / TEXELS + row * 2 / TEXELS * 2);
}

TEST(textures_stand_upright_and_unmirrored_on_walls_and_tops) {
    karst_scene *scene = textured_box((karst_int3){1, 1, 1}, quarters);
    karst_picture *picture = new_picture(device, 1);
    const karst_vec3 eyes[] = {
        {-1, 0.5, 0.5}, {2, 0.5, 0.5}, {0.5, 0.5, -1}, {0.5, 0.5, 2}, {0.5, 2, 0.5}};
    for (size_t i = 0; i < COUNT_OF(eyes); i++) {
        const karst_camera camera = karst_camera_look_at(eyes[i], (karst_vec3){0.5, 0.5, 0.5});
        const shot view = shoot(picture, scene, camera, plain_look());
        // Two pixels from the middle, so that blurred texels would show.
        assert_int_equal(hue_of(view.pixels[62][62]), WHITE);
        assert_int_equal(hue_of(view.pixels[62][65]), RED);
        assert_int_equal(hue_of(view.pixels[65][62]), GREEN);
        assert_int_equal(hue_of(view.pixels[65][65]), BLUE);
    }
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

static karst_block framed(int column, int row) {
    return column >= 2 && column < 6 && row >= 2 && row < 6 ? GREEN : RED;
}

static karst_block striped(int column, int row) {
    (void)column;
    return row == 3 || row == 4 ? GREEN : RED;
}

TEST(a_large_quad_at_a_grazing_angle_repeats_once_per_voxel_without_lines) {
    karst_scene *scene = textured_box((karst_int3){64, 1, 64}, framed);
    karst_picture *picture = new_picture(device, 1);
    karst_camera camera = karst_camera_look_at((karst_vec3){32.3, 2, 62}, (karst_vec3){32, 1, 57});
    camera.field_of_view = 24;
    const shot view = shoot(picture, scene, camera, plain_look());
    for (int z = 58; z < 60; z++) {
        assert_int_equal(hue_of(pixel_at(&view, camera, (karst_vec3){32.5, 1, z + 0.5})), GREEN);
    }
    // A mip level chosen from wrapped coordinates would put the mean colour along voxels' edges.
    for (int step = -30; step <= 30; step++) {
        const double near_edge = step / 400.0;
        const karst_vec3 across = {32.25, 1, 58 + near_edge}, along = {32 + near_edge, 1, 58.5};
        assert_int_equal(hue_of(pixel_at(&view, camera, across)), RED);
        assert_int_equal(hue_of(pixel_at(&view, camera, along)), RED);
    }
    // Far off, where a pixel spans voxels, each shows the mean of the light: no shimmer.
    // The stripes lie across the view, so that an anisotropic filter cannot resolve them either.
    karst_scene_destroy(scene);
    scene = textured_box((karst_int3){64, 1, 64}, striped);
    const shot stripes = shoot(picture, scene, camera, plain_look());
    for (int x = 28; x < 33; x++) {
        const karst_rgba far = pixel_at(&stripes, camera, (karst_vec3){x * 1.01, 1, 20});
        assert_true(fabs(linear_light(far.g) / linear_light(far.r) - 1.0 / 3) < 0.04);
    }
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

TEST(several_samples_soften_edges_only) {
    karst_scene *scene = toy_scene(device, (toy_world){solid, {8, 1, 8}, .blocks = flat_blocks()});
    karst_camera camera = camera_above(4, 12, 4);
    camera.up = (karst_vec3){1, 0, 3};
    int blends[2];
    for (uint32_t i = 0; i < 2; i++) {
        karst_picture *picture = new_picture(device, i ? 4 : 1);
        const shot view = shoot(picture, scene, camera, plain_look());
        blends[i] = SHOT_SIZE * SHOT_SIZE - count_pixels(&view, MAGENTA) -
                    count_pixels(&view, view.pixels[64][64]);
        karst_picture_destroy(picture);
    }
    assert_int_equal(blends[0], 0);
    assert_in_range(blends[1], 100, 500);
    karst_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_sealed_room_shows_no_background),
        DEVICE_TEST(one_quad_shows_each_of_its_blocks_on_every_side),
        DEVICE_TEST(textures_stand_upright_and_unmirrored_on_walls_and_tops),
        DEVICE_TEST(a_large_quad_at_a_grazing_angle_repeats_once_per_voxel_without_lines),
        DEVICE_TEST(several_samples_soften_edges_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
