// Far views: --view-distance, --detail-distance and --memory-budget.
#include "harness/picture.h"
#include "harness/solid.h"

#define RENDER "karst render --resolution 160x90 --stats -o a.png "
#define FAR                                                                                        \
    "karst export --generator hills --camera 5000,60,-5000 --view-distance 2000 "                  \
    "--detail-distance 32 "
#define MOUNTAINS "--generator ridged --amplitude 1000 --frequency 0.0004 "

static size_t count_levels(const outcome *stats) {
    json_t *json = json_of(stats);
    const json_t *levels = json_object_get(json, "chunks_by_level");
    const size_t count = json_array_size(levels);
    json_int_t chunks = 0;
    for (size_t level = 0; level < count; level++) {
        chunks += json_integer_value(json_array_get(levels, level));
    }
    assert_int_equal(chunks, number_of(stats, "chunks"));
    json_decref(json);
    return count;
}

TEST(the_default_view_is_far_and_shows_a_horizon) {
    static const char *const landscapes[] = {"", MOUNTAINS "--terrain smooth"};
    for (size_t i = 0; i < COUNT_OF(landscapes); i++) {
        const outcome stats = run_ok(RENDER "--detail-distance 32 %s", landscapes[i]);
        assert_int_equal(number_of(&stats, "view_distance"), 65536);
        assert_in_range(count_levels(&stats), 11, 12);
        const coverage sky = png_coverage("a.png", is_sky);
        assert_true(sky.top == 0 && sky.area > 0.15);
        assert_true(png_coverage("a.png", is_grass).area > 0.1);
    }
}

TEST(the_farthest_view_works_at_the_edge_of_the_world) {
    run_ok(RENDER "--generator hills --view-distance 1048576 --detail-distance 32 --amplitude 0 "
                  "--camera 1073741000,90,-1073741000 --look-at 0,0,0");
    assert_true(png_coverage("a.png", is_grass).area > 0.3);
}

TEST(a_large_map_has_cells_of_about_a_pixel_and_a_small_one_full_detail) {
    const outcome small = run_ok(RENDER "--generator hills --size 200x64x200 --camera 0,900,900");
    assert_int_equal(count_levels(&small), 1);

#define LARGE RENDER "--generator hills --size 16384x64x16384 "
    const outcome large = run_ok(LARGE "--resolution 320x180");
    const outcome sharper = run_ok(LARGE "--resolution 640x360");
    assert_true(2 * number_of(&large, "triangles") < number_of(&sharper, "triangles"));
    assert_in_range(number_of(&sharper, "triangles"), 640 * 360 / 4, 640 * 360 * 16);
    const outcome given = run_ok(LARGE "--detail-distance 100");
    assert_int_equal(number_of(&given, "detail_distance"), 100);
}

TEST(a_memory_budget_costs_detail_and_not_distance) {
    const outcome cut = run_ok(RENDER "--terrain smooth --view-distance 4096 --memory-budget 48");
    assert_in_range(number_of(&cut, "detail_distance"), 32, 255);
    assert_in_range(number_of(&cut, "mesh_bytes"), 8 << 20, 48 << 20);
    assert_true(count_levels(&cut) > 5);
}

TEST(a_far_export_reaches_the_view_distance_in_every_format) {
    static const char *const kinds[] = {"", "--terrain smooth", "--terrain smooth --mesher gpu"};
    double triangles[COUNT_OF(kinds)];
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const outcome stats = run_ok(FAR "%s --stats -o a.obj", kinds[i]);
        const solid shape = read_obj("a.obj");
        triangles[i] = shape.triangles;
        assert_int_equal(number_of(&stats, "triangles"), shape.triangles);
        assert_in_range(5000 - shape.bounds.min.x, 2000, 8192);
        assert_in_range(shape.bounds.max.z + 5000, 2000, 8192);
        assert_in_range(shape.bounds.max.y, 40, 65);
        run_ok(FAR "%s -o a.ply && grep -aqE '^element face +0*%.0f *$' a.ply", kinds[i],
               triangles[i]);

        run_ok(FAR "%s -o a.glb && grep -aoE '\"name\":\"[a-z]+ L[^\"]*' a.glb > names", kinds[i]);
        run_ok("grep -q ' L4 .* seam' names && test -z \"$(sort names | uniq -d)\"");
    }
    assert_int_equal(triangles[1], triangles[2]);
}

TEST(a_far_export_does_not_depend_on_threads) {
    run_ok(FAR "--threads 1 -o a.glb && " FAR "--threads 5 -o b.glb && cmp a.glb b.glb");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(the_default_view_is_far_and_shows_a_horizon),
        FOLDER_TEST(the_farthest_view_works_at_the_edge_of_the_world),
        FOLDER_TEST(a_large_map_has_cells_of_about_a_pixel_and_a_small_one_full_detail),
        FOLDER_TEST(a_memory_budget_costs_detail_and_not_distance),
        FOLDER_TEST(a_far_export_reaches_the_view_distance_in_every_format),
        FOLDER_TEST(a_far_export_does_not_depend_on_threads),
    };
    return cmocka_run_group_tests(tests, without_display, NULL);
}
