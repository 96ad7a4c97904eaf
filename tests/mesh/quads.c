#include "mesh/scene.h"
#include "support/test.h"

#include <inttypes.h>
#include <math.h>

enum { FULL_SHADING = KARST_SHADE_OCCLUSION | KARST_SHADE_LIGHT, PACKED = FULL_SHADING + 1 };

// Shared by all tests, so that whatever one mesh leaves behind meets the next.
static karst_block_mesher *meshers[KARST_SIMD_AVX512 + 1];
static twin_faces expected;
static twin_faces found;

// `output` is PACKED, or a plain mesh's shading.
static karst_quad_mesh mesh_with(karst_block_mesher *mesher, const karst_block_input *input,
                                 uint32_t output) {
    karst_quad_mesh mesh;
    assert_ok(output == PACKED ? karst_mesh_packed(mesher, input, &mesh, NULL)
                               : karst_mesh_plain(mesher, input, output, &mesh, NULL));
    return mesh;
}

static karst_quad_mesh mesh_of(const karst_block_input *input, uint32_t output, karst_simd simd) {
    return mesh_with(meshers[simd], input, output);
}

static void assert_same_mesh(const karst_quad_mesh *a, const karst_quad_mesh *b) {
    assert_int_equal(a->quad_count, b->quad_count);
    assert_int_equal(a->face_count, b->face_count);
    assert_memory_equal(a->side_starts, b->side_starts, sizeof a->side_starts);
    assert_true(!a->quad_count || !memcmp(a->quads, b->quads, a->quad_count * sizeof(karst_quad)));
    assert_true(!a->face_count || !memcmp(a->faces, b->faces, a->face_count * sizeof(karst_face)));
    assert_int_equal(!a->lamps, !b->lamps);
    const size_t lit = a->faces ? a->face_count : a->quad_count;
    assert_true(!a->lamps || !b->lamps || !memcmp(a->lamps, b->lamps, lit * sizeof *a->lamps));
}

// `expected` holds the twin's fully shaded faces.
static void assert_output_equals_the_twin(const karst_block_input *input, uint32_t output) {
    const uint32_t shading = output == PACKED ? FULL_SHADING : output;
    const karst_quad_mesh mesh = mesh_of(input, output, KARST_SIMD_BASELINE);
    assert_int_equal(mesh.side_starts[KARST_SIDE_COUNT], mesh.quad_count);
    assert_true(output == PACKED || !mesh.faces);
    assert_true(twin_spread_mesh(&mesh, &found));
    uint32_t face_count = 0;
    bool has_lamplight = false;
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        for (int at = 0; at < KARST_CHUNK_VOLUME; at++) {
            const karst_face face = twin_reshade(expected.sides[side][at], shading);
            if (found.sides[side][at] != face) {
                fail_msg("output %u has %08x for side %d of block %d, not %08x", output,
                         found.sides[side][at], side, at, face);
            }
            const karst_face_lamps lamps =
                shading & KARST_SHADE_LIGHT ? expected.lamps[side][at] : 0;
            if (found.lamps[side][at] != lamps) {
                fail_msg("output %u has lamps %016" PRIx64
                         " for side %d of block %d, not %016" PRIx64,
                         output, found.lamps[side][at], side, at, lamps);
            }
            has_lamplight |= lamps != 0;
            face_count += found.sides[side][at] != 0;
        }
    }
    assert_int_equal(mesh.lamps != NULL, has_lamplight);
    assert_int_equal(mesh.face_count, output == PACKED ? face_count : 0);
    for (karst_simd simd = KARST_SIMD_AVX2; simd <= karst_simd_resolve(KARST_SIMD_BEST); simd++) {
        const karst_quad_mesh other = mesh_of(input, output, simd);
        assert_same_mesh(&other, &mesh);
    }
}

static void assert_input_equals_the_twin(const karst_block_input *input) {
    twin_chunk_faces(input, FULL_SHADING, &expected);
    for (uint32_t output = 0; output <= PACKED; output++) {
        assert_output_equals_the_twin(input, output);
    }
}

// Returns the number of packed quads.
static uint32_t check_scene(twin_cell (*cell_at)(const void *, karst_int3), const void *context) {
    test_chunk *chunk = test_chunk_create((twin_scene){cell_at, context});
    assert_input_equals_the_twin(&chunk->input);
    const uint32_t count = mesh_of(&chunk->input, PACKED, KARST_SIMD_BASELINE).quad_count;
    test_chunk_destroy(chunk);
    return count;
}

TEST(random_chunks_of_any_density_equal_the_twin) {
    const noise kinds[] = {
        {1, 1, 1, 0, {0, 0, 0}},   {2, 100, 2, 0, {0, 0, 0}}, {3, 500, 255, 0, {0, 0, 0}},
        {4, 900, 2, 0, {0, 0, 0}}, {5, 999, 3, 0, {0, 0, 0}}, {6, 500, 2, 0, {2, 2, 2}},
        {7, 400, 2, 0, {4, 0, 1}}, {8, 600, 3, 0, {1, 5, 3}},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        check_scene(noise_cell, &kinds[i]);
    }
}

TEST(blocks_that_hide_no_faces_equal_the_twin) {
    check_scene(noise_cell, &(noise){9, 300, 3, 1, {1, 1, 1}});
    check_scene(noise_cell, &(noise){10, 1000, 2, 2, {0, 2, 3}});
}

TEST(stripes_and_runs_as_long_as_the_chunk_equal_the_twin) {
    const karst_int3 grains[] = {{7, 0, 0}, {0, 7, 0}, {0, 0, 7}, {7, 7, 0}, {7, 0, 7}, {0, 7, 7}};
    for (size_t i = 0; i < COUNT_OF(grains); i++) {
        check_scene(noise_cell, &(noise){11 + i, 700, 2, 0, grains[i]});
    }
}

// Bars along X that touch no other, from each place in the low half to each in the high one.
static twin_cell bar_cell(const void *context, karst_int3 at) {
    (void)context;
    return ordinary_cell(!((at.y | at.z) & 1) && at.x >= at.z / 2 && at.x <= at.y / 2 + 32);
}

TEST(runs_of_every_length_equal_the_twin) {
    check_scene(bar_cell, NULL);
}

static twin_cell checkerboard_cell(const void *context, karst_int3 at) {
    (void)context;
    return ordinary_cell((at.x + at.y + at.z) & 1);
}

TEST(a_checkerboard_has_a_quad_for_every_face) {
    assert_int_equal(check_scene(checkerboard_cell, NULL), 786432);
}

static twin_cell box_cell(const void *context, karst_int3 at) {
    const karst_box *box = context;
    return ordinary_cell(at.x >= box->min.x && at.x < box->max.x && at.y >= box->min.y &&
                         at.y < box->max.y && at.z >= box->min.z && at.z < box->max.z);
}

TEST(a_full_chunk_has_one_quad_for_each_open_side) {
    assert_int_equal(check_scene(box_cell, &(karst_box){{0, 0, 0}, {64, 64, 64}}), 6);
    assert_int_equal(check_scene(box_cell, &(karst_box){{-1, -1, 0}, {65, 65, 65}}), 1);
    assert_int_equal(check_scene(box_cell, &(karst_box){{-1, -1, -1}, {64, 65, 65}}), 1);
    assert_int_equal(check_scene(box_cell, &(karst_box){{-1, -1, -1}, {65, 65, 65}}), 0);
}

TEST(an_empty_chunk_has_no_quads) {
    assert_int_equal(check_scene(box_cell, &(karst_box){0}), 0);
}

// Random neighbours around a chunk with a block at each corner.
static twin_cell corner_cell(const void *context, karst_int3 at) {
    if ((uint32_t)(at.x | at.y | at.z) >= KARST_CHUNK_SIZE) {
        return noise_cell(context, at);
    }
    return ordinary_cell(at.x % 63 == 0 && at.y % 63 == 0 && at.z % 63 == 0);
}

TEST(blocks_at_the_corners_are_shaded_by_all_26_neighbours) {
    for (uint64_t seed = 20; seed < 26; seed++) {
        check_scene(corner_cell, &(noise){seed, 400, 1, 0, {0, 0, 0}});
    }
}

// Grass over dirt over stone, with caves that darken with depth.
static twin_cell terrain_cell(const void *context, karst_int3 at) {
    (void)context;
    const double height = 44 + 9 * sin(at.x * 0.11 + sin(at.z * 0.07)) + 7 * cos(at.z * 0.13);
    const int32_t depth = (int32_t)height - at.y;
    if (depth > 0 && at.y > 8 &&
        sin(at.x * 0.2) + sin(at.y * 0.3 + at.z * 0.1) + sin(at.z * 0.17) > 1.2) {
        return (twin_cell){.sun = (uint8_t)(depth < KARST_FULL_SUN ? KARST_FULL_SUN - depth : 0)};
    }
    return ordinary_cell(depth < 0   ? KARST_AIR
                         : depth < 1 ? KARST_GRASS
                         : depth < 4 ? KARST_DIRT
                                     : KARST_STONE);
}

TEST(terrain_equals_the_twin_and_merges_within_3_percent_of_full_greedy) {
    test_chunk *chunk = test_chunk_create((twin_scene){terrain_cell, NULL});
    twin_chunk_faces(&chunk->input, FULL_SHADING, &expected);
    for (uint32_t output = 0; output <= PACKED; output++) {
        assert_output_equals_the_twin(&chunk->input, output);
        const uint32_t greedy = twin_greedy_count(&found, output == PACKED ? 0 : UINT32_MAX);
        const uint32_t count = mesh_of(&chunk->input, output, KARST_SIMD_BASELINE).quad_count;
        assert_in_range(count, greedy * 97 / 100, greedy * 103 / 100);
    }
    test_chunk_destroy(chunk);
}

TEST(uniform_or_absent_light_reaches_every_corner) {
    test_chunk *chunk = test_chunk_create((twin_scene){terrain_cell, NULL});
    const karst_light dark = {.uniform_sun = 0};
    chunk->input.light = &dark;
    assert_input_equals_the_twin(&chunk->input);
    chunk->input.light = NULL;
    assert_input_equals_the_twin(&chunk->input);
    test_chunk_destroy(chunk);
}

static void assert_lamplight_equals_the_twin(twin_scene scene) {
    test_chunk *chunk = test_chunk_create(scene);
    chunk->light.lamps = chunk->lamps;
    assert_input_equals_the_twin(&chunk->input);
    chunk->input.light = &(karst_light){.lamps = chunk->lamps};
    assert_input_equals_the_twin(&chunk->input);
    test_chunk_destroy(chunk);
}

TEST(random_lamplight_equals_the_twin_with_any_sun) {
    assert_lamplight_equals_the_twin((twin_scene){noise_cell, &(noise){30, 400, 3, 1, {0, 0, 0}}});
    assert_lamplight_equals_the_twin((twin_scene){corner_cell, &(noise){31, 400, 1, 0, {0, 0, 0}}});
}

// Terrain with boxes of one colour of lamplight each, so that only lamps keep many faces apart.
static twin_cell lamplit_cell(const void *context, karst_int3 at) {
    twin_cell cell = terrain_cell(NULL, at);
    const twin_cell box = noise_cell(context, at);
    cell.lamps = box.block ? box.lamps & 15 << 4 * (box.block - 1) : 0;
    return cell;
}

TEST(plain_quads_end_where_lamplight_changes) {
    assert_lamplight_equals_the_twin(
        (twin_scene){lamplit_cell, &(noise){32, 500, 3, 0, {3, 2, 3}}});
}

// `lamps` must make the same quads as no lamps, and put `lit` on all of them.
static void assert_lamps_change_no_quad(karst_block_input input, const karst_glow *lamps,
                                        karst_face_lamps lit) {
    karst_light light = *input.light;
    input.light = &light;
    for (uint32_t output = KARST_SHADE_LIGHT; output <= PACKED; output++) {
        light.lamps = NULL;
        const karst_quad_mesh without = mesh_of(&input, output, KARST_SIMD_BASELINE);
        light.lamps = lamps;
        FOR_EACH_SIMD(simd) {
            karst_block_mesher *mesher = test_mesher(simd);
            karst_quad_mesh with = mesh_with(mesher, &input, output);
            assert_int_equal(with.lamps != NULL, lit != 0);
            for (uint32_t i = 0; with.lamps && i < with.quad_count; i++) {
                assert_int_equal(with.lamps[i], lit);
            }
            with.lamps = NULL;
            assert_same_mesh(&with, &without);
            karst_block_mesher_destroy(mesher);
        }
    }
}

TEST(lamplight_that_is_even_or_reaches_no_face_changes_no_quad) {
    test_chunk *chunk = test_chunk_create((twin_scene){terrain_cell, NULL});
    karst_block_input dark = chunk->input;
    dark.light = &(karst_light){0};
    chunk->lamps[karst_light_index(30, 2, 30)] = KARST_GLOW(15, 15, 15); // Deep in the stone.
    assert_lamps_change_no_quad(chunk->input, chunk->lamps, 0);
    assert_lamps_change_no_quad(dark, chunk->lamps, 0);
    for (int i = 0; i < KARST_LIGHT_VOLUME; i++) {
        chunk->lamps[i] = KARST_GLOW(1, 2, 3);
    }
    assert_lamps_change_no_quad(chunk->input, chunk->lamps, 0x0321032103210321);
    assert_lamps_change_no_quad(dark, chunk->lamps, 0x0321032103210321);
    test_chunk_destroy(chunk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_chunks_of_any_density_equal_the_twin),
        cmocka_unit_test(blocks_that_hide_no_faces_equal_the_twin),
        cmocka_unit_test(stripes_and_runs_as_long_as_the_chunk_equal_the_twin),
        cmocka_unit_test(runs_of_every_length_equal_the_twin),
        cmocka_unit_test(a_checkerboard_has_a_quad_for_every_face),
        cmocka_unit_test(a_full_chunk_has_one_quad_for_each_open_side),
        cmocka_unit_test(an_empty_chunk_has_no_quads),
        cmocka_unit_test(blocks_at_the_corners_are_shaded_by_all_26_neighbours),
        cmocka_unit_test(terrain_equals_the_twin_and_merges_within_3_percent_of_full_greedy),
        cmocka_unit_test(uniform_or_absent_light_reaches_every_corner),
        cmocka_unit_test(random_lamplight_equals_the_twin_with_any_sun),
        cmocka_unit_test(plain_quads_end_where_lamplight_changes),
        cmocka_unit_test(lamplight_that_is_even_or_reaches_no_face_changes_no_quad),
    };
    FOR_EACH_SIMD(simd) {
        meshers[simd] = test_mesher(simd);
    }
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    FOR_EACH_SIMD(simd) {
        karst_block_mesher_destroy(meshers[simd]);
    }
    return failures;
}
