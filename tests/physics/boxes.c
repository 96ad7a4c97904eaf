#include "site.h"

static karst_bounds moved(karst_bounds box, vec by) {
    return (karst_bounds){vec_add(box.min, by), vec_add(box.max, by)};
}

static karst_bounds shrunk(karst_bounds box, double by) {
    return bounds_grown(box, vec_splat(-by));
}

// Its corners are multiples of 2^-16, which are exact anywhere.
static karst_bounds random_box(uint64_t *seed, double size) {
    const vec centre = vec_of(vec_floor(random_vec(seed, 20 * 65536)));
    const vec half =
        vec_add(vec_of(vec_floor(vec_abs(random_vec(seed, size * 32768)))), vec_splat(256));
    return bounds_about(vec_scale(centre, 0x1p-16), vec_scale(half, 0x1p-16));
}

TEST(overlaps_agree_with_brute_force) {
    uint64_t seed = 3;
    for (const site_plan *plan = rough_sites; plan < rough_sites + ROUGH_SITE_COUNT; plan++) {
        site place = site_create(*plan);
        int hits = 0;
        for (int i = 0; i < 1500; i++) {
            const karst_bounds box = random_box(&seed, i % 10 ? 1.5 : 12);
            const bool meets =
                twin_path_meets(&place.terrain, shrunk(box, KARST_TOUCH_DEPTH), vec_splat(0));
            assert_int_equal(
                karst_overlap_box(place.world, moved(box, vec_of(plan->origin)), 0, NULL),
                meets ? KARST_HIT : KARST_OK);
            hits += meets;
        }
        assert_in_range(hits, 50, 1400);
        site_destroy(&place);
    }
}

// Gives whether the box moved and then hit.
static bool check_sweep(const site *place, vec origin, karst_bounds box, vec motion) {
    const karst_bounds core = shrunk(box, KARST_TOUCH_DEPTH);
    karst_hit hit;
    const karst_sweep sweep = {moved(box, origin), motion, 0};
    const karst_result result = karst_sweep_box(place->world, &sweep, &hit, NULL);
    assert_int_equal(hit.started_inside, twin_path_meets(&place->terrain, core, vec_splat(0)));
    if (hit.started_inside) {
        return false;
    }
    const vec direction = vec_unit(motion), gone = vec_scale(direction, hit.distance);
    assert_false(twin_path_meets(&place->terrain, shrunk(core, 1e-6), gone));
    if (result == KARST_OK) {
        assert_near(hit.distance, vec_length(motion), 0);
        return false;
    }
    assert_int_equal(result, KARST_HIT);
    assert_near(vec_length(hit.normal), 1, 1e-12);
    const double approach = -vec_dot(hit.normal, direction);
    assert_true(approach > 0);
    const vec further = vec_scale(direction, 2 * KARST_TOUCH_DEPTH / approach);
    assert_true(twin_path_meets(&place->terrain, moved(box, gone), further));

    const vec half = vec_scale(vec_sub(box.max, box.min), 0.5);
    assert_ok(karst_overlap_box(place->world, bounds_about(hit.position, half), 0, NULL));
    return true;
}

TEST(sweeps_agree_with_brute_force) {
    uint64_t seed = 4;
    for (const site_plan *plan = rough_sites; plan < rough_sites + ROUGH_SITE_COUNT; plan++) {
        site place = site_create(*plan);
        int hits = 0;
        for (int i = 0; i < 700; i++) {
            const karst_bounds box = random_box(&seed, i % 10 ? 1.5 : 8);
            const vec aim = vec_sub(random_vec(&seed, 12), box.min);
            const vec motion = i % 3 ? vec_scale(aim, i % 2 ? 0.2 : 1000) : vec_up(aim.y);
            hits += check_sweep(&place, vec_of(plan->origin), box, motion);
        }
        assert_true(hits > 100);
        site_destroy(&place);
    }
}

static karst_block floor_and_doorway(karst_int3 voxel) {
    const bool is_wall = voxel.x == 9 || (voxel.x == 4 && (voxel.z != 0 || voxel.y > 1));
    return is_wall ? KARST_BRICK : site_floor(voxel);
}

TEST(a_box_slides_over_seams_and_through_a_gap_of_its_own_size) {
    site place = site_create((site_plan){.block = floor_and_doorway});
    const karst_sweep sweep = {{{-10, 0, 0}, {-9, 2, 1}}, {100, 0, 0}, 0};
    karst_hit hit;
    assert_int_equal(karst_sweep_box(place.world, &sweep, &hit, NULL), KARST_HIT);
    assert_vec(hit.position, 8.5, 1, 0.5, 1e-12);
    assert_vec(hit.normal, -1, 0, 0, 0);
    assert_int_equal(hit.block, KARST_BRICK);
    assert_true(hit.voxel.x == 9 && hit.adjacent.x == 8);
    site_destroy(&place);
}

TEST(shapes_tell_whether_they_would_reach_a_body) {
    const karst_bounds body = karst_character_bounds(NULL, (vec){0.5, 0, 0.7});
    const karst_shape under = {KARST_SHAPE_BOX, {0, -1, 0}, {1, 0, 1}, 0};
    const karst_shape beside = {KARST_SHAPE_BOX, {0, 0, 1}, {1, 1, 2}, 0};
    const karst_shape at_head = {KARST_SHAPE_BOX, {1, 2, 1}, {0, 1, 0}, 0};
    assert_false(karst_shape_overlaps(under, body) || karst_shape_blocks_overlap(under, body));
    assert_false(karst_shape_overlaps(beside, body) || karst_shape_blocks_overlap(beside, body));
    assert_true(karst_shape_overlaps(at_head, body) && karst_shape_blocks_overlap(at_head, body));

    // One misses the body but holds the centre of a voxel that it is in; the other is the reverse.
    const karst_shape bead = {KARST_SHAPE_SPHERE, {0.5, 0.5, 0.4}, .radius = 0.15};
    const karst_shape ball = {KARST_SHAPE_SPHERE, {0.5, 0.5, 2}, .radius = 1.2};
    const karst_bounds aside = moved(body, (vec){0, 0, 0.2});
    assert_true(!karst_shape_overlaps(bead, aside) && karst_shape_blocks_overlap(bead, aside));
    assert_true(karst_shape_overlaps(ball, body) && !karst_shape_blocks_overlap(ball, body));

    karst_shape pole = {KARST_SHAPE_CAPSULE, {-9, 1.5, 11.8}, {11.8, 1.5, -9}, 0.71};
    assert_true(karst_shape_overlaps(pole, body) && !karst_shape_blocks_overlap(pole, body));
    pole.radius = 0.70;
    assert_false(karst_shape_overlaps(pole, body));
    pole.radius = 1.28;
    assert_true(karst_shape_blocks_overlap(pole, body));
    pole.radius = NAN;
    assert_true(karst_shape_overlaps(pole, body) && karst_shape_blocks_overlap(pole, body));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlaps_agree_with_brute_force),
        cmocka_unit_test(sweeps_agree_with_brute_force),
        cmocka_unit_test(a_box_slides_over_seams_and_through_a_gap_of_its_own_size),
        cmocka_unit_test(shapes_tell_whether_they_would_reach_a_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
