// The meshes of far chunks.
#include "mesh/far/mesher.h"
#include "support/allocator.h"
#include "support/test.h"
#include "terrain/far_cells.h"
#include "twins/far_mesh.h"

#include <math.h>

enum { NOTCHES = KARST_CELL_NOTCHES };

static const karst_box bordered = {{-1, -1, -1}, {65, 65, 65}};
static const karst_box chunk = {{0, 0, 0}, {64, 64, 64}};

typedef struct far_scene {
    karst_block blocks[KARST_FAR_VOLUME];
    uint8_t tops[KARST_FAR_VOLUME];
    int32_t sky[KARST_FAR_AREA];
    karst_far_cells cells;
    karst_far_mesher *mesher;
} far_scene;

static far_scene *open_scene(karst_simd simd) {
    far_scene *scene = test_memory(sizeof *scene);
    scene->cells = (karst_far_cells){.blocks = scene->blocks, .tops = scene->tops};
    assert_ok(karst_far_mesher_create(NULL, simd, &scene->mesher, NULL));
    return scene;
}

static void close_scene(far_scene *scene) {
    karst_far_mesher_destroy(scene->mesher);
    free(scene);
}

static karst_far_mesh mesh_of(far_scene *scene, int32_t level) {
    karst_far_mesh mesh;
    assert_ok(karst_mesh_far(scene->mesher, &scene->cells, level, &mesh, NULL));
    assert_int_equal(mesh.level, level);
    return mesh;
}

// Grass on stone, up to `base` notches plus `rise` for each cell along X.
static void lay_ramp(far_scene *scene, int32_t base, int32_t rise) {
    FOR_EACH_IN_BOX (at, bordered) {
        const int32_t left = base + rise * at.x - at.y * NOTCHES;
        const size_t index = box_index(bordered, at);
        scene->blocks[index] = left <= 0 ? KARST_AIR : left <= NOTCHES ? KARST_GRASS : KARST_STONE;
        scene->tops[index] = (uint8_t)clamp_i32(left, 0, NOTCHES);
    }
}

// Boxes of air and of blocks with any tops, on a ramp, and partly under a roof further up.
static void scatter(far_scene *scene, uint64_t seed, karst_simd simd) {
    lay_ramp(scene, random_between(&seed, 0, 200), random_between(&seed, -3, 12));
    for (int i = 0; i < 300; i++) {
        const karst_int3 at = {random_between(&seed, -3, 66), random_between(&seed, -3, 66),
                               random_between(&seed, -3, 66)};
        const karst_box box = box_intersection(bordered, box_grown(box_of_voxel(at), i % 5));
        const int32_t block = random_between(&seed, 0, 2), top = random_between(&seed, 0, 40);
        FOR_EACH_IN_BOX (cell, box) {
            scene->blocks[box_index(bordered, cell)] = (karst_block)(block * 127);
            scene->tops[box_index(bordered, cell)] =
                (uint8_t)(i % 7 ? (uint64_t)top : random_bits(&seed) % 20);
        }
    }
    for (int32_t i = 0; i < KARST_FAR_AREA; i++) {
        scene->sky[i] = i < 500 ? -60 : INT32_MIN;
    }
    karst_far_sky_add(scene->sky, scene->blocks, box_size(bordered), -129, simd);
    scene->cells.sky = scene->sky;
    scene->cells.chunk_y = -128;
}

// Checks each notch of a quad against the twin, and marks it in `seen`.
static void check_quad(const far_scene *scene, int32_t level, int side, karst_far_quad quad,
                       uint16_t *seen) {
    const karst_int3 corner = karst_far_quad_corner(quad);
    const int32_t width = (int32_t)karst_far_quad_width(quad),
                  height = (int32_t)karst_far_quad_height(quad);
    const karst_int3 sizes[3] = {{1, height, width}, {width, 1, height}, {width, height, 1}};
    const karst_int3 behind = {corner.x - (side == KARST_SIDE_POS_X),
                               corner.y - (side == KARST_SIDE_POS_Y),
                               corner.z - (side == KARST_SIDE_POS_Z)};
    const karst_box covered = box_moved((karst_box){{0, 0, 0}, sizes[side / 2]}, behind);
    FOR_EACH_IN_BOX (at, covered) {
        const karst_int3 cell = {at.x, at.y / NOTCHES, at.z};
        assert_true(box_holds(chunk, cell));
        const twin_far_face face =
            twin_far_face_at(&scene->cells, level, side, cell, at.y % NOTCHES);
        assert_true(face.block != KARST_AIR && face.block == karst_far_quad_block(quad));
        assert_int_equal(karst_far_quad_sun(quad), face.sun);
        assert_true(side / 2 != 1 || karst_far_quad_occlusion(quad) == face.occlusion);
        assert_false(seen[box_index(chunk, cell)] >> at.y % NOTCHES & 1);
        seen[box_index(chunk, cell)] |= (uint16_t)(1 << at.y % NOTCHES);
    }
}

static void check_side(const far_scene *scene, const karst_far_mesh *mesh, int side) {
    uint16_t *seen = test_memory(KARST_CHUNK_VOLUME * sizeof *seen);
    for (uint32_t i = mesh->side_starts[side]; i < mesh->side_starts[side + 1]; i++) {
        check_quad(scene, mesh->level, side, mesh->quads[i], seen);
    }
    FOR_EACH_IN_BOX (cell, chunk) {
        for (int32_t notch = twin_far_notches(&scene->cells, cell); notch-- > 0;) {
            if (!(seen[box_index(chunk, cell)] >> notch & 1) &&
                twin_far_face_at(&scene->cells, mesh->level, side, cell, notch).block) {
                fail_msg("side %d of cell (%d, %d, %d) is missing", side, cell.x, cell.y, cell.z);
            }
        }
    }
    free(seen);
}

TEST(quads_cover_the_twins_faces_once_each) {
    FOR_EACH_SIMD(simd) {
        far_scene *scene = open_scene(simd);
        scatter(scene, (uint64_t)simd, simd);
        scene->cells.tops = simd == KARST_SIMD_AVX2 ? NULL : scene->tops;
        const karst_far_mesh mesh = mesh_of(scene, simd);
        for (int side = 0; side < KARST_SIDE_COUNT; side++) {
            check_side(scene, &mesh, side);
        }
        close_scene(scene);
    }
}

TEST(a_mesh_depends_on_neither_the_instruction_set_nor_earlier_meshes) {
    far_scene *fresh = open_scene(KARST_SIMD_BEST);
    scatter(fresh, 9, KARST_SIMD_BEST);
    const karst_far_mesh expected = mesh_of(fresh, 1);
    FOR_EACH_SIMD(simd) {
        far_scene *used = open_scene(simd);
        scatter(used, 8, simd);
        mesh_of(used, 2);
        scatter(used, 9, simd);
        const karst_far_mesh mesh = mesh_of(used, 1);
        assert_memory_equal(mesh.side_starts, expected.side_starts, sizeof mesh.side_starts);
        assert_memory_equal(mesh.quads, expected.quads, mesh.quad_count * sizeof *mesh.quads);
        close_scene(used);
    }
    close_scene(fresh);
}

TEST(a_plain_is_one_quad_in_full_sun_at_its_exact_height) {
    far_scene *scene = open_scene(KARST_SIMD_BEST);
    lay_ramp(scene, 83, 0);
    const karst_far_mesh mesh = mesh_of(scene, KARST_LEVEL_LIMIT);
    assert_int_equal(mesh.quad_count, 1);
    assert_int_equal(karst_far_quad_corner(mesh.quads[0]).y, 83);
    assert_int_equal(karst_far_quad_sun(mesh.quads[0]), KARST_FULL_SUN);
    assert_int_equal(karst_far_quad_occlusion(mesh.quads[0]), 0);
    close_scene(scene);
}

TEST(the_steps_of_a_slope_are_sunlit_grass_and_a_cliff_is_rock) {
    far_scene *scene = open_scene(KARST_SIMD_BEST);
    lay_ramp(scene, 40, 13);
    karst_far_mesh mesh = mesh_of(scene, 6);
    assert_int_equal(mesh.quad_count, 2 * KARST_CHUNK_SIZE);
    for (uint32_t i = 0; i < mesh.quad_count; i++) {
        assert_int_equal(karst_far_quad_block(mesh.quads[i]), KARST_GRASS);
        assert_int_equal(karst_far_quad_sun(mesh.quads[i]), KARST_FULL_SUN);
    }
    lay_ramp(scene, 101, 90);
    mesh = mesh_of(scene, 6);
    for (uint32_t i = 0; i < 20; i++) {
        const bool is_grass = karst_far_quad_block(mesh.quads[i]) == KARST_GRASS;
        assert_int_equal(karst_far_quad_height(mesh.quads[i]), is_grass ? NOTCHES : 90 - NOTCHES);
    }
    close_scene(scene);
}

TEST(triangles_enclose_the_cells_volume_in_voxels) {
    far_scene *scene = open_scene(KARST_SIMD_BEST);
    const karst_box box = {{3, 5, 7}, {13, 8, 11}};
    FOR_EACH_IN_BOX (at, box) {
        scene->blocks[box_index(bordered, at)] = KARST_SAND;
        scene->tops[box_index(bordered, at)] = at.y == 7 ? 4 : 0;
    }
    const karst_far_mesh mesh = mesh_of(scene, 10);
    karst_block_triangles triangles;
    assert_ok(karst_mesh_far_triangles(scene->mesher, &mesh, NULL, &triangles, NULL));
    assert_int_equal(triangles.index_count, 6 * 6);
    double volume = 0;
    for (uint32_t i = 0; i < triangles.index_count; i += 3) {
        const karst_block_vertex *first = &triangles.vertices[triangles.indices[i]];
        const float *a = first->position,
                    *b = triangles.vertices[triangles.indices[i + 1]].position,
                    *c = triangles.vertices[triangles.indices[i + 2]].position;
        for (int k = 0; k < 3; k++) {
            const int u = (k + 1) % 3, v = (k + 2) % 3;
            volume += a[k] * ((double)b[u] * c[v] - (double)b[v] * c[u]) / 6;
        }
        assert_int_equal(first->normal[first->side / 2], first->side & 1 ? 127 : -127);
        assert_memory_equal(&first->colour,
                            &karst_default_blocks()->types[KARST_SAND].colours[first->side],
                            sizeof first->colour);
    }
    assert_true(fabs(volume / (10 * 2.25 * 4 * (1 << 30)) - 1) < 1e-9);
    close_scene(scene);
}

TEST(bad_arguments_are_refused) {
    far_scene *scene = open_scene(KARST_SIMD_BEST);
    karst_far_mesher *mesher = scene->mesher;
    karst_error error;
    karst_far_mesh mesh;
    karst_block_triangles triangles;
    karst_far_seam seam = {0, 6, scene->cells, scene->cells};
    const karst_result refused = KARST_ERROR_ARGUMENT;
    assert_fails(karst_mesh_far(NULL, &scene->cells, 1, &mesh, &error), refused, error, "NULL");
    assert_fails(karst_mesh_far(mesher, &(karst_far_cells){0}, 1, &mesh, &error), refused, error,
                 "NULL");
    assert_fails(karst_mesh_far(mesher, &scene->cells, 15, &mesh, &error), refused, error, "level");
    assert_fails(karst_mesh_far_seam(mesher, &seam, &mesh, &error), refused, error, "level");
    seam.level = 1;
    assert_fails(karst_mesh_far_seam(mesher, &seam, &mesh, &error), refused, error, "side");
    mesh.side_starts[2] = 1;
    assert_fails(karst_mesh_far_triangles(mesher, &mesh, NULL, &triangles, &error), refused, error,
                 "side starts");
    assert_fails(karst_far_mesher_create(NULL, 99, &mesher, &error), refused, error, "99");
    close_scene(scene);
}

TEST(running_out_of_memory_leaves_the_mesher_usable) {
    far_scene *scene = open_scene(KARST_SIMD_BEST);
    scatter(scene, 4, KARST_SIMD_BEST);
    const uint32_t expected = mesh_of(scene, 3).quad_count;
    karst_result result = KARST_ERROR_MEMORY;
    for (size_t failing = 2; result < 0; failing++) {
        allocation_log log = {.failing_call = failing};
        const karst_allocator allocator = logging_allocator(&log);
        karst_far_mesher *mesher;
        karst_far_mesh mesh;
        assert_ok(karst_far_mesher_create(&allocator, KARST_SIMD_BEST, &mesher, NULL));
        result = karst_mesh_far(mesher, &scene->cells, 3, &mesh, NULL);
        if (result < 0) {
            assert_true(result == KARST_ERROR_MEMORY && mesh.quad_count == 0);
            assert_ok(karst_mesh_far(mesher, &scene->cells, 3, &mesh, NULL));
        }
        assert_int_equal(mesh.quad_count, expected);
        karst_far_mesher_destroy(mesher);
        assert_int_equal(log.bytes, 0);
    }
    close_scene(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quads_cover_the_twins_faces_once_each),
        cmocka_unit_test(a_mesh_depends_on_neither_the_instruction_set_nor_earlier_meshes),
        cmocka_unit_test(a_plain_is_one_quad_in_full_sun_at_its_exact_height),
        cmocka_unit_test(the_steps_of_a_slope_are_sunlit_grass_and_a_cliff_is_rock),
        cmocka_unit_test(triangles_enclose_the_cells_volume_in_voxels),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(running_out_of_memory_leaves_the_mesher_usable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
