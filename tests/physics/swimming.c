// Characters and rays in liquids.
#include "site.h"

static const int rates[] = {20, 60, 240};

// Water from -10 up to 0. From X = 4 on lies a bank, 0, 1 or 2 high by Z; below -8, a shallow.
static karst_block pool(karst_int3 voxel) {
    const int32_t bank = voxel.z < -4 ? 0 : voxel.z < 4 ? 1 : 2;
    const int32_t bed = voxel.x >= 4 ? bank : voxel.x < -8 ? -1 : -10;
    if (voxel.y == bed && voxel.x == 10) {
        return KARST_TALL_GRASS;
    }
    return voxel.y < bed ? KARST_STONE : voxel.y < 0 ? KARST_WATER : KARST_AIR;
}

static karst_block sea(karst_int3 voxel) {
    return voxel.y < 0 ? KARST_WATER : KARST_AIR;
}

static double beach(vec point) {
    return (point.y - 0.4 * point.x) / sqrt(1.16);
}

static karst_character after(const site *place, vec from, karst_intent intent, double seconds,
                             int rate) {
    const karst_character_desc desc = karst_character_defaults();
    karst_character swimmer = {.position = from};
    for (long frame = 0; frame < lround(seconds * rate); frame++) {
        assert_ok(karst_character_step(place->world, &desc, &intent, 1.0 / rate, &swimmer, NULL));
    }
    return swimmer;
}

TEST(a_body_that_falls_in_is_slowed_and_comes_to_float_alike_at_any_frame_rate) {
    site place = site_create((site_plan){.block = pool});
    const karst_character finest = after(&place, vec_up(8), (karst_intent){0}, 1.5, 2000);
    assert_true(finest.position.y < -3 && finest.position.y > -7);
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        const karst_character under = after(&place, vec_up(8), (karst_intent){0}, 1.5, rates[i]);
        assert_near(under.position.y, finest.position.y, 0.02);
        assert_near(under.immersion, 1, 0);
        const karst_character afloat = after(&place, vec_up(8), (karst_intent){0}, 12, rates[i]);
        assert_vec(afloat.position, 0, -1.8 / 1.2, 0, 1e-3);
        assert_int_equal(afloat.flags, KARST_CHARACTER_SWIMMING);
    }
    site_destroy(&place);
}

// Wholly under, the velocity nears stroke + gravity * (buoyancy - 1) / drag exponentially.
TEST(under_water_it_follows_the_exact_path_of_its_stroke) {
    site place = site_create((site_plan){.block = pool});
    const double share = 1 - (1 - exp(-4)) / 4;
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        const vec from = {0, -7, 0};
        karst_character end =
            after(&place, from, (karst_intent){{0, -5, 5}, .jump = 0}, 1, rates[i]);
        assert_vec(end.position, 0, -7 + (1.4 - 3) * share, 3 * share, 1e-4);
        end = after(&place, from, (karst_intent){.jump = 1}, 1, rates[i]);
        assert_vec(end.position, 0, -7 + (1.4 + 3) * share, 0, 1e-4);
        end = after(&place, from, (karst_intent){.gait = KARST_GAIT_FLY}, 1, rates[i]);
        assert_vec(end.position, 0, -7, 0, 1e-6);
        assert_int_equal(end.flags, 0);
    }
    site_destroy(&place);
}

TEST(it_climbs_out_onto_a_bank_that_it_could_step_onto_and_no_higher) {
    site place = site_create((site_plan){.block = pool});
    const karst_intent east = {.velocity = {4, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        for (int bank = 0; bank < 2; bank++) {
            const karst_character end =
                after(&place, (vec){2, -1.5, bank * 8 - 8}, east, 3, rates[i]);
            assert_near(end.position.y, bank, 0.01);
            assert_true(end.position.x > 6);
            assert_int_equal(end.flags, KARST_CHARACTER_GROUNDED);
        }
        const karst_character end = after(&place, (vec){2, -1.5, 8}, east, 3, rates[i]);
        assert_vec(end.position, 3.7, -1.5, 8, 0.01);
    }
    site_destroy(&place);
}

TEST(it_wades_slowly_through_a_shallow_and_swims_where_that_ends) {
    site place = site_create((site_plan){.block = pool});
    const karst_intent east = {.velocity = {3, 0, 0}};
    karst_character end = after(&place, (vec){-14, -1, 0}, east, 1, 60);
    assert_int_equal(end.flags, KARST_CHARACTER_GROUNDED);
    assert_near(end.velocity.x, 3 * (1 - 0.4 / 1.8), 0.01);
    end = after(&place, (vec){-14, -1, 0}, east, 6, 60);
    assert_int_equal(end.flags, KARST_CHARACTER_SWIMMING);
    assert_near(end.position.y, -1.5, 0.05);
    site_destroy(&place);
}

TEST(it_walks_out_up_a_smooth_beach_and_floats_off_on_the_way_back) {
    site place = site_create((site_plan){.block = sea, .ground = beach});
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        karst_character end =
            after(&place, (vec){-8, -1.5, 0}, (karst_intent){.velocity = {3, 0, 0}}, 6, rates[i]);
        assert_int_equal(end.flags, KARST_CHARACTER_GROUNDED);
        assert_true(end.position.x > 3 && end.immersion == 0);
        end = after(&place, end.position, (karst_intent){.velocity = {-3, 0, 0}}, 7, rates[i]);
        assert_int_equal(end.flags, KARST_CHARACTER_SWIMMING);
        assert_near(end.position.y, -1.5, 0.05);
    }
    site_destroy(&place);
}

static karst_block first_below(const site *place, double x, karst_filter filter) {
    karst_hit hit;
    const karst_ray ray = {{x, 5, 0.5}, vec_up(-1), 20, filter};
    assert_int_equal(karst_raycast(place->world, &ray, &hit, NULL), KARST_HIT);
    return hit.block;
}

TEST(rays_pass_through_liquids_and_plants_unless_asked) {
    site place = site_create((site_plan){.block = pool});
    assert_int_equal(first_below(&place, 0.5, 0), KARST_STONE);
    assert_int_equal(first_below(&place, 0.5, KARST_FILTER_PLANTS), KARST_STONE);
    assert_int_equal(first_below(&place, 0.5, KARST_FILTER_LIQUIDS), KARST_WATER);
    assert_int_equal(first_below(&place, 10.5, 0), KARST_STONE);
    assert_int_equal(first_below(&place, 10.5, KARST_FILTER_LIQUIDS), KARST_STONE);
    assert_int_equal(first_below(&place, 10.5, KARST_FILTER_PLANTS), KARST_TALL_GRASS);
    site_destroy(&place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_that_falls_in_is_slowed_and_comes_to_float_alike_at_any_frame_rate),
        cmocka_unit_test(under_water_it_follows_the_exact_path_of_its_stroke),
        cmocka_unit_test(it_climbs_out_onto_a_bank_that_it_could_step_onto_and_no_higher),
        cmocka_unit_test(it_wades_slowly_through_a_shallow_and_swims_where_that_ends),
        cmocka_unit_test(it_walks_out_up_a_smooth_beach_and_floats_off_on_the_way_back),
        cmocka_unit_test(rays_pass_through_liquids_and_plants_unless_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
