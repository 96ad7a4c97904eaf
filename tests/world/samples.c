// Ground handed over as samples, for a mesher outside the world.
#include "world/host.h"

static karst_world_desc caves_world(karst_terrain_desc *caves) {
    *caves = karst_caves_defaults();
    caves->layer = KARST_LAYER_GROUND;
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_caves(caves);
    desc.view_distance = 40;
    desc.query_distance = 0;
    desc.threads = 0;
    return desc;
}

TEST(meshing_the_samples_gives_the_worlds_own_meshes) {
    karst_terrain_desc caves;
    karst_world_desc desc = caves_world(&caves);
    desc.iso = 140;
    host *own = host_create(&desc, (karst_vec3){0, 10, 0});
    host_settle(own);

    desc.outputs = KARST_OUTPUT_GROUND_SAMPLES;
    host *other = host_create(&desc, (karst_vec3){0, 10, 0});
    karst_smooth_mesher *mesher;
    assert_ok(karst_smooth_mesher_create(NULL, KARST_SIMD_BEST, &mesher, NULL));
    for (karst_event event; karst_world_wait(other->world, &event, NULL) == KARST_OK;) {
        assert_int_equal(event.smooth.index_count, 0);
        assert_ok(karst_mesh_ground(mesher, &event.ground, &event.smooth, NULL));
        if (event.smooth.index_count > 0) {
            host_take(other, &event);
        }
    }
    assert_true(own->mesh_count > 0);
    assert_int_equal(host_hash(other, (karst_int3){0}), host_hash(own, (karst_int3){0}));
    karst_smooth_mesher_destroy(mesher);
    host_destroy(other);
    host_destroy(own);
}

TEST(the_world_pauses_while_samples_pile_up_and_goes_on_when_they_are_taken) {
    karst_terrain_desc caves;
    karst_world_desc desc = caves_world(&caves);
    desc.outputs = KARST_OUTPUT_GROUND_SAMPLES;
    desc.view_distance = desc.detail_distance = 300;
    host *game = host_create(&desc, (karst_vec3){0, 10, 0});
    for (int frame = 0; frame < 100; frame++) {
        assert_ok(karst_world_update(game->world, NULL));
    }
    assert_in_range(karst_world_get_stats(game->world).meshes, 16, 48);
    while (karst_world_get_stats(game->world).pending > 0) {
        host_frame(game);
    }
    assert_true(game->mesh_count > 60);
    host_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshing_the_samples_gives_the_worlds_own_meshes),
        cmocka_unit_test(the_world_pauses_while_samples_pile_up_and_goes_on_when_they_are_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
