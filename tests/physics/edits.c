// Physics in a world that is being edited.
#include "site.h"

static void apply(const site *place, karst_edit edit) {
    assert_ok(karst_world_edit(place->world, &edit, NULL, NULL));
}

// Looks down the line where four chunks meet.
static karst_hit look_down(const site *place) {
    karst_hit hit;
    assert_int_equal(
        karst_raycast(place->world, &(karst_ray){{0.2, 15, 0.2}, {0, -1, 0}, 40, 0}, &hit, NULL),
        KARST_HIT);
    return hit;
}

TEST(queries_see_an_edit_of_either_layer_with_no_update) {
    const site_plan floors[] = {{.block = site_floor}, {.ground = site_plain}};
    const karst_bounds box = karst_bounds_around(vec_up(8), 0.5);
    for (size_t i = 0; i < COUNT_OF(floors); i++) {
        site place = site_create(floors[i]);
        assert_near(look_down(&place).position.y, 0, 0.02);
        assert_ok(karst_overlap_box(place.world, box, 0, NULL));

        apply(&place, karst_edit_add(karst_shape_sphere(vec_up(8), 3), KARST_MATERIAL_SNOW));
        karst_hit hit = look_down(&place);
        assert_near(hit.position.y, 11, 0.15);
        assert_int_equal(hit.material, KARST_MATERIAL_SNOW);
        assert_int_equal(karst_overlap_box(place.world, box, 0, NULL), KARST_HIT);

        assert_ok(karst_world_set_block(place.world, (karst_int3){0, 12, 0}, KARST_BRICK, NULL));
        hit = look_down(&place);
        assert_int_equal(hit.block, KARST_BRICK);

        assert_ok(karst_world_set_block(place.world, hit.voxel, KARST_AIR, NULL));
        apply(&place, karst_edit_dig(karst_shape_sphere(vec_up(8), 5)));
        assert_near(look_down(&place).position.y, 0, 0.02);
        assert_ok(karst_overlap_box(place.world, box, 0, NULL));
        site_destroy(&place);
    }
}

static karst_shape random_shape(uint64_t *seed, vec near) {
    const vec from = vec_add(near, random_vec(seed, 3)), to = vec_add(from, random_vec(seed, 3));
    const int32_t kind = random_between(seed, KARST_SHAPE_SPHERE, KARST_SHAPE_CAPSULE);
    return (karst_shape){kind, from, to, random_real(seed, 0.9, 2.5)};
}

TEST(a_shape_foretells_whether_its_blocks_will_overlap_a_body) {
    site place = site_create((site_plan){.block = site_floor});
    uint64_t seed = 7;
    int overlaps = 0;
    for (int i = 0; i < 300; i++) {
        const karst_bounds body =
            karst_character_bounds(NULL, vec_add(vec_up(6), random_vec(&seed, 1)));
        const karst_shape shape = random_shape(&seed, vec_up(7));
        const karst_edit fill = karst_edit_fill(shape, KARST_BRICK);
        if (karst_world_edit(place.world, &fill, NULL, NULL) == KARST_OK) {
            const bool foretold = karst_shape_blocks_overlap(shape, body);
            assert_int_equal(karst_overlap_box(place.world, body, 0, NULL),
                             foretold ? KARST_HIT : KARST_OK);
            overlaps += foretold;
            apply(&place, karst_edit_fill(shape, KARST_AIR));
        }
    }
    assert_in_range(overlaps, 30, 270);
    site_destroy(&place);
}

TEST(a_character_gets_out_of_whatever_is_built_on_it) {
    site place = site_create((site_plan){.ground = site_plain});
    const karst_character_desc desc = karst_character_defaults();
    uint64_t seed = 8;
    int burials = 0;
    for (int i = 0; i < 100; i++) {
        const karst_shape shape = random_shape(&seed, vec_splat(0));
        const karst_edit edit =
            i % 2 ? karst_edit_add(shape, 0) : karst_edit_fill(shape, KARST_BRICK);
        karst_character walker;
        assert_int_equal(karst_character_place(place.world, &desc, vec_up(14), 20, &walker, NULL),
                         KARST_HIT);
        karst_world_edit(place.world, &edit, NULL, NULL);
        assert_ok(
            karst_character_step(place.world, &desc, &(karst_intent){0}, 0.01, &walker, NULL));
        assert_ok(karst_overlap_box(place.world, karst_character_bounds(&desc, walker.position), 0,
                                    NULL));
        assert_true(walker.position.y > -0.1 && vec_reach(vec_level(walker.position)) <= 2);
        burials += (walker.flags & KARST_CHARACTER_BURIED) != 0;
        assert_true(karst_world_undo(place.world, NULL) >= 0);
    }
    assert_true(burials > 15);
    site_destroy(&place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_see_an_edit_of_either_layer_with_no_update),
        cmocka_unit_test(a_shape_foretells_whether_its_blocks_will_overlap_a_body),
        cmocka_unit_test(a_character_gets_out_of_whatever_is_built_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
