#include "site.h"

#include "base/coordinates.h"
#include "support/allocator.h"

// Sums that tell sets of triangles apart, however flat faces are cut up.
typedef struct tally {
    double area;
    vec moment, facing;
    size_t count;
} tally;

static void add_triangle(tally *sum, const vec corners[3]) {
    const vec normal =
        vec_scale(vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[0])), 0.5);
    const vec centre = vec_scale(vec_add(vec_add(corners[0], corners[1]), corners[2]), 1.0 / 3);
    sum->area += vec_length(normal);
    sum->moment = vec_along(sum->moment, centre, vec_length(normal));
    sum->facing = vec_along(sum->facing, normal, vec_dot(centre, (vec){1, 2, 3}));
    sum->count++;
}

static void add_face(tally *sum, vec centre, vec normal) {
    const vec u = {normal.y / 2, normal.z / 2, normal.x / 2}, v = vec_cross(normal, u);
    const vec low = vec_sub(vec_sub(centre, u), v), high = vec_add(vec_add(centre, u), v);
    add_triangle(sum, (vec[]){low, vec_along(low, u, 2), high});
    add_triangle(sum, (vec[]){low, high, vec_along(low, v, 2)});
}

static tally open_faces(const site *place, karst_int3 origin) {
    tally sum = {0};
    const karst_box around = {{-1, -1, -1}, {2, 2, 2}};
    for (size_t i = 0; i < place->terrain.block_count; i++) {
        const karst_int3 voxel = place->terrain.blocks[i];
        FOR_EACH_IN_BOX (side, around) {
            karst_block next;
            assert_ok(karst_world_get_block(place->world, int3_add(int3_add(origin, voxel), side),
                                            &next, NULL));
            if (vec_length(vec_of(side)) == 1 && (next == KARST_AIR || next == SITE_MIST)) {
                const vec centre = vec_add(vec_of(voxel), vec_splat(0.5));
                add_face(&sum, vec_along(centre, vec_of(side), 0.5), vec_of(side));
            }
        }
    }
    return sum;
}

// Tiles the whole map with regions of one size.
static tally tiled(const site *place, karst_int3 origin, int32_t size, karst_filter filter) {
    karst_collider_mesher *mesher;
    assert_ok(karst_collider_mesher_create(NULL, KARST_SIMD_BEST, &mesher, NULL));
    tally sum = {0};
    const int32_t count = 2 * SITE_RADIUS / size + 1, low = -SITE_RADIUS - 1;
    const karst_box tiles = {{0, 0, 0}, {count, count, count}};
    FOR_EACH_IN_BOX (tile, tiles) {
        const karst_int3 corner = {low + tile.x * size, low + tile.y * size, low + tile.z * size};
        const karst_box region = {corner, int3_add(corner, (karst_int3){size, size, size})};
        karst_collider mesh;
        assert_ok(karst_mesh_collider(mesher, place->world, box_moved(region, origin), filter,
                                      &mesh, NULL));
        for (uint32_t first = 0; first < mesh.index_count; first += 3) {
            vec corners[3];
            for (uint32_t i = 0; i < 3; i++) {
                assert_true(mesh.indices[first + i] < mesh.vertex_count);
                const float *at = &mesh.positions[3 * mesh.indices[first + i]];
                assert_true(vec_is_within((vec){at[0], at[1], at[2]}, size + 0.5));
                corners[i] =
                    vec_add((vec){at[0], at[1], at[2]}, vec_of(int3_sub(mesh.origin, origin)));
            }
            add_triangle(&sum, corners);
        }
    }
    karst_collider_mesher_destroy(mesher);
    return sum;
}

static void assert_same_surface(tally got_sum, tally expected) {
    assert_near(got_sum.area, expected.area, 1e-6);
    assert_near(vec_length(vec_sub(got_sum.moment, expected.moment)), 0, 1e-6);
    assert_near(vec_length(vec_sub(got_sum.facing, expected.facing)), 0, 1e-6);
}

TEST(regions_that_tile_a_world_give_each_surface_once) {
    const site_plan plan = rough_sites[MIXED_SITE];
    site place = site_create(plan);
    tally drawn = {0};
    for (size_t i = 0; i < place.terrain.triangle_count; i++) {
        add_triangle(&drawn, place.terrain.triangles[i].corners);
    }
    const tally faces = open_faces(&place, plan.origin);
    assert_true(drawn.count > 1000 && faces.count > 1000);
    for (int32_t size = 7; size < 40; size += 13) {
        const tally ground = tiled(&place, plan.origin, size, KARST_FILTER_NO_BLOCKS);
        assert_int_equal(ground.count, drawn.count);
        assert_same_surface(ground, drawn);
        assert_same_surface(tiled(&place, plan.origin, size, KARST_FILTER_NO_GROUND), faces);
        assert_near(tiled(&place, plan.origin, size, 0).area, drawn.area + faces.area, 1e-6);
    }
    assert_true(tiled(&place, plan.origin, 40, KARST_FILTER_ANY_BLOCK).area >
                drawn.area + faces.area + 100);
    site_destroy(&place);
}

static karst_block chequered_floor(karst_int3 voxel) {
    return voxel.y >= 0 ? KARST_AIR : (voxel.x ^ voxel.z) & 1 ? KARST_STONE : KARST_BRICK;
}

TEST(faces_merge_across_types) {
    site place = site_create((site_plan){.block = chequered_floor});
    karst_collider_mesher *mesher;
    assert_ok(karst_collider_mesher_create(NULL, KARST_SIMD_BEST, &mesher, NULL));
    karst_collider mesh;
    assert_ok(karst_mesh_collider(mesher, place.world, (karst_box){{0, -5, 0}, {9, 5, 9}}, 0, &mesh,
                                  NULL));
    assert_true(mesh.vertex_count == 4 && mesh.index_count == 6);

    assert_ok(karst_world_move_viewer(place.world, place.viewer, vec_splat(9000), NULL));
    settle_world(place.world);
    assert_int_equal(karst_mesh_collider(mesher, place.world, (karst_box){{0, -5, 0}, {9, 5, 9}}, 0,
                                         &mesh, NULL),
                     KARST_NOT_READY);
    assert_int_equal(mesh.index_count, 0);
    karst_collider_mesher_destroy(mesher);
    site_destroy(&place);
}

TEST(running_out_of_memory_fails_cleanly) {
    const site_plan plan = rough_sites[MIXED_SITE];
    site place = site_create(plan);
    const karst_box region = box_grown(box_of_voxel(plan.origin), 5);
    karst_result result = KARST_ERROR_MEMORY;
    for (size_t failing = 1; result != KARST_OK; failing++) {
        allocation_log log = {.failing_call = failing};
        const karst_allocator allocator = logging_allocator(&log);
        karst_collider_mesher *mesher;
        karst_collider mesh;
        result = karst_collider_mesher_create(&allocator, KARST_SIMD_BEST, &mesher, NULL);
        if (result == KARST_OK) {
            result = karst_mesh_collider(mesher, place.world, region, 0, &mesh, NULL);
            assert_ok(karst_mesh_collider(mesher, place.world, region, 0, &mesh, NULL));
        }
        assert_int_equal(result, log.calls >= failing ? KARST_ERROR_MEMORY : KARST_OK);
        karst_collider_mesher_destroy(mesher);
        assert_int_equal(log.bytes, 0);
    }
    site_destroy(&place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(regions_that_tile_a_world_give_each_surface_once),
        cmocka_unit_test(faces_merge_across_types),
        cmocka_unit_test(running_out_of_memory_fails_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
