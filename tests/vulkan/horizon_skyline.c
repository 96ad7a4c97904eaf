// The skyline with coarser levels, against that at full detail. Each picture is the middle strip of
// a 1080p frame, so a long thin map holds all that it shows.
#include "vulkan/landscape.h"

#include <math.h>

enum { WIDTH = 56, HEIGHT = 1080, DISTANCE = 4096, HALF_MAP = 128 };

typedef struct skyline {
    int rows[WIDTH];
} skyline;

static skyline find_skyline(landscape land, uint32_t layer, double eye_height) {
    land.view_distance = DISTANCE;
    land.map = (karst_box){{-HALF_MAP, -512, -DISTANCE}, {HALF_MAP, 1536, 0}};
    karst_scene *scene = landscape_scene(land, layer);
    karst_camera camera = karst_camera_defaults();
    camera.position.y = eye_height;
    load_scene(scene, camera);

    karst_picture *picture;
    assert_ok(karst_picture_create(device, WIDTH, HEIGHT, 1, &picture, NULL));
    const karst_rgba *pixels = draw_scene(picture, scene, plain_look());
    skyline found = {0};
    for (int column = 0; column < WIDTH; column++) {
        int *row = &found.rows[column];
        while (*row < HEIGHT && colour_distance(pixels[*row * WIDTH + column], MAGENTA) == 0) {
            ++*row;
        }
        assert_in_range(*row, 1, HEIGHT - 1);
    }
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
    return found;
}

static void assert_skyline_holds(landscape land, double eye_height) {
    for (size_t i = 0; i < COUNT_OF(BOTH_LAYERS); i++) {
        land.detail_distance = karst_world_defaults().detail_distance;
        const skyline coarse = find_skyline(land, BOTH_LAYERS[i], eye_height);
        land.detail_distance = INFINITY;
        const skyline full = find_skyline(land, BOTH_LAYERS[i], eye_height);
        double mean = 0;
        for (int column = 0; column < WIDTH; column++) {
            mean += abs(coarse.rows[column] - full.rows[column]) / (double)WIDTH;
        }
        print_message("The skyline is %.2f pixels out.\n", mean);
        assert_true(mean <= 2);
    }
}

// From above the hilltops, so that the farthest of them make the skyline.
TEST(the_skyline_of_hills_is_within_two_pixels) {
    assert_skyline_holds((landscape){karst_generator_hills, .terrain = karst_hills_defaults()}, 64);
}

TEST(the_skyline_of_tall_mountains_is_within_two_pixels) {
    landscape mountains = {karst_generator_ridged, .terrain = karst_ridged_defaults()};
    mountains.terrain.amplitude = 1000;
    mountains.terrain.frequency = 0.0004F;
    assert_skyline_holds(mountains, 700);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(the_skyline_of_hills_is_within_two_pixels),
        DEVICE_TEST(the_skyline_of_tall_mountains_is_within_two_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
