// The estimate by which the command refuses work that cannot be done.
#include "forecast.h"
#include "support/test.h"

#include <math.h>

static karst_world_desc whole_map(karst_generator generator, int32_t side) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = generator;
    desc.map = (karst_box){{0, 0, 0}, {side, 64, side}};
    desc.view_distance = desc.detail_distance = INFINITY;
    return desc;
}

static forecast forecast_of(karst_world_desc desc) {
    forecast found;
    assert_ok(forecast_meshes(&desc, (karst_vec3){0, 24, 0}, &found, NULL));
    return found;
}

static void assert_between(uint64_t found, double least, double most) {
    assert_in_range(found, (uint64_t)least, (uint64_t)most);
}

TEST(flat_ground_has_two_triangles_a_column_on_each_face_in_reach) {
    karst_terrain_desc flat = karst_hills_defaults();
    flat.amplitude = 0;
    flat.layer = KARST_LAYER_GROUND;
    karst_world_desc desc = whole_map(karst_generator_hills(&flat), 8192);
    const forecast whole = forecast_of(desc);
    const double area = 8192.0 * 8192;
    assert_between(whole.triangles, 3.9 * area, 4 * area);
    assert_between(whole.vertices, 1.9 * area, 2.1 * area);

    desc.map = karst_world_defaults().map;
    desc.view_distance = desc.detail_distance = 2000; // Short of the map's floor.
    const double disc = 3.14 * 2000 * 2000;
    assert_between(forecast_of(desc).triangles, 1.4 * disc, 2 * disc);
}

static double count_triangles(const karst_world_desc *desc, karst_vec3 viewer) {
    karst_world *world;
    assert_ok(karst_world_create(desc, &world, NULL));
    assert_ok(karst_world_add_viewer(world, viewer, NULL, NULL));
    karst_event event;
    while (karst_world_wait(world, &event, NULL) == KARST_OK) {
    }
    const double triangles = (double)karst_world_get_stats(world).triangles;
    karst_world_destroy(world);
    return triangles;
}

TEST(a_far_view_is_forecast_a_little_under_the_truth) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(NULL);
    desc.outputs = KARST_OUTPUT_PACKED;
    desc.coarse_first = 0;
    desc.view_distance = 65536;
    assert_int_equal(forecast_of(desc).triangles, 0); // Too small to be worth the while.
    desc.detail_distance = 768;
    const double truth = count_triangles(&desc, (karst_vec3){0, 24, 0});
    assert_between(forecast_of(desc).triangles, 0.5 * truth, truth);
}

TEST(hills_are_forecast_a_little_under_what_a_part_of_them_suggests) {
    const karst_world_desc part = whole_map(karst_generator_hills(NULL), 1024);
    const double suggested = 64 * count_triangles(&part, (karst_vec3){0});
    const forecast whole = forecast_of(whole_map(part.generator, 8192));
    assert_between(whole.triangles, 0.7 * suggested, suggested);
    assert_int_equal(forecast_of(part).triangles, 0); // Too small to be worth the while.
}

static karst_result fill_middle_chunk(void *was_found, const karst_fill *fill, karst_error *error) {
    (void)error;
    const karst_region region = fill->region;
    if (region.origin.x == 4096 && region.origin.z == 4096) {
        *(bool *)was_found = true;
        for (int32_t i = 0; i < region.size.x * region.size.y * region.size.z; i++) {
            fill->blocks[i] = i % 7 == 0;
        }
    }
    return KARST_OK;
}

static karst_result bound_loosely(void *context, const karst_region *region, karst_simd simd,
                                  karst_span *span, karst_error *error) {
    (void)context, (void)region, (void)simd, (void)error;
    *span = (karst_span){.bottom = 0, .top = 64};
    return KARST_OK;
}

TEST(a_lone_dense_chunk_is_not_taken_for_the_whole_map) {
    bool was_found = false;
    const karst_generator sparse = {fill_middle_chunk, bound_loosely, .context = &was_found};
    assert_int_equal(forecast_of(whole_map(sparse, 8192)).triangles, 0);
    assert_true(was_found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_ground_has_two_triangles_a_column_on_each_face_in_reach),
        cmocka_unit_test(a_far_view_is_forecast_a_little_under_the_truth),
        cmocka_unit_test(hills_are_forecast_a_little_under_what_a_part_of_them_suggests),
        cmocka_unit_test(a_lone_dense_chunk_is_not_taken_for_the_whole_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
