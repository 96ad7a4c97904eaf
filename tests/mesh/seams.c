// One seam at a time: its vertices, the shapes of its triangles, and its failures.
#include "base/coordinates.h"
#include "ground.h"
#include "support/allocator.h"

#include <math.h>

static const karst_box chunk_box = {{-1, -1, -1}, {66, 66, 66}};
static const karst_box light_box = {{-1, -1, -1}, {65, 65, 65}};

// Gives the sample `at` steps of one level from the split chunk's origin.
typedef karst_ground layered_shape(karst_int3 at, int32_t which);

typedef struct patch {
    karst_ground *samples;
    uint8_t *sun;
    karst_glow *lamps;
} patch;

static uint64_t hash_of(karst_int3 at, int32_t which) {
    uint64_t seed = box_index((karst_box){{-1, -1, -1}, {130, 130, 130}}, at) * 2 + (size_t)which;
    return random_bits(&seed);
}

static patch patch_of(layered_shape *shape, int32_t which, karst_box samples, karst_box light) {
    const size_t count = box_volume(samples);
    const patch made = {test_memory(2 * count), test_memory(count), test_memory(2 * count)};
    FOR_EACH_IN_BOX (at, samples) {
        made.samples[box_index(samples, at)] = shape(at, which);
    }
    FOR_EACH_IN_BOX (at, light) {
        const uint64_t bits = hash_of(at, which) >> 32;
        made.sun[box_index(light, at)] = bits % 17 ? bits % 16 : KARST_LIGHT_OUTSIDE;
        made.lamps[box_index(light, at)] = bits >> 8 & KARST_GLOW(15, 15, 15);
    }
    return made;
}

static void free_slab(karst_seam_slab slab) {
    free((void *)slab.samples);
    free((void *)slab.light.sun);
    free((void *)slab.light.lamps);
}

static karst_seam_slab slab_of(patch made) {
    return (karst_seam_slab){made.samples, {made.sun, 0, made.lamps}};
}

static karst_seam_input seam_of(layered_shape *shape, int32_t side, int32_t level) {
    karst_seam_input input = {.iso = KARST_DEFAULT_ISO, .level = level, .side = side};
    for (int32_t which = 0; which < KARST_SEAM_LEVELS; which++) {
        const karst_box box = karst_seam_box(side, which);
        input.slabs[which] = slab_of(patch_of(shape, which, box, box));
    }
    return input;
}

static void free_seam(const karst_seam_input *input) {
    free_slab(input->slabs[KARST_SEAM_FINE]);
    free_slab(input->slabs[KARST_SEAM_COARSE]);
}

static karst_smooth_triangles checked_seam_of(layered_shape *shape, int32_t side, int32_t level) {
    const karst_seam_input input = seam_of(shape, side, level);
    const karst_smooth_triangles mesh = checked_seam_mesh(&input);
    free_seam(&input);
    return mesh;
}

// Random near the planes of the sides, and air elsewhere.
static karst_ground noise_at_sides(karst_int3 at, int32_t which) {
    const int32_t mask = 127 >> which;
    const bool is_near =
        ((at.x + 1) & mask) < 3 || ((at.y + 1) & mask) < 3 || ((at.z + 1) & mask) < 3;
    return is_near ? hash_of(at, which) & 0x3FF : KARST_GROUND_AIR;
}

static int compare_vertices(const void *a, const void *b) {
    return memcmp(a, b,
                  sizeof(karst_smooth_vertex)); // NOLINT(bugprone-suspicious-memory-comparison)
}

// Marks the seam's sorted vertices that the chunk `first` steps from the origin has too.
static void find_in_chunk(const karst_smooth_triangles *seam, bool *found, int32_t level,
                          int32_t which, karst_int3 first) {
    const karst_seam_slab ground = slab_of(
        patch_of(noise_at_sides, which, box_moved(chunk_box, first), box_moved(light_box, first)));
    const karst_ground_input input = {ground.samples, ground.light, KARST_DEFAULT_ISO, level};
    karst_smooth_mesher *mesher = new_smooth_mesher(KARST_SIMD_BEST);
    karst_smooth_triangles body;
    assert_ok(karst_mesh_ground(mesher, &input, &body, NULL));
    for (uint32_t i = 0; i < body.vertex_count; i++) {
        karst_smooth_vertex vertex = body.vertices[i];
        vertex.position[0] += (float)(first.x << level);
        vertex.position[1] += (float)(first.y << level);
        vertex.position[2] += (float)(first.z << level);
        const karst_smooth_vertex *same =
            bsearch(&vertex, seam->vertices, seam->vertex_count, sizeof vertex, compare_vertices);
        if (same) {
            found[same - seam->vertices] = true;
        }
    }
    karst_smooth_mesher_destroy(mesher);
    free_slab(ground);
}

static bool is_at_a_sample(const karst_smooth_vertex *vertex, int32_t level) {
    bool is_whole = true;
    for (int axis = 0; axis < 3; axis++) {
        is_whole &= fmodf(vertex->position[axis] - 0.5F, (float)(1 << level)) == 0;
    }
    return is_whole;
}

TEST(a_vertex_on_a_contour_equals_the_chunks_in_every_byte) {
    for (int32_t side = 0; side < KARST_SIDE_COUNT; side++) {
        const int32_t level = side ? 3 * side - 1 : 1;
        karst_smooth_triangles seam = checked_seam_of(noise_at_sides, side, level);
        assert_true(seam.vertex_count > 20000);
        qsort((void *)seam.vertices, seam.vertex_count, sizeof *seam.vertices, compare_vertices);
        bool *found = test_memory(seam.vertex_count * sizeof *found);
        find_in_chunk(&seam, found, level, KARST_SEAM_COARSE, (karst_int3){0});
        for (int32_t child = 0; child < 8; child++) {
            const karst_int3 first = {child & 1 ? 64 : 0, child & 2 ? 64 : 0, child & 4 ? 64 : 0};
            if ((child >> side / 2 & 1) == side % 2) {
                find_in_chunk(&seam, found, level - 1, KARST_SEAM_FINE, first);
            }
        }
        for (uint32_t i = 0; i < seam.vertex_count; i++) {
            const int16_t *normal = seam.vertices[i].normal;
            assert_true(found[i] != is_at_a_sample(&seam.vertices[i], level));
            assert_true(fabs(hypot(hypot(normal[0], normal[1]), normal[2]) - INT16_MAX) < 2);
        }
        free(found);
        twin_smooth_free(&seam);
    }
}

static karst_ground fine_rock_in_coarse_air(karst_int3 at, int32_t which) {
    (void)at;
    return which == KARST_SEAM_FINE ? karst_ground_of(0, 7) : KARST_GROUND_AIR;
}

TEST(a_side_that_is_solid_at_one_level_only_is_a_wall_lit_from_the_other) {
    for (int32_t side = 0; side < KARST_SIDE_COUNT; side++) {
        karst_seam_input input = seam_of(fine_rock_in_coarse_air, side, 1);
        const karst_seam_input owned = input;
        input.slabs[KARST_SEAM_COARSE].light = (karst_light){.uniform_sun = KARST_FULL_SUN};
        karst_smooth_triangles wall = checked_seam_mesh(&input);
        assert_int_equal(wall.vertex_count, 65 * 65);
        assert_true(smooth_mesh_area(&wall) == 128 * 128);
        for (uint32_t i = 0; i < wall.vertex_count; i++) {
            const karst_smooth_vertex *vertex = &wall.vertices[i];
            assert_int_equal(vertex->normal[side / 2], side % 2 ? INT16_MAX : -INT16_MAX);
            assert_true(vertex->dominant == 7 && vertex->secondary == 7 && vertex->blend == 0);
            assert_true(vertex->sun == KARST_FULL_SUN && vertex->lamps == 0);
        }
        twin_smooth_free(&wall);
        free_seam(&owned);
    }
}

static karst_ground air(karst_int3 at, int32_t which) {
    (void)at, (void)which;
    return KARST_GROUND_AIR;
}

// At 20.5 fine steps, exactly, at both levels.
static karst_ground level_ground(karst_int3 at, int32_t which) {
    const bool is_solid = at.y <= 20 >> which;
    return which == KARST_SEAM_FINE ? (is_solid ? 127 : 128) : (is_solid ? 127 : 129);
}

TEST(contours_that_coincide_need_only_a_flat_triangle_for_each_extra_vertex) {
    karst_smooth_triangles seam = checked_seam_of(level_ground, KARST_SIDE_NEG_X, 1);
    assert_int_equal(seam.index_count, 3 * 64);
    assert_true(smooth_mesh_area(&seam) == 0);
    twin_smooth_free(&seam);
    seam = checked_seam_of(air, KARST_SIDE_NEG_X, 1);
    assert_true(seam.index_count == 0 && seam.vertex_count == 0);
}

// In fine steps. The two levels cross each other again and again.
static double hill_height(double x, int32_t which) {
    return 60 + 25 * sin(x / 17) + (which == KARST_SEAM_FINE ? 1.5 * sin(x / 1.7) : 0);
}

static karst_ground hills(karst_int3 at, int32_t which) {
    const double step = 1 << which;
    return sample_at_distance((at.y - hill_height(at.x * step, which) / step) / 2, 0);
}

TEST(a_seam_between_hills_covers_little_more_than_the_gap_and_has_no_flat_triangle) {
    double gap = 0;
    for (int i = 0; i < 1280; i++) {
        gap += fabs(hill_height(i / 10.0, 0) - hill_height(i / 10.0, 1)) / 10;
    }
    karst_smooth_triangles seam = checked_seam_of(hills, KARST_SIDE_POS_Z, 1);
    const double area = smooth_mesh_area(&seam);
    assert_true(area > 0.9 * gap && area < 1.2 * gap);
    for (uint32_t i = 0; i < seam.index_count; i += 3) {
        const karst_smooth_triangles one = {seam.vertices, seam.indices + i, seam.vertex_count, 3};
        assert_true(smooth_mesh_area(&one) > 0);
    }
    twin_smooth_free(&seam);
}

// A level fine contour, and a coarse one that crosses it in every cell.
static karst_ground zigzags(karst_int3 at, int32_t which) {
    const double wave = which == KARST_SEAM_FINE ? 0 : at.x & 1 ? 0.15 : -0.4;
    return sample_at_distance(at.y - (20.5 + wave) / (1 << which), 0);
}

TEST(where_contours_cross_the_fold_is_hidden_in_the_ground) {
    karst_smooth_triangles seam = checked_seam_of(zigzags, KARST_SIDE_NEG_Z, 1);
    assert_int_equal(seam.index_count, 3 * 3 * 64);
    float fine = 0, peak = 0, trough = INFINITY;
    for (uint32_t i = 0; i < seam.vertex_count; i++) {
        const float *at = seam.vertices[i].position;
        fine = at[0] == 1.5F ? at[1] : fine;
        peak = fmaxf(peak, at[1]);
        trough = fminf(trough, at[1]);
    }
    for (uint32_t i = 0; i < seam.index_count; i++) {
        const float *a = seam.vertices[seam.indices[i]].position;
        const float *b = seam.vertices[seam.indices[i - i % 3 + (i + 1) % 3]].position;
        const float from_peak = fabsf(fmodf((a[0] + b[0]) / 2 - 0.5F, 4) - 2) / 2;
        assert_true((a[1] + b[1]) / 2 <= fmaxf(fine, peak + (trough - peak) * from_peak) + 1e-4F);
    }
    twin_smooth_free(&seam);
}

TEST(any_allocation_may_fail_and_earlier_seams_leave_no_trace) {
    const karst_seam_input input = seam_of(hills, KARST_SIDE_POS_Z, 2);
    const karst_seam_input other = seam_of(zigzags, KARST_SIDE_NEG_Z, 1);
    karst_smooth_triangles expected = checked_seam_mesh(&other);
    size_t failures = 0;
    for (bool failed = true; failed; failures += failed) {
        allocation_log log = {.failing_call = failures + 2};
        const karst_allocator allocator = logging_allocator(&log);
        karst_smooth_mesher *mesher;
        assert_ok(karst_smooth_mesher_create(&allocator, KARST_SIMD_BEST, &mesher, NULL));
        karst_smooth_triangles mesh;
        const karst_result result = karst_mesh_seam(mesher, &input, &mesh, NULL);
        failed = log.calls >= log.failing_call;
        assert_int_equal(result, failed ? KARST_ERROR_MEMORY : KARST_OK);
        assert_int_equal(mesh.index_count == 0, failed);
        log.failing_call = 0;
        assert_ok(karst_mesh_seam(mesher, &other, &mesh, NULL));
        assert_identical(&mesh, &expected);
        karst_smooth_mesher_destroy(mesher);
        assert_int_equal(log.bytes, 0);
    }
    assert_true(failures > 6);
    twin_smooth_free(&expected);
    free_seam(&input);
    free_seam(&other);
}

static void refuse(karst_smooth_mesher *mesher, const karst_seam_input *input, const char *words) {
    karst_smooth_triangles mesh = {.index_count = 3};
    karst_error error;
    assert_fails(karst_mesh_seam(mesher, input, &mesh, &error), KARST_ERROR_ARGUMENT, error, words);
    assert_int_equal(mesh.index_count, 0);
}

TEST(senseless_seams_are_refused) {
    const karst_seam_input good = seam_of(air, 0, 1);
    const karst_seam_slab fine = good.slabs[0], coarse = good.slabs[1];
    const karst_seam_slab glaring = {coarse.samples, {.uniform_sun = 16}};
    karst_smooth_mesher *mesher = new_smooth_mesher(KARST_SIMD_BEST);
    assert_int_equal(karst_mesh_seam(mesher, &good, NULL, NULL), KARST_ERROR_ARGUMENT);
    refuse(NULL, &good, "NULL");
    refuse(mesher, NULL, "NULL");
    refuse(mesher, &(karst_seam_input){{fine}, 1, 1, 0}, "NULL");
    refuse(mesher, &(karst_seam_input){{fine, glaring}, 1, 1, 0}, "sunlight");
    refuse(mesher, &(karst_seam_input){{fine, coarse}, NAN, 1, 0}, "iso");
    refuse(mesher, &(karst_seam_input){{fine, coarse}, 1, 0, 0}, "level 0");
    refuse(mesher, &(karst_seam_input){{fine, coarse}, 1, 15, 0}, "detail");
    refuse(mesher, &(karst_seam_input){{fine, coarse}, 1, 1, KARST_SIDE_COUNT}, "side");
    refuse(mesher, &(karst_seam_input){{fine, coarse}, 1, -1, 0}, "detail");
    refuse(mesher, &(karst_seam_input){{fine, coarse}, 1, 1, -1}, "side");
    assert_true(box_is_empty(karst_seam_box(-1, 0)) && box_is_empty(karst_seam_box(0, -1)));
    assert_true(box_is_empty(karst_seam_box(KARST_SIDE_COUNT, 0)));
    assert_true(box_is_empty(karst_seam_box(0, KARST_SEAM_LEVELS)));
    assert_int_equal(box_volume(karst_seam_box(3, KARST_SEAM_FINE)), KARST_SEAM_FINE_VOLUME);
    assert_int_equal(box_volume(karst_seam_box(4, KARST_SEAM_COARSE)), KARST_SEAM_COARSE_VOLUME);
    karst_smooth_mesher_destroy(mesher);
    free_seam(&good);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_vertex_on_a_contour_equals_the_chunks_in_every_byte),
        cmocka_unit_test(a_side_that_is_solid_at_one_level_only_is_a_wall_lit_from_the_other),
        cmocka_unit_test(contours_that_coincide_need_only_a_flat_triangle_for_each_extra_vertex),
        cmocka_unit_test(
            a_seam_between_hills_covers_little_more_than_the_gap_and_has_no_flat_triangle),
        cmocka_unit_test(where_contours_cross_the_fold_is_hidden_in_the_ground),
        cmocka_unit_test(any_allocation_may_fail_and_earlier_seams_leave_no_trace),
        cmocka_unit_test(senseless_seams_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
