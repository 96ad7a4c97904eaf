// A store whose records hold a block that the world's table lacks.
#include "world/memory_store.h"

static karst_world_desc desc_with(memory_store *store, const karst_block_table *blocks) {
    static karst_terrain_desc hills;
    hills = karst_hills_defaults();
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(&hills);
    desc.blocks = blocks;
    desc.store = store_of(store);
    desc.map = (karst_box){{0, 0, 0}, {1 << 16, 64, 64}}; // Long enough for coarse levels.
    desc.detail_distance = 32;
    desc.coarse_first = 0;
    desc.threads = 0;
    return desc;
}

// A chunk of `block` over stone. A digest names whichever it gained more of in its header too.
static memory_store *store_with(karst_block block, int32_t stone_top) {
    memory_store *store = memory_store_create();
    const karst_world_desc desc = desc_with(store, NULL);
    const karst_edit edits[] = {
        karst_edit_fill(karst_shape_voxels((karst_box){.max = {64, 64, 64}}), block),
        karst_edit_fill(karst_shape_voxels((karst_box){.max = {64, stone_top, 64}}), KARST_STONE)};
    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        assert_true(karst_world_edit(world, &edits[i], NULL, NULL) >= 0);
    }
    assert_ok(karst_world_close(world, NULL));
    return store;
}

static bool shows_damage(memory_store *store, const karst_block_table *blocks, double distance) {
    karst_world_desc desc = desc_with(store, blocks);
    desc.view_distance = distance + 64;
    store->voxel_reads = 0;
    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    assert_ok(karst_world_add_viewer(world, (karst_vec3){-distance, 32, 32}, NULL, NULL));
    settle_world(world);
    assert_true((store->voxel_reads > 0) == (distance == 0));
    const bool is_damaged = karst_world_poll_damage(world, &(karst_int3){0}, NULL);
    karst_world_destroy(world);
    return is_damaged;
}

TEST(an_unknown_block_is_damage_from_near_and_far) {
    karst_block_table fewer = *karst_default_blocks();
    fewer.count = KARST_BRICK;
    const int32_t stone_tops[] = {1, 56};
    const double distances[] = {0, 300, 600};
    for (size_t i = 0; i < COUNT_OF(stone_tops); i++) {
        memory_store *store = store_with(KARST_BRICK, stone_tops[i]);
        for (size_t j = 0; j < COUNT_OF(distances); j++) {
            assert_true(shows_damage(store, &fewer, distances[j]));
            assert_false(shows_damage(store, NULL, distances[j]));
        }
        memory_store_destroy(store);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unknown_block_is_damage_from_near_and_far),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
