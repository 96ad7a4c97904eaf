// karst export.
#include "harness/solid.h"

#define HILLS "karst export --generator hills --size 150x64x140"

static void assert_bounds(const solid *shape, karst_box expected) {
    assert_memory_equal(&shape->bounds, &expected, sizeof expected);
}

TEST(a_model_is_closed_and_has_its_lowest_corner_at_the_origin) {
    const outcome result = run_ok("karst export model.vox -o a.obj");
    assert_string_equal(result.out, "");
    const solid shape = read_obj("a.obj");
    assert_float_equal(shape.volume, 4, 1e-6);
    assert_bounds(&shape, (karst_box){{0, 0, 0}, {2, 2, 2}});
}

TEST(origin_moves_a_model_even_to_the_limits) {
    static const karst_int3 corners[] = {
        {-1, -1, -1}, {63, -700, 5000000}, {-1073741823, 1073741822, 9}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const karst_int3 c = corners[i];
        run_ok("karst export model.vox --origin %d,%d,%d -o a.obj", c.x, c.y, c.z);
        const solid shape = read_obj("a.obj");
        assert_float_equal(shape.volume, 4, 1e-6);
        assert_bounds(&shape, (karst_box){c, {c.x + 2, c.y + 2, c.z + 2}});
    }
}

TEST(a_finite_map_is_written_whole_however_long) {
    run_ok("karst export --generator hills --size 3000x64x10 --origin -70,2,5 --amplitude 0 "
           "--base-height 12 -o a.obj");
    const solid shape = read_obj("a.obj");
    assert_bounds(&shape, (karst_box){{-70, 2, 5}, {2930, 12, 15}});
    assert_float_equal(shape.volume, 3000 * 10 * 10, 0.1);
}

TEST(a_finite_map_is_swept_with_little_in_memory) {
    const outcome stats = run_ok("karst export --generator hills --size 1024x64x1024 --threads 1 "
                                 "--stats -o a.glb");
    assert_in_range(number_of(&stats, "world_peak_bytes"), 1, 22 << 20); // A ring takes 28 MB.
}

TEST(endless_terrain_is_written_around_the_camera) {
    run_ok("karst export --generator hills --camera 5000,24,-5000 --view-distance 100 --amplitude "
           "0 -o a.obj");
    const karst_box bounds = read_obj("a.obj").bounds;
    assert_in_range(5000 - bounds.min.x, 100, 200);
    assert_in_range(bounds.max.x - 5000, 100, 200);
    assert_in_range(bounds.max.z + 5000, 100, 200);
}

TEST(the_extension_picks_the_format_in_either_case) {
    run_ok("cp model.vox 'Forêt noire.VOX'");
    run_ok("karst export 'Forêt noire.VOX' -o 'à b.GLB' && head -c 4 'à b.GLB' | grep -q glTF");
    run_ok("karst export 'Forêt noire.VOX' -o 'à b.Ply' && head -c 3 'à b.Ply' | grep -q ply");
}

TEST(bytes_do_not_depend_on_threads_or_instruction_set) {
    static const char *const ways[][2] = {
        {"", "--threads 0"},
        {"baseline", ""},
        {"avx2", "--threads 2"},
        {"avx512", "--threads 7"},
        {"", "--threads 3 --jobs-per-frame 1"},
    };
    static const char *const formats[] = {"glb", "obj", "ply"};
    for (size_t f = 0; f < COUNT_OF(formats); f++) {
        run_ok(HILLS " --bake-light --threads 1 -o a.%s && mv a.%s first", formats[f], formats[f]);
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            run_ok("KARST_SIMD=%s " HILLS " --bake-light %s -o a.%s && cmp first a.%s >&2",
                   ways[i][0], ways[i][1], formats[f], formats[f]);
        }
    }
}

TEST(each_generator_option_changes_the_terrain) {
    static const char *const changes[] = {"--seed 99", "--base-height 30.5", "--amplitude 3",
                                          "--frequency 0.07", "--octaves 1"};
    run_ok(HILLS " -o plain.ply");
    run_ok(HILLS " --terrain blocks -o a.ply && cmp plain.ply a.ply");
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        run_ok(HILLS " %s -o a.ply && ! cmp -s plain.ply a.ply", changes[i]);
    }
}

TEST(a_structure_is_scattered_over_the_biomes_alone) {
    run_ok("karst export --size 512x200x512 -o plain.ply");
    run_ok("karst export --size 512x200x512 --structure model.vox -o a.ply && ! cmp -s plain.ply "
           "a.ply");
    assert_int_equal(
        run("karst export --size 9x9x9 --generator hills --structure model.vox -o a.ply").status,
        2);
    const outcome missing = run("karst export --size 9x9x9 --structure none.vox -o a.ply");
    assert_int_equal(missing.status, 1);
    assert_contains(missing.err, "none.vox");
}

TEST(a_map_that_misses_the_land_says_where_that_is) {
    const outcome buried =
        run("karst export --amplitude 0 --base-height 300 --size 9x64x9 -o a.ply");
    assert_int_equal(buried.status, 0);
    assert_contains(buried.err, "underground: the land lies at heights of about 300 to 300");
    run_ok("karst export --amplitude 0 --base-height 300 --size 9x64x9 --origin 0,0,0 -o a.ply");
    run_ok("karst export --amplitude 0 --base-height 300 --size 9x301x9 -o a.ply");
}

TEST(baking_darkens_corners_and_costs_triangles) {
    run_ok("karst export model.vox -o plain.obj");
    run_ok("karst export model.vox --bake-light -o baked.obj");
    run_ok("karst export model.vox --bake-light --ao-strength 0 -o sunlit.obj");
    const solid plain = read_obj("plain.obj"), baked = read_obj("baked.obj");
    const solid sunlit = read_obj("sunlit.obj");
    assert_float_equal(plain.darkest_red, 1, 1e-6);
    assert_true(baked.darkest_red < sunlit.darkest_red);
    assert_true(sunlit.darkest_red > 0.7); // The sun reaches round to the underside.

    const outcome fewer = run_ok(HILLS " --stats -o a.ply");
    const outcome more = run_ok(HILLS " --stats --bake-light -o a.ply");
    assert_true(number_of(&fewer, "triangles") < number_of(&more, "triangles"));
}

TEST(stats_count_what_was_written) {
    const outcome stats = run_ok("KARST_SIMD=baseline " HILLS " --threads 3 --stats -o a.obj");
    assert_int_equal(number_of(&stats, "chunks"), 9);
    assert_int_equal(number_of(&stats, "triangles"), read_obj("a.obj").triangles);
    assert_int_equal(number_of(&stats, "threads"), 3);
    assert_contains(stats.out, "\"baseline\"");
    static const char *const positive[] = {"world_seconds", "world_peak_bytes", "generate_seconds",
                                           "mesh_seconds"};
    for (size_t i = 0; i < COUNT_OF(positive); i++) {
        assert_true(number_of(&stats, positive[i]) > 0);
    }
}

TEST(a_failure_leaves_an_existing_file_as_it_was) {
    run_ok("echo precious > a.glb");
    assert_int_equal(run("ulimit -f 8; " HILLS " -o a.glb").status, 1);
    assert_int_equal(run(HILLS " --origin 0,1000,0 -o a.glb").status, 1);
    run_ok("echo precious | cmp a.glb");
    assert_folder_holds("a.glb\nmodel.vox\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(a_model_is_closed_and_has_its_lowest_corner_at_the_origin),
        FOLDER_TEST(origin_moves_a_model_even_to_the_limits),
        FOLDER_TEST(a_finite_map_is_written_whole_however_long),
        FOLDER_TEST(a_finite_map_is_swept_with_little_in_memory),
        FOLDER_TEST(endless_terrain_is_written_around_the_camera),
        FOLDER_TEST(the_extension_picks_the_format_in_either_case),
        FOLDER_TEST(bytes_do_not_depend_on_threads_or_instruction_set),
        FOLDER_TEST(each_generator_option_changes_the_terrain),
        FOLDER_TEST(a_structure_is_scattered_over_the_biomes_alone),
        FOLDER_TEST(a_map_that_misses_the_land_says_where_that_is),
        FOLDER_TEST(baking_darkens_corners_and_costs_triangles),
        FOLDER_TEST(stats_count_what_was_written),
        FOLDER_TEST(a_failure_leaves_an_existing_file_as_it_was),
    };
    return cmocka_run_group_tests(tests, without_gpu, NULL);
}
