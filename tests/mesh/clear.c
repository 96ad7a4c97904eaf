// Leaves, plants, glass and liquids in block meshes.
#include "mesh/scene.h"
#include "support/test.h"

enum { FULL_SHADING = KARST_SHADE_OCCLUSION | KARST_SHADE_LIGHT, PACKED = FULL_SHADING + 1 };
enum { GROUND = 1 << 8 }; // Beside a block, in what a layout gives.

// The block of the default table in each voxel.
typedef int32_t layout(const void *context, karst_int3 at);

typedef struct clear_scene {
    layout *block_at;
    const void *context;
} clear_scene;

static twin_faces expected, found;

static twin_cell clear_cell(const void *context, karst_int3 at) {
    const clear_scene *scene = context;
    const int32_t contents = scene->block_at(scene->context, at);
    const uint32_t flags = karst_default_blocks()->types[contents & 255].flags;
    twin_cell cell = noise_cell(&(noise){.seed = 1, .grain = {2, 1, 2}}, at);
    cell.block = (karst_block)(contents & 255);
    cell.hides_faces = flags & KARST_BLOCK_HIDES_FACES;
    cell.sun &= 15;
    cell.clear = flags & KARST_BLOCK_CLEAR;
    cell.is_ground = contents & GROUND;
    return cell;
}

static test_chunk *chunk_of(layout *block_at, const void *context) {
    const twin_scene scene = {clear_cell, &(clear_scene){block_at, context}};
    test_chunk *chunk = test_chunk_create(scene);
    test_chunk_add_clear(chunk, scene);
    return chunk;
}

static karst_quad_mesh mesh_of(karst_block_mesher *mesher, const test_chunk *chunk,
                               uint32_t output) {
    karst_quad_mesh mesh;
    assert_ok(output == PACKED ? karst_mesh_packed(mesher, &chunk->input, &mesh, NULL)
                               : karst_mesh_plain(mesher, &chunk->input, output, &mesh, NULL));
    return mesh;
}

static void assert_sorted_into_passes(const karst_quad_mesh *mesh, const test_chunk *chunk) {
    const twin_scene scene = twin_scene_of(&chunk->input);
    for (int32_t i = 0; i < KARST_SIDE_COUNT * KARST_PASS_COUNT; i++) {
        const karst_range range =
            karst_quad_range(mesh, i / KARST_PASS_COUNT, i % KARST_PASS_COUNT);
        for (uint32_t at = range.first; at < range.first + range.count; at++) {
            const twin_cell cell = scene.cell_at(scene.context, karst_quad_block(mesh->quads[at]));
            assert_int_equal(twin_pass(cell), i % KARST_PASS_COUNT);
            assert_int_equal(mesh->quads[at].shape >> 30, cell.clear == KARST_BLOCK_PLANT);
        }
    }
}

// The mesher takes another instruction set for each output, and for each `turn`.
static void assert_equals_the_twin(const test_chunk *chunk, uint32_t turn) {
    twin_chunk_faces(&chunk->input, FULL_SHADING, &expected);
    for (uint32_t output = 0; output <= PACKED; output++) {
        const uint32_t shading = output == PACKED ? FULL_SHADING : output;
        karst_block_mesher *mesher =
            test_mesher(KARST_SIMD_BASELINE + (karst_simd)((output + turn) % 3));
        mesh_of(mesher, chunk, PACKED - output);
        const karst_quad_mesh mesh = mesh_of(mesher, chunk, output);
        assert_true(twin_spread_mesh(&mesh, &found));
        for (int side = 0; side < KARST_SIDE_COUNT; side++) {
            for (int at = 0; at < KARST_CHUNK_VOLUME; at++) {
                const karst_face face = twin_reshade(expected.sides[side][at], shading);
                const uint64_t lamps = shading & KARST_SHADE_LIGHT ? expected.lamps[side][at] : 0;
                if (found.sides[side][at] != face || found.lamps[side][at] != lamps) {
                    fail_msg("output %u differs on side %d of block %d", output, side, at);
                }
            }
        }
        assert_sorted_into_passes(&mesh, chunk);
        karst_block_mesher_destroy(mesher);
    }
}

// Its `clear_types` is the share of ground, per mille.
static int32_t medley(const void *context, karst_int3 at) {
    static const karst_block blocks[] = {KARST_AIR,         KARST_WATER,      KARST_STONE,
                                         KARST_GLASS,       KARST_OAK_LEAVES, KARST_TALL_GRASS,
                                         KARST_PINE_LEAVES, KARST_ICE,        KARST_DIRT};
    const noise *kind = context;
    const noise ground = {kind->seed + 100, kind->clear_types, 1, 0, {1, 0, 1}};
    return blocks[noise_cell(kind, at).block] | (noise_cell(&ground, at).block ? GROUND : 0);
}

TEST(random_clear_blocks_and_ground_equal_the_twin) {
    const noise kinds[] = {
        {1, 700, 8, 0, {0, 0, 0}}, {2, 800, 8, 300, {2, 1, 2}}, {3, 500, 1, 500, {1, 1, 1}},
        {4, 900, 4, 0, {7, 3, 7}}, {5, 20, 5, 900, {0, 2, 0}},  {6, 990, 1, 10, {3, 3, 3}},
    };
    for (uint32_t i = 0; i < COUNT_OF(kinds); i++) {
        test_chunk *chunk = chunk_of(medley, &kinds[i]);
        const karst_light uniform = {.uniform_sun = 9, .lamps = i % 2 ? chunk->lamps : NULL};
        chunk->light.lamps = uniform.lamps;
        chunk->input.light = i % 3 == 2 ? &uniform : &chunk->light;
        assert_equals_the_twin(chunk, i);
        test_chunk_destroy(chunk);
    }
}

// Two by two by two blocks of glass, whose lowest is at the context's voxel.
static int32_t glass_in_water(const void *context, karst_int3 at) {
    const karst_int3 *low = context;
    const bool inside = (uint32_t)((at.x - low->x) | (at.y - low->y) | (at.z - low->z)) < 2;
    return inside ? KARST_GLASS : KARST_WATER;
}

TEST(glass_in_water_across_chunk_borders_is_seen_from_six_sides_and_so_is_the_water) {
    uint32_t glass[KARST_SIDE_COUNT] = {0}, water[KARST_SIDE_COUNT] = {0};
    karst_block_mesher *mesher = test_mesher(KARST_SIMD_BEST);
    for (int32_t i = 0; i < 8; i++) {
        const karst_int3 low = {i & 1 ? -1 : 63, i & 2 ? -1 : 63, i & 4 ? -1 : 63};
        test_chunk *chunk = chunk_of(glass_in_water, &low);
        const karst_quad_mesh mesh = mesh_of(mesher, chunk, PACKED);
        assert_int_equal(mesh.face_count, mesh.quad_count);
        for (int32_t side = 0; side < KARST_SIDE_COUNT; side++) {
            assert_int_equal(mesh.clear[side].translucent,
                             mesh.side_starts[side + 1] - mesh.side_starts[side]);
            for (uint32_t at = mesh.side_starts[side]; at < mesh.side_starts[side + 1]; at++) {
                const karst_block block = karst_face_block(mesh.faces[mesh.quads[at].face]);
                (block == KARST_GLASS ? glass : water)[side]++;
            }
        }
        test_chunk_destroy(chunk);
    }
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        assert_int_equal(glass[side], 4);
        assert_int_equal(water[side], 4);
    }
    karst_block_mesher_destroy(mesher);
}

// A sea 20 deep that ends at the cliff x = 0, so that the chunk has no block of its own.
static int32_t cliff(const void *context, karst_int3 at) {
    (void)context;
    return at.x >= 0 || at.y < 10 ? GROUND : at.y < 30 ? KARST_WATER : KARST_AIR;
}

TEST(a_neighbours_sea_reaches_one_voxel_into_a_cliff_with_no_wall) {
    test_chunk *chunk = chunk_of(cliff, NULL);
    karst_block_mesher *mesher = test_mesher(KARST_SIMD_BEST);
    const karst_quad_mesh mesh = mesh_of(mesher, chunk, 0);
    assert_int_equal(mesh.quad_count, 1);
    assert_int_equal(mesh.clear[KARST_SIDE_POS_Y].translucent, 1);
    assert_int_equal(mesh.quads[0].shape, 29 << 12 | 63 << 24);
    assert_int_equal(karst_face_block(mesh.quads[0].face), KARST_WATER);
    karst_block_mesher_destroy(mesher);
    test_chunk_destroy(chunk);
}

static int32_t one_of_each(const void *context, karst_int3 at) {
    static const karst_block row[] = {KARST_GLASS, 0, KARST_RED_FLOWER, 0, KARST_STONE};
    (void)context;
    return at.y == 5 && at.z == 7 && (uint32_t)at.x < COUNT_OF(row) ? row[at.x] : KARST_AIR;
}

static void assert_on_a_diagonal(const karst_block_vertex *vertex) {
    const float x = vertex->position[0] - 2, z = vertex->position[2] - 7;
    assert_true(x == 0 || x == 1);
    assert_true(z == (vertex->side == KARST_SIDE_NEG_X ? x : 1 - x));
    assert_int_equal(vertex->normal[0], vertex->side == KARST_SIDE_NEG_X ? -90 : 90);
    assert_int_equal(vertex->normal[2], 90);
}

TEST(triangles_come_in_the_order_of_passes_and_plants_as_two_diagonals) {
    static const karst_block blocks[] = {KARST_STONE, KARST_RED_FLOWER, KARST_GLASS};
    test_chunk *chunk = chunk_of(one_of_each, NULL);
    FOR_EACH_SIMD(simd) {
        karst_block_mesher *mesher = test_mesher(simd);
        karst_quad_mesh plain = mesh_of(mesher, chunk, FULL_SHADING);
        karst_block_triangles triangles;
        assert_ok(karst_mesh_triangles(mesher, &plain, NULL, &triangles, NULL));
        for (int32_t pass = 0; pass < KARST_PASS_COUNT; pass++) {
            const karst_range range = karst_index_range(&triangles, pass);
            assert_int_equal(range.count, pass == KARST_PASS_CUT_OUT ? 12 : 36);
            for (uint32_t i = range.first; i < range.first + range.count; i++) {
                const karst_block_vertex *vertex = &triangles.vertices[triangles.indices[i]];
                assert_int_equal(vertex->block, blocks[pass]);
                if (pass == KARST_PASS_CUT_OUT) {
                    assert_on_a_diagonal(vertex);
                }
            }
        }
        karst_error error;
        plain.clear[KARST_SIDE_POS_Y].cut_out = UINT32_MAX;
        assert_fails(karst_mesh_triangles(mesher, &plain, NULL, &triangles, &error),
                     KARST_ERROR_ARGUMENT, error, "clear quads");
        karst_block_mesher_destroy(mesher);
    }
    test_chunk_destroy(chunk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_clear_blocks_and_ground_equal_the_twin),
        cmocka_unit_test(
            glass_in_water_across_chunk_borders_is_seen_from_six_sides_and_so_is_the_water),
        cmocka_unit_test(a_neighbours_sea_reaches_one_voxel_into_a_cliff_with_no_wall),
        cmocka_unit_test(triangles_come_in_the_order_of_passes_and_plants_as_two_diagonals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
