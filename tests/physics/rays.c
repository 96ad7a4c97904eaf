#include "site.h"

#include "base/coordinates.h"

enum { LENGTH = 100 };

// A ray along an edge or a face may or may not count as meeting it, so brute force gives a range.
static bool agrees_with_brute_force(const site *place, karst_int3 origin, vec from, vec direction) {
    const karst_ray ray = {vec_add(from, vec_of(origin)), direction, LENGTH, 0};
    from = vec_sub(ray.origin, vec_of(origin));
    direction = vec_unit(direction);
    karst_hit hit;
    const karst_result result = karst_raycast(place->world, &ray, &hit, NULL);
    assert_int_equal(result, hit.distance < LENGTH ? KARST_HIT : KARST_OK);

    const twin_terrain *terrain = &place->terrain;
    vec normal = {0}, unused;
    const double to_ground = twin_ray_to_ground(terrain, from, direction, 1e-7, &normal);
    if (twin_is_in_ground(terrain, vec_along(from, direction, 1e-7)) && to_ground > 1e-6) {
        const bool is_deep = twin_is_in_ground(terrain, vec_along(from, direction, -1e-4)) &&
                             twin_is_in_ground(terrain, vec_along(from, direction, 1e-4));
        assert_true(!is_deep || (hit.started_inside && hit.distance == 0));
        return false;
    }
    const double soonest = lesser(to_ground, twin_ray_to_blocks(terrain, from, direction, 1e-9));
    const double latest = lesser(twin_ray_to_ground(terrain, from, direction, -1e-7, &unused),
                                 twin_ray_to_blocks(terrain, from, direction, -1e-9));
    assert_true(hit.distance >= lesser(soonest, LENGTH) - 1e-5 && hit.distance <= latest + 1e-5);
    if (hit.layer == KARST_LAYER_GROUND && latest - soonest < 1e-12) {
        assert_near(fabs(vec_dot(hit.normal, normal)), 1, 1e-9);
    }
    return result == KARST_HIT && hit.distance > 0;
}

TEST(random_rays_agree_with_brute_force) {
    uint64_t seed = 1;
    for (const site_plan *plan = rough_sites; plan < rough_sites + ROUGH_SITE_COUNT; plan++) {
        site place = site_create(*plan);
        int hits = 0;
        for (int i = 0; i < 400; i++) {
            const vec from = random_vec(&seed, i % 4 ? SITE_RADIUS : 50);
            const vec to = random_vec(&seed, SITE_RADIUS);
            hits += agrees_with_brute_force(&place, plan->origin, from, vec_sub(to, from));
        }
        assert_true(hits > 100);
        site_destroy(&place);
    }
}

TEST(rays_along_the_grid_end_and_agree_with_brute_force) {
    const double zeros[] = {0, -0.0, 1e-30, -1e-30, 5e-324};
    const karst_box directions = {{-1, -1, -1}, {2, 2, 2}};
    uint64_t seed = 2;
    for (const site_plan *plan = rough_sites; plan < rough_sites + ROUGH_SITE_COUNT; plan++) {
        site place = site_create(*plan);
        for (size_t i = 0; i < 4 * COUNT_OF(zeros); i++) {
            // Whole numbers lie on the edges of blocks, and halves on those of the ground's cells.
            const vec from =
                vec_add(vec_of(vec_floor(random_vec(&seed, 8))), vec_splat(i % 2 ? 0.5 : 0));
            const double zero = zeros[i / 4];
            FOR_EACH_IN_BOX (d, directions) {
                if (d.x || d.y || d.z) {
                    const vec direction = {d.x ? d.x : zero, d.y ? d.y : zero, d.z ? d.z : zero};
                    agrees_with_brute_force(&place, plan->origin, from, direction);
                }
            }
        }
        site_destroy(&place);
    }
}

static karst_hit cast(const site *place, vec from, vec direction, karst_filter filter) {
    karst_hit hit;
    const karst_ray ray = {from, direction, LENGTH, filter};
    assert_true(karst_raycast(place->world, &ray, &hit, NULL) >= 0);
    return hit;
}

static double wavy(vec point) {
    return point.y - 2 * sin(point.x * 0.4) - cos(point.z * 0.7);
}

TEST(no_ray_slips_between_triangles) {
    site place = site_create((site_plan){.ground = wavy});
    for (size_t i = 0; i < place.terrain.triangle_count; i++) {
        const vec *corners = place.terrain.triangles[i].corners;
        const vec on_edge =
            vec_along(corners[0], vec_sub(corners[1], corners[0]), (double)(i % 3) / 2);
        const vec direction = {(double)(i % 5) / 20, -1, (double)(i % 7) / 30};
        if (vec_reach(on_edge) < 12) {
            assert_near(cast(&place, vec_along(on_edge, direction, -9), direction, 0).distance,
                        9 * vec_length(direction), 1e-9);
        }
    }
    site_destroy(&place);
}

static karst_block diagonal_wall(karst_int3 voxel) {
    return voxel.x + voxel.z == 3 ? KARST_BRICK : KARST_AIR;
}

TEST(blocks_that_touch_only_at_their_edges_stop_a_ray) {
    site place = site_create((site_plan){.block = diagonal_wall});
    for (int z = -5; z < 0; z++) {
        assert_int_equal(cast(&place, (vec){-2, 0.5, z}, (vec){1, 0, 1}, 0).block, KARST_BRICK);
        assert_int_equal(cast(&place, (vec){9, 0.5, -z}, (vec){-1, 0, -1}, 0).block, KARST_BRICK);
    }
    site_destroy(&place);
}

TEST(a_ray_that_meets_a_floor_on_an_edge_or_a_corner_names_the_voxel_above_it) {
    site place = site_create((site_plan){.block = site_floor});
    const karst_box slants = {{-5, 1, -5}, {6, 6, 6}};
    FOR_EACH_IN_BOX (slant, slants) {
        const vec direction = vec_sub(vec_splat(0), vec_of(slant));
        // From two steps away, from one, and from the corner itself.
        for (int steps = 0; steps < 3; steps++) {
            const vec from = vec_along((vec){2, 0, -3}, direction, -steps);
            const karst_hit hit = cast(&place, from, direction, 0);
            assert_vec(hit.normal, 0, 1, 0, 0);
            assert_voxel(hit.adjacent, hit.voxel.x, 0, hit.voxel.z);
        }
    }
    site_destroy(&place);
}

static karst_block markers(karst_int3 voxel) {
    const bool is_marked = voxel.x == -1 || voxel.x == -64 || voxel.x == -65;
    return is_marked && voxel.y == -1 && voxel.z == -1 ? KARST_BRICK : KARST_AIR;
}

TEST(negative_coordinates_name_the_right_voxel) {
    site place = site_create((site_plan){.block = markers, .radius = 70});
    const double places[] = {-1, -64, -65, -0.5};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const double x = floor(places[i]);
        const karst_hit hit = cast(&place, (vec){places[i], 5, -0.5}, vec_up(-1), 0);
        assert_voxel(hit.voxel, x, -1, -1);
        assert_voxel(hit.adjacent, x, 0, -1);
        assert_vec(hit.position, places[i], 0, -0.5, 0);
    }
    site_destroy(&place);
}

static karst_block mist_over_floor(karst_int3 voxel) {
    return voxel.y == 6 ? SITE_MIST : site_floor(voxel);
}

static double level_at_2(vec point) {
    return point.y - 2;
}

TEST(a_hit_says_what_it_met_and_the_filter_chooses) {
    site place = site_create((site_plan){mist_over_floor, level_at_2, .radius = 0});
    const vec from = {-3.25, 10, 4.75}, down = vec_up(-1e300);

    karst_hit hit = cast(&place, from, down, 0);
    assert_int_equal(hit.layer, KARST_LAYER_GROUND);
    assert_near(hit.distance, 8, 0.02);
    assert_vec(hit.normal, 0, 1, 0, 1e-12);
    assert_voxel(hit.voxel, -4, 1, 4);
    assert_voxel(hit.adjacent, -4, 2, 4);
    assert_int_equal(hit.material, KARST_MATERIAL_SAND);

    hit = cast(&place, from, down, KARST_FILTER_NO_GROUND);
    assert_int_equal(hit.layer, KARST_LAYER_BLOCKS);
    assert_int_equal(hit.block, KARST_STONE);
    assert_vec(hit.position, -3.25, 0, 4.75, 0);

    assert_int_equal(cast(&place, from, down, KARST_FILTER_ANY_BLOCK).block, SITE_MIST);
    hit = cast(&place, from, down, KARST_FILTER_NO_BLOCKS | KARST_FILTER_NO_GROUND);
    assert_int_equal(hit.layer, 0);
    assert_vec(hit.position, -3.25, 10 - LENGTH, 4.75, 0);
    site_destroy(&place);
}

TEST(a_ray_from_a_surface_meets_it_only_if_it_heads_in) {
    const site_plan surfaces[] = {{.block = site_floor}, {.ground = wavy}};
    for (size_t i = 0; i < COUNT_OF(surfaces); i++) {
        site place = site_create(surfaces[i]);
        const karst_hit first = cast(&place, (vec){1.3, 9, 2.1}, vec_up(-1), 0);
        assert_int_equal(cast(&place, first.position, vec_up(1), 0).layer, 0);

        const karst_hit again = cast(&place, first.position, vec_up(-1), 0);
        assert_near(again.distance, 0, 1e-12);
        assert_near(vec_dot(again.normal, first.normal), 1, 1e-12);

        const karst_hit under = cast(&place, vec_add(first.position, vec_up(-0.01)), vec_up(1), 0);
        assert_true(under.started_inside && under.layer == first.layer);
        assert_vec(under.normal, 0, 0, 0, 0);
        site_destroy(&place);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_rays_agree_with_brute_force),
        cmocka_unit_test(rays_along_the_grid_end_and_agree_with_brute_force),
        cmocka_unit_test(no_ray_slips_between_triangles),
        cmocka_unit_test(blocks_that_touch_only_at_their_edges_stop_a_ray),
        cmocka_unit_test(a_ray_that_meets_a_floor_on_an_edge_or_a_corner_names_the_voxel_above_it),
        cmocka_unit_test(negative_coordinates_name_the_right_voxel),
        cmocka_unit_test(a_hit_says_what_it_met_and_the_filter_chooses),
        cmocka_unit_test(a_ray_from_a_surface_meets_it_only_if_it_heads_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
