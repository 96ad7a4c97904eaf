// Negative and distant places.
#include "world/host.h"
#include "world/scene.h"

TEST(blocks_at_negative_coordinates_are_in_the_right_chunks) {
    const int32_t places[] = {-1, -64, -65};
    const int32_t origins[] = {-64, -64, -128};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const int32_t at = places[i];
        scene one = {.ground = -4096};
        scene_add(&one, (karst_box){{at, at, at}, {at + 1, at + 1, at + 1}}, KARST_BRICK);
        const karst_world_desc desc = scene_world(&one, true);
        host *game = host_create(&desc, (karst_vec3){at + 0.5, at + 0.5, at + 0.5});
        host_settle(game);
        assert_int_equal(host_block(game, at, at, at), KARST_BRICK);
        assert_int_equal(host_block(game, at + 1, at, at), KARST_AIR);
        assert_int_equal(host_block(game, at, at, at - 1), KARST_AIR);
        assert_int_equal(game->mesh_count, 1);
        assert_non_null(host_find(game, (karst_int3){origins[i], origins[i], origins[i]}));
        host_destroy(game);
    }
}

// A map of two chunks each way, with its lowest corner at `at` on every axis.
static uint64_t hash_of_scene_at(int32_t at) {
    scene hut = {.ground = at + 60};
    scene_add(&hut, (karst_box){{at + 50, at + 60, at + 50}, {at + 90, at + 70, at + 90}},
              KARST_BRICK);
    scene_add(&hut, (karst_box){{at + 50, at + 55, at + 52}, {at + 88, at + 68, at + 88}},
              KARST_AIR);
    karst_world_desc desc = scene_world(&hut, true);
    desc.map = (karst_box){{at, at, at}, {at + 128, at + 128, at + 128}};
    host *game = host_create(&desc, (karst_vec3){at + 64, at + 64, at + 64});
    host_settle(game);
    assert_int_equal(game->mesh_count, 8);
    assert_int_equal(host_sun(game, at + 54, at + 62, at + 70), 10);
    const uint64_t hash = host_hash(game, desc.map.min);
    host_destroy(game);
    return hash;
}

TEST(a_scene_is_the_same_at_the_origin_far_out_and_at_the_limits) {
    const uint64_t expected = hash_of_scene_at(0);
    assert_int_equal(hash_of_scene_at(5000000), expected);
    assert_int_equal(hash_of_scene_at(KARST_COORDINATE_LIMIT - 128), expected);
    assert_int_equal(hash_of_scene_at(-KARST_COORDINATE_LIMIT), expected);
}

// A wedge of ground whose overhang shades the floor, placed from the map's low corner.
static karst_result fill_wedge(void *context, const karst_fill *fill, karst_error *error) {
    (void)error;
    const int32_t corner = *(const int32_t *)context;
    const karst_int3 low = fill->region.origin;
    const karst_int3 size = fill->region.size;
    for (int32_t i = 0; i < size.x * size.y * size.z; i++) {
        const int32_t x = low.x - corner + i % size.x;
        const int32_t z = low.z - corner + i / size.x % size.z;
        const int32_t y = low.y - corner + i / size.x / size.z;
        fill->ground[i] = x + z < (y < 40 ? 60 : 100) ? 0 : KARST_GROUND_AIR;
    }
    return KARST_OK;
}

static uint64_t hash_of_ground_at(int32_t at) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator =
        (karst_generator){.fill = fill_wedge, .layers = KARST_LAYER_GROUND, .context = &at};
    desc.map = (karst_box){{at, at, at}, {at + 64, at + 64, at + 64}};
    host *game = host_create(&desc, (karst_vec3){at, at, at});
    host_settle(game);
    assert_int_equal(game->mesh_count, 8);
    const uint64_t hash = host_hash(game, desc.map.min);
    host_destroy(game);
    return hash;
}

TEST(ground_is_closed_and_lit_alike_at_the_origin_and_at_the_limits) {
    const uint64_t expected = hash_of_ground_at(0);
    assert_int_equal(hash_of_ground_at(KARST_COORDINATE_LIMIT - 64), expected);
    assert_int_equal(hash_of_ground_at(-KARST_COORDINATE_LIMIT), expected);
}

TEST(hills_stream_at_the_edge_of_the_world_and_nothing_does_beyond_it) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(NULL);
    desc.view_distance = desc.query_distance = 64;
    const int32_t far = KARST_COORDINATE_LIMIT;
    host *game = host_create(&desc, (karst_vec3){far, 0, -far});
    host_settle(game);
    assert_int_equal(host_block(game, far - 1, -60, -far), KARST_STONE);
    assert_int_equal(host_block(game, far, -60, -far), KARST_AIR);
    assert_true(game->mesh_count > 0);
    host_move(game, (karst_vec3){1e300, -1e300, 0});
    host_settle(game);
    assert_int_equal(game->mesh_count, 0);
    host_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_at_negative_coordinates_are_in_the_right_chunks),
        cmocka_unit_test(a_scene_is_the_same_at_the_origin_far_out_and_at_the_limits),
        cmocka_unit_test(ground_is_closed_and_lit_alike_at_the_origin_and_at_the_limits),
        cmocka_unit_test(hills_stream_at_the_edge_of_the_world_and_nothing_does_beyond_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
