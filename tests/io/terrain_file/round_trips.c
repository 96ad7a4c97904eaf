// Every kind of terrain comes back from its strings as it was.
#include "support/allocator.h"
#include "worlds.h"

static uint64_t hash_at(const karst_world_desc *world, karst_int3 around) {
    return hash_terrain(&world->generator, around, KARST_SIMD_BEST);
}

// Destroys the original before its copies are used.
static void assert_comes_back(test_world *world, karst_terrain_kind kind, karst_int3 offset) {
    test_save save = {0};
    const karst_world_desc before = world->desc;
    const uint64_t hash = hash_at(&before, offset);
    assert_ok(create_save(&save, &before));
    assert_ok(open_save(&save, KARST_SAVE_OPEN_OR_CREATE, &before));
    assert_int_equal(save.puts, 0);
    assert_memory_equal(save.info.blocks, before.blocks ? before.blocks : karst_default_blocks(),
                        sizeof(karst_block_table));
    destroy_world(world);
    assert_int_equal(hash_at(&save.world, offset), hash);
    assert_ok(reopen_save(&save));
    assert_int_equal(hash_at(&save.world, offset), hash);
    assert_int_equal(save.info.kind, kind);
    assert_memory_equal(&save.info.offset, &offset, sizeof offset);
    assert_memory_equal(&save.world.map, &before.map, sizeof before.map);
    assert_true(save.world.iso == before.iso);
    assert_int_equal(save.world.generator.sea.height, before.generator.sea.height);
    assert_int_equal(save.info.biomes != NULL, kind == KARST_TERRAIN_BIOMES);
    assert_int_equal(save.info.terrain != NULL, kind <= KARST_TERRAIN_BIOMES);

    test_save copy = {0}; // What a save gives can be saved again.
    assert_ok(create_save(&copy, &save.world));
    for (const test_string *each = save.strings; each < save.strings + save.count; each++) {
        const test_string *again = find_string(&copy, each->name);
        assert_int_equal(again->size, each->size);
        assert_memory_equal(again->bytes, each->bytes, each->size);
    }
    discard_save(&copy);
    discard_save(&save);
}

TEST(each_kind_gives_the_same_voxels_at_every_step_without_its_original) {
    FOR_EACH_BUILT_IN(kind, layer) {
        assert_comes_back(make_world(kind, layer), kind, (karst_int3){0});
    }
}

TEST(and_so_does_each_when_it_is_moved) {
    const karst_int3 offset = {5000001, -333, -7};
    FOR_EACH_BUILT_IN(kind, layer) {
        test_world *world = make_world(kind, layer);
        const uint64_t in_place = hash_at(&world->desc, (karst_int3){0});
        const karst_sea sea = world->desc.generator.sea;
        move_world(world, offset);
        assert_int_equal(hash_at(&world->desc, offset), in_place);
        assert_int_equal(world->desc.generator.sea.height, sea.block ? sea.height + offset.y : 0);
        assert_comes_back(world, kind, offset);
    }
}

// Compared whole with what is asked for, they must also have come back whole.
static void assert_is_split(karst_generator generator, const char *last_piece) {
    test_save save = {0};
    karst_world_desc world = karst_world_defaults();
    world.generator = generator;
    assert_ok(create_save(&save, &world));
    assert_ok(open_save(&save, KARST_SAVE_OPEN_OR_CREATE, &world));
    assert_int_equal(hash_at(&save.world, (karst_int3){140, 0, 140}),
                     hash_at(&world, (karst_int3){140, 0, 140}));
    find_string(&save, last_piece)->size--;
    assert_fails(reopen_save(&save), KARST_ERROR_FORMAT, save.error, last_piece);
    discard_save(&save);
}

TEST(large_ones_come_in_pieces) {
    karst_volume *volume =
        make_volume((karst_volume_desc){{171, 150, 170}, 90, .layer = KARST_LAYER_GROUND}, 0);
    assert_is_split(karst_generator_volume(volume), "volume/1");
    karst_volume_destroy(volume);

    karst_heightmap *heightmap = make_heightmap(karst_heightmap_defaults(), 1501, 1400, 0);
    assert_is_split(karst_generator_heightmap(heightmap), "heights/1");
    karst_heightmap_destroy(heightmap);

    karst_model_builder *builder;
    karst_model *model;
    assert_ok(karst_model_builder_create(NULL, &builder, NULL));
    for (int32_t i = 0; i < 8100; i++) {
        const karst_model_voxel voxel = {{i % 90 * 9, i % 7, i / 90 * 9}, (karst_block)(1 + i % 9)};
        assert_ok(karst_model_builder_add(builder, &voxel, 1, NULL));
    }
    assert_ok(karst_model_builder_finish(builder, karst_default_palette(), &model, NULL));
    assert_is_split(karst_generator_model(model, KARST_LAYER_BLOCKS), "model0/1");
    karst_model_builder_destroy(builder);
    karst_model_destroy(model);
}

TEST(models_may_be_empty_or_reach_the_limits_of_coordinates) {
    const int32_t far = KARST_COORDINATE_LIMIT;
    const karst_model_voxel ends[] = {{{-far, -far, -far}, 1}, {{far - 1, far - 1, far - 1}, 2}};
    for (size_t count = 0; count <= 2; count += 2) {
        karst_model_builder *builder;
        karst_model *model;
        assert_ok(karst_model_builder_create(NULL, &builder, NULL));
        assert_ok(karst_model_builder_add(builder, ends, count, NULL));
        assert_ok(karst_model_builder_finish(builder, karst_default_palette(), &model, NULL));
        karst_world_desc world = karst_world_defaults();
        world.generator = karst_generator_model(model, KARST_LAYER_BLOCKS);
        test_save save = {0};
        assert_ok(create_save(&save, &world));
        assert_int_equal(karst_model_get_info(save.info.model)->voxels, count);
        assert_int_equal(karst_model_get_block(save.info.model, ends[1].position), count);
        discard_save(&save);
        karst_model_builder_destroy(builder);
        karst_model_destroy(model);
    }
}

TEST(a_model_is_stored_once_however_many_structures_have_it) {
    test_world *world = make_world(KARST_TERRAIN_BIOMES, KARST_LAYER_BLOCKS);
    karst_structure_table *table = &world->land.structures;
    const uint32_t first = table->count - 2;
    karst_model *others[] = {make_model(0), make_model(1)};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        table->entries[table->count] = table->entries[first];
        table->entries[table->count++].model = others[i];
    }
    test_save save = {0};
    assert_ok(create_save(&save, &world->desc));
    const karst_structure *saved = save.info.biomes->structures.entries + first;
    assert_ptr_equal(saved[0].model, saved[1].model);
    assert_ptr_equal(saved[0].model, saved[2].model);
    assert_ptr_not_equal(saved[0].model, saved[3].model);
    assert_null(find_string(&save, "model2"));
    discard_save(&save);
    karst_model_destroy(others[0]);
    karst_model_destroy(others[1]);
    destroy_world(world);
}

TEST(what_is_known_of_the_original_file_is_kept) {
    test_save save = {0};
    FOR_EACH_BUILT_IN(kind, layer) {
        test_world *world = make_world(kind, layer);
        assert_ok(create_save(&save, &world->desc));
        const karst_palette *palette = karst_default_palette();
        if (kind == KARST_TERRAIN_HEIGHTMAP) {
            assert_memory_equal(karst_heightmap_get_info(save.info.heightmap),
                                karst_heightmap_get_info(world->heightmap),
                                sizeof(karst_heightmap_info));
        } else if (kind == KARST_TERRAIN_VOLUME) {
            assert_int_equal(karst_volume_get_info(save.info.volume)->voxels,
                             karst_volume_get_info(world->volume)->voxels);
        } else if (kind == KARST_TERRAIN_MODEL) {
            palette = &karst_model_get_info(world->model)->palette;
        }
        assert_memory_equal(&save.info.palette, palette, sizeof *palette);
        discard_save(&save);
        destroy_world(world);
    }
}

// Fails each allocation, or each put and get, in turn.
static void fail_in_turn(const test_world *world, bool creates, bool is_memory) {
    test_save save = NAMED_SAVE;
    allocation_log log = {0};
    if (!creates) {
        assert_ok(create_save(&save, &world->desc));
    }
    save.desc.allocator = logging_allocator(&log);
    size_t *failing = is_memory ? &log.failing_call : &save.failing_call;
    karst_result result;
    do {
        ++*failing;
        log.calls = 0;
        result = creates ? create_save(&save, &world->desc)
                         : open_save(&save, KARST_SAVE_OPEN_OR_CREATE, &world->desc);
        if (result < 0) {
            assert_fails(result, is_memory ? KARST_ERROR_MEMORY : KARST_ERROR_SYSTEM, save.error,
                         is_memory ? "out of memory" : "the disk has failed");
            assert_int_equal(log.bytes, 0);
        }
    } while (result < 0);
    assert_int_equal(*failing, (is_memory ? log.calls : save.calls) + 1);
    discard_save(&save);
    assert_int_equal(log.bytes, 0);
}

TEST(any_failure_of_memory_or_the_disk_is_returned_and_leaks_nothing) {
    for (karst_terrain_kind kind = 0; kind <= KARST_TERRAIN_VOLUME; kind++) {
        test_world *world = make_world(kind, KARST_LAYER_BLOCKS);
        world->desc.map = (karst_box){{0, 0, 0}, {4, 4, 4}};
        for (int way = 0; way < 4; way++) {
            fail_in_turn(world, way & 1, way & 2);
        }
        destroy_world(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_gives_the_same_voxels_at_every_step_without_its_original),
        cmocka_unit_test(and_so_does_each_when_it_is_moved),
        cmocka_unit_test(large_ones_come_in_pieces),
        cmocka_unit_test(models_may_be_empty_or_reach_the_limits_of_coordinates),
        cmocka_unit_test(a_model_is_stored_once_however_many_structures_have_it),
        cmocka_unit_test(what_is_known_of_the_original_file_is_kept),
        cmocka_unit_test(any_failure_of_memory_or_the_disk_is_returned_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
