// Leaves, plants and glass.
#include "vulkan/bare.h"

#include <math.h>

enum { LEAVES = BLUE + 1, PLANT, RED_GLASS, GREEN_GLASS, LIQUID, SIZE = 8 };

// Red where it is not cut out: in one texel of each four. Its holes are green.
static karst_textures sieve(void) {
    static karst_rgba pixels[2][SIZE][SIZE];
    for (int i = 0; i < SIZE * SIZE; i++) {
        const bool is_hole = i % 2 || i / SIZE % 2;
        pixels[1][i / SIZE][i % SIZE] =
            is_hole ? (karst_rgba){0, 255, 0, 0} : (karst_rgba){200, 0, 0, 255};
    }
    return (karst_textures){&pixels[0][0][0], SIZE, 2};
}

static karst_block_type clear_type(karst_rgba colour, uint32_t flags, uint16_t texture) {
    karst_block_type type = karst_solid_block("clear", colour);
    type.flags = flags;
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        type.textures[side] = texture;
    }
    return type;
}

static karst_scene *scene_of(karst_block (*block_at)(int32_t, int32_t, int32_t), karst_int3 size) {
    karst_block_table table = *flat_blocks();
    table.count = LIQUID + 1;
    table.types[LEAVES] = clear_type(MAGENTA, KARST_BLOCK_CUT_OUT, 1);
    table.types[PLANT] = clear_type(MAGENTA, KARST_BLOCK_PLANT, 1);
    table.types[RED_GLASS] = clear_type((karst_rgba){255, 0, 0, 200}, KARST_BLOCK_TRANSLUCENT, 0);
    table.types[GREEN_GLASS] = clear_type((karst_rgba){0, 255, 0, 200}, KARST_BLOCK_TRANSLUCENT, 0);
    table.types[LIQUID] = clear_type((karst_rgba){0, 0, 255, 100}, KARST_BLOCK_LIQUID, 0);
    return toy_scene(device, (toy_world){block_at, size, .blocks = &table, .textures = sieve()});
}

static karst_look on_black(void) {
    karst_look look = plain_look();
    look.background = (karst_rgba){0, 0, 0, 255};
    return look;
}

static double mean_red(const shot *view) {
    double sum = 0;
    for (int i = 0; i < SHOT_SIZE * SHOT_SIZE; i++) {
        const karst_rgba pixel = view->pixels[i / SHOT_SIZE][i % SHOT_SIZE];
        assert_int_equal(pixel.g, 0);
        assert_int_equal(pixel.a, 255);
        sum += linear_light(pixel.r);
    }
    return sum / (SHOT_SIZE * SHOT_SIZE) / linear_light(200);
}

static karst_block canopy(int32_t x, int32_t y, int32_t z) {
    (void)x, (void)y, (void)z;
    return LEAVES;
}

TEST(leaves_have_holes_from_near_and_none_from_afar) {
    karst_scene *scene = scene_of(canopy, (karst_int3){192, 1, 192});
    for (uint32_t samples = 1; samples <= 4; samples *= 4) {
        picture = new_picture(device, samples);
        const shot near = shoot(picture, scene, camera_above(96, 2.5, 96), on_black());
        // A quarter of the top, and a little of the bottom, which is darker.
        assert_in_range(100 * mean_red(&near), 22, 40);
        const shot far = shoot(picture, scene, camera_above(96, 130, 96), on_black());
        assert_int_equal(count_pixels(&far, far.pixels[0][0]), SHOT_SIZE * SHOT_SIZE);
        assert_true(mean_red(&far) > 0.95);
        karst_picture_destroy(picture);
    }
    karst_scene_destroy(scene);
}

static karst_block lone_plant(int32_t x, int32_t y, int32_t z) {
    (void)x, (void)y, (void)z;
    return PLANT;
}

TEST(a_plant_shows_from_all_round_and_keeps_its_coverage_as_it_shrinks) {
    karst_scene *scene = scene_of(lone_plant, (karst_int3){1, 1, 1});
    picture = new_picture(device, 4);
    for (int turn = 0; turn < 8; turn++) {
        const double angle = turn * 0.7854, distance = turn < 4 ? 4 : 40;
        const karst_vec3 eye = {0.5 + distance * cos(angle), 0.5, 0.5 + distance * sin(angle)};
        const shot view = shoot(picture, scene,
                                karst_camera_look_at(eye, (karst_vec3){0.5, 0.5, 0.5}), on_black());
        const double square_voxels = mean_red(&view) * distance * distance * 4 / 3;
        assert_true(square_voxels > 0.12 && square_voxels < 0.5);
    }
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

static bool is_within(int32_t x, int32_t y, int32_t z, int32_t reach) {
    return fmax(fmax(fabs(x - 63.5), fabs(y - 63.5)), fabs(z - 63.5)) < reach;
}

static karst_block glass_in_water(int32_t x, int32_t y, int32_t z) {
    return is_within(x, y, z, 2) ? RED_GLASS : is_within(x, y, z, 5) ? LIQUID : KARST_AIR;
}

static karst_camera from_side(int side, double aside) {
    double eye[3] = {64 + aside, 64 + aside, 64 + aside};
    eye[side / 2] = side % 2 ? 80 : 48;
    return karst_camera_look_at((karst_vec3){eye[0], eye[1], eye[2]}, (karst_vec3){64, 64, 64});
}

TEST(glass_in_water_across_chunk_borders_shows_both_from_six_sides) {
    karst_scene *scene = scene_of(glass_in_water, (karst_int3){72, 72, 72});
    picture = new_picture(device, 1);
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        const shot view = shoot(picture, scene, from_side(side, 1.3), on_black());
        static const int ways[4] = {1, -1, 0, 0};
        for (int i = 0; i < 4; i++) {
            const karst_rgba glass = view.pixels[64 + 7 * ways[i]][64 + 7 * ways[3 - i]];
            const karst_rgba water = view.pixels[64 + 34 * ways[i]][64 + 34 * ways[3 - i]];
            assert_int_equal(water.r, 0);
            assert_in_range(water.b, 40, 255);
            // Had the glass been drawn last, it would have hidden most of the water.
            assert_true(glass.r > 20 && glass.b > 0.8 * water.b);
        }
    }
    // Each chunk has three sides of water outside, three against the glass, and three of glass.
    assert_int_equal(stats_of(scene).quads, 8 * 9);
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

static karst_block nested_glass(int32_t x, int32_t y, int32_t z) {
    const bool is_shell = is_within(x + 8, y + 8, z + 8, 5) && !is_within(x + 8, y + 8, z + 8, 4);
    return is_shell ? GREEN_GLASS : is_within(x + 8, y + 8, z + 8, 2) ? RED_GLASS : KARST_AIR;
}

TEST(glass_within_glass_in_one_chunk_is_blended_from_back_to_front) {
    karst_scene *scene = scene_of(nested_glass, (karst_int3){64, 64, 64});
    picture = new_picture(device, 1);
    uint64_t seed = 5;
    for (int i = 0; i < 12; i++) {
        const karst_vec3 way = random_direction(&seed), middle = {56, 56, 56};
        const double scale = (i % 2 ? 14 : 3.7) / hypot(1, way.y);
        const karst_vec3 eye = {56 + scale * way.x, 56 + scale * way.y, 56 + scale * way.z};
        const karst_rgba pixel =
            shoot(picture, scene, karst_camera_look_at(eye, middle), on_black()).pixels[64][64];
        const double red = linear_light(pixel.r), green = linear_light(pixel.g);
        assert_true(i % 2 ? green > 5 * red && red > 0.004 : red > 5 * green && green > 0.004);
    }
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

TEST(clear_counts_that_exceed_their_side_are_refused) {
    open_renderer();
    karst_error error;
    karst_quad_mesh floor = floor_mesh(1, RED);
    floor.clear[KARST_SIDE_POS_Y] = (karst_clear_counts){UINT32_MAX, 2};
    assert_refused(set_blocks(renderer, (karst_chunk_id){0}, &floor, &error), "clear quads");
    close_renderer();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(leaves_have_holes_from_near_and_none_from_afar),
        DEVICE_TEST(a_plant_shows_from_all_round_and_keeps_its_coverage_as_it_shrinks),
        STAGED_TEST(glass_in_water_across_chunk_borders_shows_both_from_six_sides),
        DEVICE_TEST(glass_within_glass_in_one_chunk_is_blended_from_back_to_front),
        DEVICE_TEST(clear_counts_that_exceed_their_side_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
