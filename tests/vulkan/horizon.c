// Pictures across several levels of detail: no gap, no band, and edits that show from afar.
#include "vulkan/landscape.h"

#include <math.h>

enum { UPDATES = 16, STRIDE = 20 };

static karst_world_stats world_stats(karst_scene *scene) {
    return karst_world_get_stats(karst_scene_get_world(scene));
}

// Clear of the ground at any level that a viewer on the move can be left over.
static double safe_height(karst_scene *scene, double x, double z) {
    const karst_generator *generator =
        &karst_world_get_desc(karst_scene_get_world(scene))->generator;
    const karst_region around = {{(int32_t)x - 24, 0, (int32_t)z - 24}, {48, 1, 48}, 1};
    karst_span span;
    assert_ok(generator->bound(generator->context, &around, KARST_SIMD_BEST, &span, NULL));
    return span.top + 8;
}

// Every ray slants down steeply enough to meet the ground within the view distance.
static karst_camera slanting_camera(karst_scene *scene, double x, double z, double turn) {
    karst_camera camera = karst_camera_defaults();
    camera.position = (karst_vec3){x, safe_height(scene, x, z), z};
    camera.forward = (karst_vec3){cos(turn), -0.9, sin(turn)};
    return camera;
}

static void assert_no_gap_on_path(landscape land, uint32_t layer, uint64_t seed) {
    land.terrain.seed = (uint32_t)seed;
    karst_scene *scene = landscape_scene(land, layer);
    karst_picture *picture = new_picture(device, 1);
    double x = random_real(&seed, -99, 99), z = random_real(&seed, -99, 99), course = 0;
    load_scene(scene, slanting_camera(scene, x, z, 0));
    assert_true(world_stats(scene).level_meshes[0] > 0 && world_stats(scene).level_meshes[3] > 0);
    int changes = 0;
    for (int update = 0; update < UPDATES; update++) {
        course += random_real(&seed, -0.7, 0.7);
        x += STRIDE * cos(course);
        z += STRIDE * sin(course);
        const karst_camera camera = slanting_camera(scene, x, z, random_real(&seed, 0, 6.283));
        const uint64_t before = stats_of(scene).triangles;
        assert_ok(karst_scene_update(scene, &camera, NULL));
        changes += stats_of(scene).triangles != before;
        const shot view = shoot_as_it_stands(picture, scene, plain_look());
        assert_int_equal(count_pixels(&view, MAGENTA), 0);
    }
    assert_true(changes >= 2);
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

TEST(no_background_shows_through_hills_after_any_update) {
    const landscape hills = {karst_generator_hills, karst_hills_defaults(), 512,
                             .detail_distance = 32};
    for (size_t i = 0; i < COUNT_OF(BOTH_LAYERS); i++) {
        assert_no_gap_on_path(hills, BOTH_LAYERS[i], 1 + i);
    }
}

TEST(no_background_shows_through_crags_after_any_update) {
    landscape crags = {karst_generator_ridged, karst_ridged_defaults(), 1024,
                       .detail_distance = 32};
    crags.terrain.amplitude = 90;
    crags.terrain.frequency = 0.012F;
    for (size_t i = 0; i < COUNT_OF(BOTH_LAYERS); i++) {
        assert_no_gap_on_path(crags, BOTH_LAYERS[i], 3 + i);
    }
}

TEST(no_background_shows_through_caves_after_any_update) {
    const landscape caves = {karst_generator_caves, karst_caves_defaults(), 512,
                             .detail_distance = 32};
    for (size_t i = 0; i < COUNT_OF(BOTH_LAYERS); i++) {
        assert_no_gap_on_path(caves, BOTH_LAYERS[i], 5 + i);
    }
}

static landscape plain_at(float height, double view_distance) {
    landscape plain = {karst_generator_hills, karst_hills_defaults(), view_distance,
                       .detail_distance = 32};
    plain.terrain.amplitude = 0;
    plain.terrain.base_height = height;
    return plain;
}

static void assert_no_band(landscape plain, uint32_t layer) {
    karst_scene *scene = landscape_scene(plain, layer);
    karst_picture *picture = new_picture(device, 1);
    // From so far that even full detail shows only the mean of its texture.
    karst_camera camera = karst_camera_defaults();
    camera.position = (karst_vec3){7, plain.terrain.base_height + 40, 9};
    camera.forward = (karst_vec3){1, -1.5, 0.4};
    camera.field_of_view = 105;
    const shot view = shoot(picture, scene, camera, plain_look());
    assert_true(world_stats(scene).level_meshes[0] > 0 && world_stats(scene).level_meshes[4] > 0);
    const karst_rgba farthest = view.pixels[0][SHOT_SIZE / 2];
    assert_true(farthest.g > farthest.r && farthest.g > farthest.b);
    for (int row = 0; row < SHOT_SIZE; row++) {
        for (int column = 0; column < SHOT_SIZE; column++) {
            assert_in_range(colour_distance(view.pixels[row][column], farthest), 0, 4);
        }
    }
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

TEST(an_open_plain_has_one_colour_at_every_level) {
    static const float heights[] = {24, 0, -37.3F}; // 0 is a border of every level's chunks.
    for (size_t i = 0; i < COUNT_OF(heights) * COUNT_OF(BOTH_LAYERS); i++) {
        assert_no_band(plain_at(heights[i / 2], 1024), BOTH_LAYERS[i % 2]);
    }
}

TEST(from_the_air_a_plain_fades_into_the_sky_with_no_edge) {
    karst_scene *scene = landscape_scene(plain_at(24, 65536), KARST_LAYER_BLOCKS);
    karst_picture *picture = new_picture(device, 1);
    karst_camera camera = karst_camera_look_at((karst_vec3){0, 2000, 0}, (karst_vec3){50000, 0, 0});
    camera.field_of_view = 7.8F; // As fine as 1080 rows over 60 degrees.
    karst_look look = karst_look_defaults();
    look.clouds = 0; // Their shadows have edges.
    const shot view = shoot(picture, scene, camera, look);
    assert_true(colour_distance(view.pixels[0][0], view.pixels[SHOT_SIZE - 1][0]) > 40);
    for (int row = 1; row < SHOT_SIZE; row++) {
        assert_in_range(colour_distance(view.pixels[row][0], view.pixels[row - 1][0]), 0, 5);
    }
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

static int count_bare(const shot *view) {
    int count = 0;
    for (int row = 0; row < SHOT_SIZE; row++) {
        for (int column = 0; column < SHOT_SIZE; column++) {
            count += view->pixels[row][column].g < view->pixels[row][column].r + 10;
        }
    }
    return count;
}

static void assert_crater_shows(uint32_t layer) {
    enum { RADIUS = 40, HALF_FRAME = 2 * RADIUS };
    const karst_vec3 centre = {10, 24, -20};
    karst_scene *scene = landscape_scene(plain_at(24, 1024), layer);
    karst_world *world = karst_scene_get_world(scene);
    const karst_shape ball = karst_shape_sphere(centre, RADIUS);
    const karst_edit dig =
        layer == KARST_LAYER_GROUND ? karst_edit_dig(ball) : karst_edit_fill(ball, KARST_AIR);
    assert_true(karst_world_edit(world, &dig, NULL, NULL) >= 0);
    assert_ok(karst_world_finish_edits(world, NULL));

    karst_picture *picture = new_picture(device, 1);
    for (int height = 200; height <= 800; height *= 2) {
        karst_camera camera = karst_camera_look_at(
            (karst_vec3){centre.x, centre.y + height, centre.z + 0.1 * height}, centre);
        camera.field_of_view = (float)(114.6 * atan((double)HALF_FRAME / height));
        const shot view = shoot(picture, scene, camera, plain_look());
        assert_int_equal(world_stats(scene).level_meshes[0], 0);
        assert_int_equal(count_pixels(&view, MAGENTA), 0);
        const double mouth = 3.14 * pow(SHOT_SIZE / 4.0, 2);
        assert_in_range(count_bare(&view), (int)(0.5 * mouth), (int)(1.5 * mouth));
    }
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
}

TEST(a_crater_shows_from_afar) {
    for (size_t i = 0; i < COUNT_OF(BOTH_LAYERS); i++) {
        assert_crater_shows(BOTH_LAYERS[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(no_background_shows_through_hills_after_any_update),
        DEVICE_TEST(no_background_shows_through_crags_after_any_update),
        DEVICE_TEST(no_background_shows_through_caves_after_any_update),
        DEVICE_TEST(an_open_plain_has_one_colour_at_every_level),
        DEVICE_TEST(from_the_air_a_plain_fades_into_the_sky_with_no_edge),
        DEVICE_TEST(a_crater_shows_from_afar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
