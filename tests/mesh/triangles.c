#include "mesh/scene.h"
#include "support/test.h"

#include <math.h>

enum { FULL_SHADING = KARST_SHADE_OCCLUSION | KARST_SHADE_LIGHT };

static karst_block_triangles triangles_of(karst_block_mesher *mesher, const test_chunk *chunk,
                                          karst_quad_mesh *plain) {
    karst_block_triangles triangles;
    assert_ok(karst_mesh_plain(mesher, &chunk->input, FULL_SHADING, plain, NULL));
    assert_ok(karst_mesh_triangles(mesher, plain, NULL, &triangles, NULL));
    assert_int_equal(triangles.vertex_count, 4 * plain->quad_count);
    assert_int_equal(triangles.index_count, 6 * plain->quad_count);
    return triangles;
}

static karst_int3 position_of(const karst_block_vertex *vertex) {
    return (karst_int3){(int32_t)vertex->position[0], (int32_t)vertex->position[1],
                        (int32_t)vertex->position[2]};
}

static void assert_vertex(const karst_block_vertex *vertex, karst_quad quad, karst_glow glow,
                          int side, uint32_t corner) {
    const karst_int3 position =
        twin_step(karst_quad_block(quad), side, corner & 1 ? (int32_t)karst_quad_width(quad) : 0,
                  corner & 2 ? (int32_t)karst_quad_height(quad) : 0, side % 2);
    const karst_int3 normal = twin_step((karst_int3){0}, side, 0, 0, 127);
    const karst_block block = karst_face_block(quad.face);
    const karst_block_vertex expected = {
        {(float)position.x, (float)position.y, (float)position.z},
        {(int8_t)normal.x, (int8_t)normal.y, (int8_t)normal.z, 0},
        {vertex->uv[0], vertex->uv[1]},
        karst_default_blocks()->types[block].colours[side],
        block,
        (uint8_t)side,
        (uint8_t)karst_face_occlusion(quad.face, corner),
        (uint8_t)karst_face_sun(quad.face, corner),
        {glow & 15, glow >> 4 & 15, glow >> 8 & 15},
        karst_default_blocks()->types[block].glow != 0,
    };
    assert_memory_equal(vertex, &expected, sizeof expected);
}

static float distance(const float *a, const float *b) {
    float sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        sum += (a[axis] - b[axis]) * (a[axis] - b[axis]);
    }
    return sqrtf(sum);
}

// Checks a triangle's winding and texture, and returns twice its area.
static int32_t check_triangle(const karst_block_vertex *vertices, const uint32_t *indices) {
    const karst_block_vertex *a = &vertices[indices[0]];
    const karst_block_vertex *b = &vertices[indices[1]];
    const karst_block_vertex *c = &vertices[indices[2]];
    const int i = (a->side / 2 + 1) % 3;
    const int j = (a->side / 2 + 2) % 3;
    const float cross = (b->position[i] - a->position[i]) * (c->position[j] - a->position[j]) -
                        (b->position[j] - a->position[j]) * (c->position[i] - a->position[i]);
    const float area = a->side % 2 ? cross : -cross;
    assert_true(area > 0);
    // A picture's V runs down, so unmirrored it turns the other way.
    const float along_u = (float)(b->uv[0] - a->uv[0]);
    const float along_v = (float)(b->uv[1] - a->uv[1]);
    assert_true(along_u * (float)(c->uv[1] - a->uv[1]) - along_v * (float)(c->uv[0] - a->uv[0]) ==
                -area);
    assert_true(sqrtf(along_u * along_u + along_v * along_v) == distance(a->position, b->position));
    assert_true(a->side / 2 == 1 || along_v == a->position[1] - b->position[1]);
    return (int32_t)area;
}

static twin_cell island_cell(const void *context, karst_int3 at) {
    const bool inside = (uint32_t)(at.x | at.y | at.z) < KARST_CHUNK_SIZE;
    return inside ? noise_cell(context, at) : ordinary_cell(KARST_AIR);
}

// Returns six times the quad's share of the enclosed volume, by the divergence theorem.
static int64_t check_quad(const karst_block_triangles *triangles, const karst_quad_mesh *plain,
                          size_t index, int side) {
    const karst_block_vertex *vertices = triangles->vertices + 4 * index;
    const uint32_t *indices = triangles->indices + 6 * index;
    uint32_t corners[2] = {0};
    for (uint32_t corner = 0; corner < 4; corner++) {
        const karst_glow glow = plain->lamps ? karst_face_glow(plain->lamps[index], corner) : 0;
        assert_vertex(vertices + corner, plain->quads[index], glow, side, corner);
    }
    for (int i = 0; i < 6; i++) {
        assert_int_equal(indices[i] / 4, index);
        corners[i / 3] |= 1U << indices[i] % 4;
    }
    const uint32_t shared = corners[0] & corners[1];
    assert_true(shared == 6 || shared == 9); // The ends of a diagonal.
    const int64_t area = check_triangle(triangles->vertices, indices) +
                         check_triangle(triangles->vertices, indices + 3);
    return (side % 2 ? area : -area) * (int64_t)vertices->position[side / 2];
}

static void assert_triangles_carry_their_quads(bool has_lamps) {
    test_chunk *chunk = test_chunk_create(
        (twin_scene){island_cell, &(noise){1, 500, KARST_BLUE_LAMP, 0, {3, 2, 3}}});
    chunk->light.lamps = has_lamps ? chunk->lamps : NULL;
    int64_t blocks = 0;
    for (int at = 0; at < KARST_CHUNK_VOLUME; at++) {
        blocks += chunk->input.blocks[at] != KARST_AIR;
    }
    FOR_EACH_SIMD(simd) {
        karst_block_mesher *mesher = test_mesher(simd);
        karst_quad_mesh plain;
        const karst_block_triangles triangles = triangles_of(mesher, chunk, &plain);
        int64_t volume = 0;
        for (int side = 0; side < KARST_SIDE_COUNT; side++) {
            for (size_t i = plain.side_starts[side]; i < plain.side_starts[side + 1]; i++) {
                volume += check_quad(&triangles, &plain, i, side);
            }
        }
        assert_int_equal(volume, 6 * blocks);
        karst_block_mesher_destroy(mesher);
    }
    test_chunk_destroy(chunk);
}

TEST(triangles_face_outward_carry_their_quads_and_enclose_the_blocks) {
    assert_triangles_carry_their_quads(false);
    assert_triangles_carry_their_quads(true);
}

typedef struct turned_scene {
    twin_scene scene;
    int turns;
} turned_scene;

// Quarter turns about the chunk's upright axis. `last` is 63 for voxels and 64 for their corners.
static karst_int3 turn(karst_int3 at, int turns, int32_t last) {
    for (int i = 0; i < turns; i++) {
        at = (karst_int3){at.z, at.y, last - at.x};
    }
    return at;
}

static twin_cell turned_cell(const void *context, karst_int3 at) {
    const turned_scene *turned = context;
    return turned->scene.cell_at(turned->scene.context, turn(at, turned->turns, 63));
}

// A sum over the quads that are not flat in shading, of a hash of where their diagonals end and how
// those ends are shaded, turned back to the scene's own frame.
static uint64_t hash_of_diagonals(const karst_block_triangles *triangles, int turns,
                                  uint32_t *count) {
    uint64_t hash = 0;
    for (size_t quad = 0; quad < triangles->vertex_count / 4; quad++) {
        const karst_block_vertex *vertices = triangles->vertices + 4 * quad;
        uint32_t looks[4];
        uint32_t uses[4] = {0};
        for (size_t i = 0; i < 6; i++) {
            const uint32_t corner = triangles->indices[6 * quad + i] % 4;
            const karst_block_vertex *vertex = vertices + corner;
            looks[corner] = (vertex->occlusion * 16U + vertex->sun) << 12 |
                            KARST_GLOW(vertex->lamps[0], vertex->lamps[1], vertex->lamps[2]);
            uses[corner]++;
        }
        if ((looks[0] == looks[1] && looks[2] == looks[3]) ||
            (looks[0] == looks[2] && looks[1] == looks[3])) {
            continue;
        }
        for (int corner = 0; corner < 4; corner++) {
            const karst_int3 at = turn(position_of(vertices + corner), turns, 64);
            uint64_t state =
                (uint64_t)(at.x << 16 | at.y << 8 | at.z) << 32 | looks[corner] << 8 | uses[corner];
            hash += random_bits(&state);
        }
        ++*count;
    }
    return hash;
}

// Returns how many quads depend on their diagonal.
static uint32_t assert_turns_shade_alike(twin_scene scene, bool has_lamps) {
    uint64_t first_hash = 0;
    uint32_t count = 0;
    for (int turns = 0; turns < 4; turns++) {
        test_chunk *chunk =
            test_chunk_create((twin_scene){turned_cell, &(turned_scene){scene, turns}});
        chunk->light.lamps = has_lamps ? chunk->lamps : NULL;
        FOR_EACH_SIMD(simd) {
            karst_block_mesher *mesher = test_mesher(simd);
            karst_quad_mesh plain;
            const karst_block_triangles triangles = triangles_of(mesher, chunk, &plain);
            count = 0;
            const uint64_t hash = hash_of_diagonals(&triangles, turns, &count);
            first_hash = turns == 0 && simd == KARST_SIMD_BASELINE ? hash : first_hash;
            assert_int_equal(hash, first_hash);
            karst_block_mesher_destroy(mesher);
        }
        test_chunk_destroy(chunk);
    }
    return count;
}

static twin_cell block_on_plane_cell(const void *context, karst_int3 at) {
    (void)context;
    return ordinary_cell(at.y < 10 || (at.x == 20 && at.y == 10 && at.z == 33));
}

TEST(the_four_corner_shadows_of_a_block_on_a_plane_match) {
    assert_int_equal(assert_turns_shade_alike((twin_scene){block_on_plane_cell, NULL}, false), 4);
}

TEST(any_scene_shades_the_same_after_quarter_turns) {
    const noise rubble = {2, 300, 2, 0, {1, 1, 1}};
    assert_true(assert_turns_shade_alike((twin_scene){noise_cell, &rubble}, false) > 10000);
    assert_true(assert_turns_shade_alike((twin_scene){noise_cell, &rubble}, true) > 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triangles_face_outward_carry_their_quads_and_enclose_the_blocks),
        cmocka_unit_test(the_four_corner_shadows_of_a_block_on_a_plane_match),
        cmocka_unit_test(any_scene_shades_the_same_after_quarter_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
