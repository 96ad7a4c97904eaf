// Water: its tint, what it mirrors, its shores, and the view from under it.
#include "karst/biomes.h"
#include "vulkan/bare.h"

#include <math.h>

enum { SURFACE = 14 };

// A bed of snow that falls towards +X, with a lamp on a pillar at its far end.
static karst_block pool(int32_t x, int32_t y, int32_t z) {
    if (x == 60 && abs(z - 32) < 8) {
        return KARST_RED_LAMP;
    }
    return y < SURFACE - 1 - x / 4 || y == 0 ? KARST_SNOW : y < SURFACE ? KARST_WATER : KARST_AIR;
}

static karst_scene *pool_scene(void) {
    return toy_scene(device, (toy_world){pool, .size = {64, 32, 64}});
}

static karst_look daylight_at(karst_quality quality) {
    karst_look look = karst_look_defaults();
    look.quality = quality;
    look.clouds = 0;
    return look;
}

TEST(water_is_bluer_the_deeper_it_is_and_mirrors_more_at_a_glance) {
    karst_scene *scene = pool_scene();
    picture = new_picture(device, 1);
    const karst_look look = daylight_at(KARST_QUALITY_LOW);
    const karst_camera above = camera_above(20, 70, 32);
    const shot view = shoot(picture, scene, above, look);
    double last = 0;
    for (int x = 2; x < 40; x += 8) {
        const karst_rgba pixel = pixel_at(&view, above, (karst_vec3){x, SURFACE, 32});
        const double blueness = linear_light(pixel.b) / linear_light(pixel.r);
        assert_true(blueness > 1.15 * last);
        last = blueness;
    }
    const karst_vec3 deep = {50, SURFACE, 14};
    const karst_camera low = karst_camera_look_at((karst_vec3){50, SURFACE + 3, 62}, deep);
    const shot glance = shoot(picture, scene, low, look);
    assert_in_range(pixel_at(&glance, low, deep).r, pixel_at(&view, above, deep).r + 40, 255);
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

TEST(at_high_quality_water_mirrors_the_land_on_the_right_side) {
    karst_scene *scene = pool_scene();
    picture = new_picture(device, 1);
    const karst_camera camera =
        karst_camera_look_at((karst_vec3){24, SURFACE + 2, 32}, (karst_vec3){60, SURFACE, 44});
    const shot plain = shoot(picture, scene, camera, daylight_at(KARST_QUALITY_MEDIUM));
    const shot view = shoot(picture, scene, camera, daylight_at(KARST_QUALITY_HIGH));
    const karst_vec3 before = {42, SURFACE, 32}, beside = {38, SURFACE, 42};
    assert_true(pixel_at(&view, camera, before).b + 15 < pixel_at(&plain, camera, before).b);
    assert_in_range(
        colour_distance(pixel_at(&view, camera, beside), pixel_at(&plain, camera, beside)), 0, 3);
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

TEST(from_under_water_distance_fades_to_blue_and_the_sky_shows_overhead) {
    karst_scene *scene = pool_scene();
    picture = new_picture(device, 1);
    const karst_look look = daylight_at(KARST_QUALITY_LOW);
    const karst_vec3 lamp = {60, 10.4, 32.4}, eye = {24, 10.4, 32.4};
    const karst_rgba near =
        shoot(picture, scene, karst_camera_look_at((karst_vec3){58, 10.4, 32.4}, lamp), look)
            .pixels[64][64];
    const shot level = shoot(picture, scene, karst_camera_look_at(eye, lamp), look);
    assert_in_range(near.r, near.b + 40, 255);
    assert_in_range(level.pixels[64][64].b, level.pixels[64][64].r + 40, 255);
    const shot up =
        shoot(picture, scene, karst_camera_look_at(eye, (karst_vec3){24, 99, 32.4}), look);
    assert_true(up.pixels[64][64].b > level.pixels[50][10].b + 20);
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

static karst_scene *land_scene(const karst_biomes_desc *biomes, double view, double detail) {
    karst_world_desc world = karst_world_defaults();
    world.generator = karst_generator_biomes(biomes);
    world.view_distance = view;
    world.detail_distance = detail;
    world.threads = 0;
    karst_scene *scene;
    assert_ok(karst_scene_create(device, &world, NULL, &scene, NULL));
    return scene;
}

// The first column along +X whose bed lies this far under the sea, give or take a third.
static karst_vec3 find_sea(const karst_biomes_desc *biomes, float depth) {
    const float sea = floorf((float)biomes->terrain.base_height);
    karst_xz column = {0, 0};
    karst_land land;
    do {
        column.x += 3;
        assert_ok(karst_land_at(biomes, &column, 1, 1, KARST_SIMD_BEST, &land, NULL));
    } while (fabsf(sea - land.height - depth) > depth / 3 && column.x < 1 << 20);
    return (karst_vec3){column.x, sea, 0};
}

static karst_camera over(karst_vec3 point, double height) {
    return karst_camera_look_at((karst_vec3){point.x, point.y + height, point.z}, point);
}

TEST(the_far_sea_looks_like_the_near_one) {
    const karst_biomes_desc biomes = karst_biomes_defaults();
    picture = new_picture(device, 1);
    karst_look look = plain_look();
    look.quality = KARST_QUALITY_MEDIUM;
    for (int depth = 4; depth <= 12; depth += 8) {
        karst_camera camera = over(find_sea(&biomes, (float)depth), 110);
        camera.field_of_view = 15;
        double sums[2][3] = {0};
        for (int is_far = 0; is_far < 2; is_far++) {
            karst_scene *scene = land_scene(&biomes, 140, is_far ? 32 : 140);
            const shot view = shoot(picture, scene, camera, look);
            for (int i = 0; i < SHOT_SIZE * SHOT_SIZE; i++) {
                const karst_rgba pixel = view.pixels[i / SHOT_SIZE][i % SHOT_SIZE];
                sums[is_far][0] += pixel.r, sums[is_far][1] += pixel.g, sums[is_far][2] += pixel.b;
            }
            karst_scene_destroy(scene);
        }
        for (int k = 0; k < 3; k++) {
            assert_in_range(fabs(sums[0][k] - sums[1][k]) / (SHOT_SIZE * SHOT_SIZE), 0, 6);
        }
    }
    karst_picture_destroy(picture);
}

static karst_ground island(int32_t x, int32_t y, int32_t z) {
    return ground_at_distance((y + 0.5 - 11 + 0.4 * hypot(x - 15.5, z - 15.5)) / 1.08,
                              KARST_MATERIAL_ROCK);
}

// As karst_sea asks: in each voxel that is not solid, and in the one under that.
static karst_block sea_round_island(int32_t x, int32_t y, int32_t z) {
    const float density_above = karst_ground_density(island(x, y + 1, z));
    return y < 8 && density_above > KARST_DEFAULT_ISO ? KARST_WATER : KARST_AIR;
}

TEST(water_meets_a_smooth_shore_with_no_gap) {
    karst_scene *scene =
        toy_scene(device, (toy_world){sea_round_island, {32, 16, 32}, .ground_at = island});
    picture = new_picture(device, 1);
    const karst_camera camera = camera_above(16, 26, 16);
    const shot view = shoot(picture, scene, camera, plain_look());
    // The ground is black, and its shore lies 7.5 from the middle.
    for (int i = 0; i < 400; i++) {
        const double radius = i % 2 ? 7.8 : 7.2;
        const karst_vec3 point = {16 + radius * cos(i), 8, 16 + radius * sin(i)};
        assert_int_equal(pixel_at(&view, camera, point).g > 0, i % 2);
    }
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(water_is_bluer_the_deeper_it_is_and_mirrors_more_at_a_glance),
        STAGED_TEST(at_high_quality_water_mirrors_the_land_on_the_right_side),
        DEVICE_TEST(from_under_water_distance_fades_to_blue_and_the_sky_shows_overhead),
        DEVICE_TEST(the_far_sea_looks_like_the_near_one),
        DEVICE_TEST(water_meets_a_smooth_shore_with_no_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
