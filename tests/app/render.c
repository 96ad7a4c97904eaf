// karst render.
#include "harness/picture.h"
#include "karst/export.h"

#include <math.h>

#define NEARBY "--generator hills --view-distance 96 "

// The validation layer reports on standard output.
static coverage render(const char *arguments, colour_test *test) {
    const outcome result = run_ok("karst render --resolution 160x90 %s -o a.png", arguments);
    assert_string_equal(result.out, "");
    return png_coverage("a.png", test);
}

static void assert_framed(coverage subject) {
    assert_true(subject.left > 0 && subject.right < 1 && subject.top > 0 && subject.bottom < 1);
    assert_true(fmax(subject.right - subject.left, subject.bottom - subject.top) > 0.6);
}

TEST(a_tiny_model_is_framed_in_any_shape_of_picture) {
    const coverage wide = render("model.vox --resolution 300x50", is_model);
    assert_int_equal(wide.width, 300);
    assert_int_equal(wide.height, 50);
    assert_framed(wide);
    assert_framed(render("model.vox --resolution 50X300 --origin 5000000,0,-5000000", is_model));
}

TEST(the_land_is_darker_at_night) {
    const double noon = render(NEARBY "--amplitude 0 --time 12", is_grass).brightness;
    const double night = render(NEARBY "--amplitude 0 --time 24", is_grass).brightness;
    assert_true(night > 0 && night < noon / 2);
}

TEST(hills_cast_shadows_unless_the_quality_is_low) {
#define EVENING "--generator hills --view-distance 200 --amplitude 60 --time 17.3 "
    const double flat = render(EVENING "--quality low", is_grass).brightness;
    assert_in_range(100 * render(EVENING, is_grass).brightness / flat, 50, 97);
}

TEST(a_long_map_is_framed_with_no_fog) {
    assert_framed(render("--generator hills --size 2000x64x100 --amplitude 0 --resolution 320x180",
                         is_grass));
}

TEST(a_map_is_seen_whole_unless_it_is_too_wide_for_the_view_distance) {
#define FLAT "--generator hills --amplitude 0 --size "
    assert_framed(render(FLAT "16384x64x16384 --terrain smooth", is_grass));
    const coverage ground = render(FLAT "400x64x400 --view-distance 790", is_grass);
    assert_true(ground.left == 0 && ground.right == 1 && ground.bottom == 1);
}

TEST(a_flat_map_sits_in_the_middle_of_a_tall_picture) {
    const coverage map = render("--generator hills --size 200x64x200 --amplitude 0 --base-height "
                                "20 --origin 0,18,0 --resolution 100x200",
                                is_grass);
    assert_float_equal((map.top + map.bottom) / 2, 0.5, 0.02);
}

TEST(endless_terrain_is_seen_from_above_the_ground) {
    static const char *const landscapes[] = {
        NEARBY,
        NEARBY "--seed 4294967295 --base-height -50000",
        NEARBY "--seed 3 --base-height 5000 --amplitude 300 --frequency 0.002",
    };
    for (size_t i = 0; i < COUNT_OF(landscapes); i++) {
        const coverage sky = render(landscapes[i], is_sky);
        assert_true(sky.area > 0.05 && sky.area < 0.85);
        assert_true(sky.top == 0);
    }
}

TEST(either_camera_or_target_alone_is_enough) {
    assert_true(render("model.vox --camera -6,1,-4", is_model).area > 0.01);
    assert_true(render("model.vox --look-at 1,1,1", is_model).area > 0.01);
    assert_true(render(NEARBY "--amplitude 0 --camera 900,40,900", is_grass).area > 0.2);
    assert_true(render(NEARBY "--amplitude 0 --look-at 900,24,900", is_grass).area > 0.2);
}

TEST(the_camera_can_look_straight_up_and_down) {
    assert_true(render(NEARBY "--amplitude 0 --camera 0,30,0 --look-at 0,0,0", is_grass).area >
                0.9);
    assert_true(render(NEARBY "--amplitude 0 --camera 0,30,0 --look-at 0,99,0", is_sky).area > 0.9);
}

TEST(occlusion_strength_darkens_the_picture) {
    const coverage off = render("model.vox --ao-strength 0", is_model);
    const coverage on = render("model.vox --ao-strength 1", is_model);
    assert_true(on.brightness < off.brightness);
}

TEST(a_picture_does_not_depend_on_threads_or_instruction_set) {
    run_ok("karst render " NEARBY "--resolution 160x90 --threads 1 -o 'Été 1.PNG'");
    const outcome stats = run_ok("KARST_SIMD=baseline karst render " NEARBY
                                 "--resolution 160x90 --threads 4 --stats -o a.png");
    run_ok("cmp 'Été 1.PNG' a.png");
    assert_true(number_of(&stats, "triangles") > 0);
    assert_true(number_of(&stats, "world_seconds") > 0);
}

static void write_red(const char *path, uint32_t width, uint32_t height) {
    karst_rgba pixels[32 * 32];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = (karst_rgba){255, 0, 0, 255};
    }
    assert_ok(karst_png_write(path, pixels, width, height, NULL));
}

TEST(a_texture_replaces_the_one_that_it_is_named_for_and_no_other) {
#define LAWN NEARBY "--amplitude 0 --camera 0,30,0 --look-at 0,0,0 "
    run_ok("mkdir tops sides && karst render " LAWN "--resolution 160x90 -o usual.png");
    write_red("tops/grass_top.png", 2, 2);
    assert_true(render(LAWN "--textures tops", is_model).area > 0.9);
    write_red("sides/Grass Side.PNG", 16, 16);
    render(LAWN "--textures sides", is_grass);
    run_ok("cmp usual.png a.png");
    write_red("sides/Grass Side.PNG", 32, 32);
    assert_true(render(LAWN "--textures sides", is_grass).area > 0.9);
}

TEST(textures_that_cannot_be_used_are_named) {
    run_ok("mkdir empty oblong twins && touch twins/sand.png twins/Sand.png");
    write_red("oblong/water.png", 4, 2);
    static const char *const cases[][2] = {{"absent", "absent: No such file"},
                                           {"empty", "empty: no file is named for a texture"},
                                           {"twins", "Sand.png: sand.png beside it names the same"},
                                           {"oblong", "oblong/water.png: a texture must be"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const outcome result = run("karst render model.vox --textures %s -o a.png", cases[i][0]);
        assert_refused(&result, 1, cases[i][1]);
    }
}

TEST(these_tests_run_under_the_validation_layer) {
    run_ok("VK_LOADER_DEBUG=layer karst render model.vox --resolution 8x8 -o a.png 2> log &&"
           "grep -q 'Insert instance layer.*KHRONOS_validation' log");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(a_tiny_model_is_framed_in_any_shape_of_picture),
        FOLDER_TEST(the_land_is_darker_at_night),
        FOLDER_TEST(hills_cast_shadows_unless_the_quality_is_low),
        FOLDER_TEST(a_long_map_is_framed_with_no_fog),
        FOLDER_TEST(a_map_is_seen_whole_unless_it_is_too_wide_for_the_view_distance),
        FOLDER_TEST(a_flat_map_sits_in_the_middle_of_a_tall_picture),
        FOLDER_TEST(endless_terrain_is_seen_from_above_the_ground),
        FOLDER_TEST(either_camera_or_target_alone_is_enough),
        FOLDER_TEST(the_camera_can_look_straight_up_and_down),
        FOLDER_TEST(occlusion_strength_darkens_the_picture),
        FOLDER_TEST(a_picture_does_not_depend_on_threads_or_instruction_set),
        FOLDER_TEST(a_texture_replaces_the_one_that_it_is_named_for_and_no_other),
        FOLDER_TEST(textures_that_cannot_be_used_are_named),
        FOLDER_TEST(these_tests_run_under_the_validation_layer),
    };
    return cmocka_run_group_tests(tests, without_display, NULL);
}
