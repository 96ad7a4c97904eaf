// What is drawn over the terrain.
#include "rig.h"

#include <math.h>

static const karst_rgba PURE_RED = {255, 0, 0, 255}, PURE_BLUE = {0, 0, 255, 255};

static karst_overlay *overlay;
static karst_vec3 corner; // Of the floor, which is 16 voxels wide and 1 thick.

static karst_block white_floor(int32_t x, int32_t y, int32_t z) {
    (void)x;
    (void)z;
    return y == 0 ? WHITE : KARST_AIR;
}

static karst_vec3 at(double x, double y, double z) {
    return (karst_vec3){corner.x + x, corner.y + y, corner.z + z};
}

static karst_camera overhead(void) {
    return camera_above(corner.x + 8, 10, corner.z + 8);
}

static shot shoot_over_floor(uint32_t samples, void (*add_shapes)(void)) {
    karst_scene *scene = toy_scene(device, (toy_world){.block_at = white_floor,
                                                       .size = {16, 2, 16},
                                                       .origin = karst_voxel_at(corner),
                                                       .blocks = flat_blocks()});
    karst_picture *picture = new_picture(device, samples);
    const karst_camera camera = overhead();
    const karst_look look = plain_look();
    shot result = shoot(picture, scene, camera, look);
    assert_ok(karst_overlay_create(device, KARST_WINDOW_FRAMES_IN_FLIGHT, &overlay, NULL));
    for (int i = 0; i < 4; i++) { // Enough for its memory to be used again.
        karst_frame frame;
        const karst_rgba *pixels;
        assert_ok(karst_picture_begin(picture, &frame, NULL));
        assert_ok(karst_scene_draw(scene, &frame, &look, NULL));
        assert_ok(karst_overlay_begin(overlay, &frame, &camera, &look, NULL));
        add_shapes();
        assert_ok(karst_overlay_end(overlay, NULL));
        assert_ok(karst_picture_end(picture, &pixels, NULL));
        memcpy(&result, pixels, sizeof result);
    }
    karst_overlay_destroy(overlay);
    karst_picture_destroy(picture);
    karst_scene_destroy(scene);
    return result;
}

static void add_flat_shapes(void) {
    karst_overlay_rectangle(overlay, (karst_point){10, 20}, 30, 4, PURE_RED);
    karst_overlay_polygon(overlay, (karst_point[]){{0, 0}, {5, 0}, {5, 5}, {0, 5}}, 4, PURE_RED);
    karst_overlay_rectangle(overlay, (karst_point){10, 20}, 1, 1, (karst_rgba){0, 0, 255, 128});
    karst_overlay_line(overlay, at(0, 9, 8), at(16, 9, 8), 2 * SHOT_SIZE,
                       (karst_rgba){0, 255, 0, 255});
}

TEST(flat_shapes_cover_their_pixels_and_all_in_the_world_and_mix_by_alpha) {
    for (uint32_t samples = 1; samples <= 4; samples *= 4) {
        const shot picture = shoot_over_floor(samples, add_flat_shapes);
        assert_int_equal(count_pixels(&picture, PURE_RED), 30 * 4 - 1 + 5 * 5);
        assert_in_range(colour_distance(picture.pixels[20][10], (karst_rgba){187, 0, 188, 255}), 0,
                        2);
        assert_int_equal(hue_of(picture.pixels[100][100]), GREEN);
    }
}

static void add_text(void) {
    karst_overlay_text(overlay, (karst_point){4, 4}, 1, PURE_RED, "Hi?\n??");
    karst_overlay_text(overlay, (karst_point){4, 40}, 2, PURE_BLUE, "Hi\x7f\n\t\xff");
}

TEST(text_scales_and_shows_other_bytes_as_question_marks) {
    const shot picture = shoot_over_floor(1, add_text);
    assert_in_range(count_pixels(&picture, PURE_RED), 30, 100);
    assert_int_equal(count_pixels(&picture, PURE_BLUE), 4 * count_pixels(&picture, PURE_RED));
    assert_true(karst_overlay_text_width("a\nlonger\nb") == karst_overlay_text_width("longer"));
    assert_true(karst_overlay_text_width("longer") > karst_overlay_text_width("a"));
    assert_true(karst_overlay_text_width(NULL) == 0);
}

static void add_lines(void) {
    karst_overlay_line(overlay, at(0, 1, 8), at(16, 1, 8), 4, PURE_RED);
    karst_overlay_line(overlay, at(0, 0.5, 6), at(16, 0.5, 6), 4, PURE_BLUE);
    karst_overlay_line(overlay, at(0, 11, 6), at(16, 12, 6), 4, PURE_BLUE);
    karst_overlay_line(overlay, at(8, 1, 10), at(8, 50, 10), 2, (karst_rgba){0, 255, 0, 255});
}

TEST(lines_show_on_a_surface_but_not_under_it_or_behind_the_camera) {
    const shot picture = shoot_over_floor(4, add_lines);
    assert_int_equal(count_pixels(&picture, PURE_RED), 4 * SHOT_SIZE);
    assert_int_equal(count_pixels(&picture, PURE_BLUE), 0);
    assert_int_equal(hue_of(picture.pixels[SHOT_SIZE - 1][SHOT_SIZE / 2]), GREEN);
    assert_int_equal(hue_of(picture.pixels[0][SHOT_SIZE / 2]), WHITE);
}

static void add_boxes(void) {
    karst_overlay_solid box = {
        at(8, 2, 8), {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, PURE_RED, .glows = 1};
    karst_overlay_box(overlay, &box);
    box = (karst_overlay_solid){at(5, 2, 8),
                                {{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                flat_blocks()->types[WHITE].colours[0],
                                .light = {.sun = KARST_FULL_SUN}};
    karst_overlay_box(overlay, &box);
    box.centre = at(8, 2, 5);
    box.light = (karst_light_sample){.lamps = {[KARST_BLUE] = 15}};
    karst_overlay_box(overlay, &box);
    box.centre = at(11, -0.5, 8);
    karst_overlay_box(overlay, &box);
}

TEST(boxes_are_lit_shaded_and_hidden_alike_anywhere_in_the_world) {
    const shot near = shoot_over_floor(4, add_boxes);
    assert_int_equal(colour_distance(pixel_at(&near, overhead(), at(8, 3, 8)), PURE_RED), 0);
    const karst_rgba floor = pixel_at(&near, overhead(), at(12, 1, 12));
    assert_in_range(colour_distance(pixel_at(&near, overhead(), at(5, 3, 8)), floor), 0, 2);
    assert_in_range(colour_distance(pixel_at(&near, overhead(), at(6, 2, 8)), floor), 20, 150);
    const karst_rgba lamplit = pixel_at(&near, overhead(), at(8, 3, 5));
    assert_true(lamplit.b > 2 * lamplit.r && lamplit.b > 2 * lamplit.g);
    assert_int_equal(hue_of(pixel_at(&near, overhead(), at(11, 0.5, 8))), WHITE);
    corner = (karst_vec3){1 << 29, 0, -(1 << 29)};
    const shot far = shoot_over_floor(4, add_boxes);
    corner = (karst_vec3){0};
    assert_memory_equal(&near, &far, sizeof near);
}

TEST(bad_arguments_are_refused_and_leave_it_usable) {
    karst_error error;
    assert_refused(karst_overlay_create(NULL, 2, &overlay, &error), "NULL");
    assert_refused(karst_overlay_create(device, 0, &overlay, &error), "in flight");
    assert_ok(karst_overlay_create(device, 1, &overlay, NULL));
    karst_overlay_text(NULL, (karst_point){0}, 1, PURE_RED, "nowhere");
    assert_refused(karst_overlay_end(overlay, &error), "not begun");

    karst_picture *picture = new_picture(device, 1);
    const karst_camera camera = overhead();
    karst_frame frame;
    assert_ok(karst_picture_begin(picture, &frame, NULL));
    assert_refused(karst_overlay_begin(overlay, NULL, &camera, NULL, &error), "frame");
    assert_refused(karst_overlay_begin(overlay, &frame, NULL, NULL, &error), "camera");
    assert_ok(karst_overlay_begin(overlay, &frame, &camera, NULL, NULL));
    karst_overlay_line(overlay, at(0, 0, 0), at(NAN, 0, 0), 1, PURE_RED);
    assert_refused(karst_overlay_end(overlay, &error), "out of range");
    assert_ok(karst_overlay_begin(overlay, &frame, &camera, NULL, NULL));
    karst_overlay_box(overlay, NULL);
    assert_refused(karst_overlay_end(overlay, &error), "NULL");
    assert_ok(karst_overlay_begin(overlay, &frame, &camera, NULL, NULL));
    assert_ok(karst_overlay_end(overlay, NULL));
    karst_picture_destroy(picture);
    karst_overlay_destroy(overlay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(flat_shapes_cover_their_pixels_and_all_in_the_world_and_mix_by_alpha),
        DEVICE_TEST(text_scales_and_shows_other_bytes_as_question_marks),
        DEVICE_TEST(lines_show_on_a_surface_but_not_under_it_or_behind_the_camera),
        DEVICE_TEST(boxes_are_lit_shaded_and_hidden_alike_anywhere_in_the_world),
        DEVICE_TEST(bad_arguments_are_refused_and_leave_it_usable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
