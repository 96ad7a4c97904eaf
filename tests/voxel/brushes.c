// What the brushes' ground looks like once it is meshed.
#include "voxel/editing.h"

#include <math.h>

enum { SIDE = 56, MIDDLE = SIDE / 2, OLD = 9, NEW = 3 };

static const karst_box cube = {.max = {SIDE, SIDE, SIDE}};

// Ground up to a plane through the middle of the map, which rises along X.
static twin_voxels plane_in(karst_box map, float iso, double height, double slope) {
    twin_voxels voxels = twin_voxels_create(map, iso);
    FOR_EACH_IN_BOX (at, cube) {
        const double above =
            (at.y + 0.5 - height - slope * (at.x + 0.5 - MIDDLE)) / hypot(1, slope);
        const uint8_t density = (uint8_t)fmin(fmax(floorf(iso) + 1 + 32 * above, 0), 255);
        voxels.ground[box_index(cube, at)] = karst_ground_of(density, density < 255 ? OLD : 0);
    }
    return voxels;
}

static twin_voxels plain(void) {
    return plane_in(cube, KARST_DEFAULT_ISO, MIDDLE, 0);
}

// Lasts until the next call.
static karst_smooth_triangles mesh_of(void **mesher, const twin_voxels *voxels) {
    const karst_grid grid = {.region = {.size = cube.max, .step = 1}, .samples = voxels->ground};
    karst_smooth_triangles mesh = {0};
    assert_ok(karst_mesh_grid(*mesher, &grid, voxels->iso, &mesh, NULL));
    assert_true(mesh.vertex_count > 0);
    return mesh;
}

#define FOR_EACH_VERTEX(vertex, mesh)                                                              \
    for (const karst_smooth_vertex *(vertex) = (mesh).vertices;                                    \
         (vertex) < (mesh).vertices + (mesh).vertex_count; (vertex)++)

static double from_axis(const karst_smooth_vertex *vertex) {
    return hypotf(vertex->position[0] - MIDDLE, vertex->position[2] - MIDDLE);
}

static karst_shape ball_at(double height, double radius) {
    return karst_shape_sphere((karst_vec3){MIDDLE, height, MIDDLE}, radius);
}

static void assert_changes_nothing(twin_voxels voxels, karst_edit edit) {
    twin_voxels before = twin_voxels_copy(&voxels);
    apply_edit(&voxels, NULL, edit);
    assert_true(twin_voxels_equal(&before, &voxels));
    twin_voxels_free(&before);
    twin_voxels_free(&voxels);
}

TEST(dug_and_added_spheres_are_round_at_any_coordinate_and_level) {
    const int32_t places[] = {0, 5000000, (1 << 30) - SIDE, -(1 << 30)};
    for (int trial = 0; trial < 24; trial++) {
        const int32_t far = places[trial % 4];
        const bool digs = trial / 4 % 2;
        const double radius = (double[]){4, 9.37, 20}[trial / 8], middle = MIDDLE + 0.3;
        twin_voxels voxels = plane_in(box_moved(cube, (karst_int3){far, 0, far}),
                                      trial % 3 ? KARST_DEFAULT_ISO : 80, digs ? 999 : -999, 0);
        const karst_shape ball =
            karst_shape_sphere((karst_vec3){far + middle, middle, far + middle}, radius);
        apply_edit(&voxels, NULL, digs ? karst_edit_dig(ball) : karst_edit_add(ball, NEW));
        const karst_smooth_triangles mesh = mesh_of(state, &voxels);
        FOR_EACH_VERTEX(vertex, mesh) {
            double squared = 0, outward = 0;
            for (int axis = 0; axis < 3; axis++) {
                squared += pow(vertex->position[axis] - middle, 2);
                outward += (vertex->position[axis] - middle) * vertex->normal[axis] / 32767;
            }
            assert_true(fabs(sqrt(squared) - radius) < 0.05);
            // Within 8 degrees of the true normal on the smallest sphere, and 2.6 on the others.
            assert_true((digs ? -outward : outward) / sqrt(squared) > (radius < 5 ? 0.99 : 0.999));
            assert_int_equal(vertex->dominant, digs ? OLD : NEW);
        }
        twin_voxels_free(&voxels);
    }
}

TEST(a_brush_with_nothing_to_do_changes_nothing) {
    const karst_shape sky = ball_at(MIDDLE + 10, 9), rock = ball_at(MIDDLE - 10, 9);
    assert_changes_nothing(plain(), karst_edit_dig(sky));
    assert_changes_nothing(plain(), karst_edit_add(rock, NEW));
    assert_changes_nothing(plain(), karst_edit_paint(ball_at(MIDDLE + 14, 9), NEW));
    assert_changes_nothing(plain(),
                           karst_edit_flatten(sky, sky.from, (karst_vec3){1, 0, 0}, 0, NEW));
    const karst_shape ball = ball_at(MIDDLE, 20);
    const karst_vec3 normal = {-0.43e-200, 1e-200, 0};
    assert_changes_nothing(plane_in(cube, KARST_DEFAULT_ISO, MIDDLE, 0.43),
                           karst_edit_smooth(ball, 1));
    assert_changes_nothing(plane_in(cube, KARST_DEFAULT_ISO, MIDDLE, 0.43),
                           karst_edit_flatten(ball, ball.from, normal, 0.9F, NEW));
}

TEST(a_thin_layer_of_added_ground_shows_its_material_and_deeper_ground_keeps_its_own) {
    twin_voxels voxels = plain();
    const karst_shape slab =
        karst_shape_box((karst_vec3){8, 8, 8}, (karst_vec3){48, MIDDLE + 0.4, 48});
    apply_edit(&voxels, NULL, karst_edit_add(slab, NEW));
    const karst_smooth_triangles mesh = mesh_of(state, &voxels);
    FOR_EACH_VERTEX(vertex, mesh) {
        assert_true(from_axis(vertex) > 18 || (vertex->dominant == NEW && vertex->blend == 0));
        assert_true(from_axis(vertex) < 30 || (vertex->dominant == OLD && vertex->blend == 0));
    }
    assert_int_equal(twin_ground_at(&voxels, (karst_int3){MIDDLE, MIDDLE - 3, MIDDLE}) >> 8, OLD);
    twin_voxels_free(&voxels);
}

TEST(paint_shows_where_its_shape_meets_the_surface_even_if_it_barely_does) {
    const double heights[] = {0, 19, -19};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        twin_voxels voxels = plain();
        apply_edit(&voxels, NULL, karst_edit_paint(ball_at(MIDDLE + heights[i], 20), NEW));
        const double reach = sqrt(20 * 20 - heights[i] * heights[i]);
        // A shape that widens under the surface shows through it.
        const double widest = fmax(reach, sqrt(fmax(20 * 20 - pow(heights[i] + 1.5, 2), 0)));
        const karst_smooth_triangles mesh = mesh_of(state, &voxels);
        FOR_EACH_VERTEX(vertex, mesh) {
            assert_true(fabsf(vertex->position[1] - MIDDLE) < 0.02F);
            assert_true(from_axis(vertex) > reach - 1 || vertex->dominant == NEW);
            assert_true(from_axis(vertex) < widest + 1 || vertex->dominant == OLD);
        }
        twin_voxels_free(&voxels);
    }
}

TEST(flatten_reaches_its_plane_and_leaves_no_step_at_its_edge) {
    const double rises[] = {-6, -1.3, 2, 6};
    for (size_t i = 0; i < COUNT_OF(rises); i++) {
        twin_voxels voxels = plain();
        const karst_vec3 point = {0, MIDDLE + rises[i], 0}, up = {0, 5, 0};
        apply_edit(&voxels, NULL, karst_edit_flatten(ball_at(MIDDLE, 22), point, up, 1, NEW));
        const karst_smooth_triangles mesh = mesh_of(state, &voxels);
        FOR_EACH_VERTEX(vertex, mesh) {
            const double rise = vertex->position[1] - MIDDLE;
            assert_true(from_axis(vertex) > 11 || fabs(rise - rises[i]) < 0.05);
            assert_true(from_axis(vertex) < 21.4 || fabs(rise) < 0.12);
            assert_true(vertex->normal[1] > 0.4 * 32767);
            assert_true(vertex->dominant == OLD || vertex->dominant == NEW);
        }
        twin_voxels_free(&voxels);
    }
}

TEST(smoothing_turns_a_staircase_into_a_ramp_and_leaves_no_step_at_its_edge) {
    twin_voxels voxels = plane_in(cube, KARST_DEFAULT_ISO, MIDDLE, 1 / 3.0);
    for (size_t i = 0; i < box_volume(cube); i++) {
        voxels.ground[i] = (voxels.ground[i] & 255) < 128 ? OLD << 8 : KARST_GROUND_AIR;
    }
    twin_voxels before = twin_voxels_copy(&voxels);
    const karst_shape ball = ball_at(MIDDLE, 22);
    for (int stroke = 0; stroke < 6; stroke++) {
        apply_edit(&voxels, NULL, karst_edit_smooth(ball, 1));
    }
    const karst_smooth_triangles mesh = mesh_of(state, &voxels);
    FOR_EACH_VERTEX(vertex, mesh) {
        const double off = vertex->position[1] - MIDDLE - (vertex->position[0] - MIDDLE - 0.5) / 3;
        assert_true(fabs(off) < (from_axis(vertex) < 12 ? 0.05 : 0.35));
        assert_int_equal(vertex->dominant, OLD);
    }
    FOR_EACH_IN_BOX (at, cube) {
        const double depth = twin_depth_in(&ball, (karst_vec3){at.x + 0.5, at.y + 0.5, at.z + 0.5});
        const int change =
            (twin_ground_at(&voxels, at) & 255) - (twin_ground_at(&before, at) & 255);
        assert_true(depth > 0.5 || abs(change) <= 8);
    }
    twin_voxels_free(&before);
    twin_voxels_free(&voxels);
}

static int make_mesher(void **state) {
    karst_smooth_mesher *mesher;
    const karst_result result = karst_smooth_mesher_create(NULL, KARST_SIMD_BEST, &mesher, NULL);
    *state = mesher;
    return result;
}

static int destroy_mesher(void **state) {
    karst_smooth_mesher_destroy(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dug_and_added_spheres_are_round_at_any_coordinate_and_level),
        cmocka_unit_test(a_brush_with_nothing_to_do_changes_nothing),
        cmocka_unit_test(
            a_thin_layer_of_added_ground_shows_its_material_and_deeper_ground_keeps_its_own),
        cmocka_unit_test(paint_shows_where_its_shape_meets_the_surface_even_if_it_barely_does),
        cmocka_unit_test(flatten_reaches_its_plane_and_leaves_no_step_at_its_edge),
        cmocka_unit_test(smoothing_turns_a_staircase_into_a_ramp_and_leaves_no_step_at_its_edge),
    };
    return cmocka_run_group_tests(tests, make_mesher, destroy_mesher);
}
