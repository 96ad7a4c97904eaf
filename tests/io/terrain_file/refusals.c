// What a file accepts of the terrain that is asked for, and what it says of the rest.
#include "worlds.h"

typedef struct pair {
    test_world *world;
    test_save save;
} pair;

static pair saved_pair(karst_terrain_kind kind, uint32_t layer) {
    pair both = {make_world(kind, layer), NAMED_SAVE};
    assert_ok(create_save(&both.save, &both.world->desc));
    return both;
}

static void discard_pair(pair *both) {
    discard_save(&both->save);
    destroy_world(both->world);
}

static karst_result ask(pair *both) {
    return open_save(&both->save, KARST_SAVE_OPEN_OR_CREATE, &both->world->desc);
}

static void assert_contradicts(pair *both, const char *words) {
    assert_fails(ask(both), KARST_ERROR_ARGUMENT, both->save.error, words);
}

// Changes a field of the world for one try.
#define assert_change_contradicts(both, field, value, words)                                       \
    do {                                                                                           \
        const test_world before = *(both).world;                                                   \
        (both).world->field = (value);                                                             \
        assert_contradicts(&(both), (words));                                                      \
        *(both).world = before;                                                                    \
    } while (0)

TEST(the_first_setting_that_differs_is_named_with_both_values) {
    pair both = saved_pair(KARST_TERRAIN_HILLS, KARST_LAYER_BLOCKS);
    karst_terrain_desc *terrain = &both.world->land.terrain;
    assert_change_contradicts(both, land.terrain.seed, UINT32_MAX,
                              "the seed is 77 in the file, but 4294967295 was asked for");
    assert_change_contradicts(both, land.terrain.frequency, 0.021000002F,
                              "frequency is 0.021 in the file, but 0.021000002 was");
    assert_change_contradicts(both, desc.map.min.y, -64, "map.min.y is -2048 in the file, but -64");
    assert_change_contradicts(both, desc.iso, 128, "iso level is 127.5 in the file, but 128 was");
    assert_change_contradicts(both, desc.generator, karst_generator_caves(terrain),
                              "the generator is hills in the file, but caves was asked for");
    assert_change_contradicts(both, desc.generator.fills_tops, 0, "but a custom one was asked for");
    both.world->moved = (karst_moved_desc){both.world->desc.generator, {0, 0, 9}};
    assert_change_contradicts(both, desc.generator, karst_generator_moved(&both.world->moved),
                              "offset.z is 0 in the file, but 9 was");
    terrain->octaves = 5;
    assert_change_contradicts(both, land.terrain.amplitude, 18, "amplitude is 17 in the file");
    terrain->layer = KARST_LAYER_GROUND;
    assert_change_contradicts(both, desc.generator, karst_generator_hills(terrain),
                              "the terrain is blocks in the file, but smooth ground was asked for");
    discard_pair(&both);
}

TEST(settings_that_act_alike_do_not_differ) {
    pair both = saved_pair(KARST_TERRAIN_BIOMES, KARST_LAYER_BLOCKS);
    test_world *world = both.world;
    world->desc.iso = 127;
    world->desc.blocks = karst_default_blocks();
    world->desc.view_distance = 9000;
    world->land.terrain.layer = 0;
    strcpy(world->land.biomes.biomes[2].name, "plage");
    strcpy(world->land.structures.entries[0].name, "a name that is longer");
    world->land.biomes.biomes[KARST_BIOME_LIMIT - 1].hills = 1;
    world->moved.original = karst_generator_biomes(&world->land);
    world->desc.generator = karst_generator_moved(&world->moved);
    assert_ok(ask(&both));
    assert_int_equal(both.save.puts, 0);
    discard_pair(&both);
}

TEST(an_entry_of_a_table_is_named) {
    pair both = saved_pair(KARST_TERRAIN_BIOMES, KARST_LAYER_BLOCKS);
    const uint32_t last = both.world->land.structures.count - 1;
    assert_change_contradicts(both, land.biomes.biomes[KARST_BIOME_BEACH].cover.block, KARST_SNOW,
                              "cover.block of biome 2 (beach) is 4 in the file, but 5 was");
    assert_change_contradicts(both, land.biomes.count, 11, "number of biomes is 12 in the file");
    assert_change_contradicts(both, land.structures.count, last, "number of structures");
    assert_change_contradicts(both, land.structures.entries[last].block_map[255], KARST_AIR,
                              "the block_map[255] of structure");
    karst_model *other = make_model(1), *same = make_model(0);
    assert_change_contradicts(both, land.structures.entries[last].model, other, "has other voxels");
    both.world->land.structures.entries[last].model = same;
    assert_ok(ask(&both));
    karst_model_destroy(other);
    karst_model_destroy(same);
    discard_pair(&both);
}

TEST(another_model_heightmap_or_volume_is_refused) {
    pair both = saved_pair(KARST_TERRAIN_MODEL, KARST_LAYER_BLOCKS);
    karst_model *model = make_model(1);
    assert_change_contradicts(both, desc.generator,
                              karst_generator_model(model, KARST_LAYER_BLOCKS), "other voxels");
    karst_model_destroy(model);
    discard_pair(&both);

    both = saved_pair(KARST_TERRAIN_HEIGHTMAP, KARST_LAYER_BLOCKS);
    for (uint32_t dent = 0; dent <= 1; dent++) {
        const karst_heightmap_desc desc = {dent ? 0.04F : 0.5F, .layer = KARST_LAYER_BLOCKS};
        karst_heightmap *map = make_heightmap(desc, 37, 23, dent);
        assert_change_contradicts(both, desc.generator, karst_generator_heightmap(map),
                                  dent ? "pixel (5, 7) is 10.08 in the file, but 10.12 was"
                                       : "scale is 0.04 in the file, but 0.5 was");
        karst_heightmap_destroy(map);
    }
    discard_pair(&both);

    both = saved_pair(KARST_TERRAIN_VOLUME, KARST_LAYER_GROUND);
    for (uint32_t dent = 0; dent <= 1; dent++) {
        const karst_volume_desc desc = {{19, 11, dent ? 17 : 18}, 90, .layer = KARST_LAYER_GROUND};
        karst_volume *volume = make_volume(desc, dent);
        assert_change_contradicts(both, desc.generator, karst_generator_volume(volume),
                                  dent ? "value at (17, 10, 16) is 0 in the file, but 1 was"
                                       : "size.z is 17 in the file, but 18 was");
        karst_volume_destroy(volume);
    }
    discard_pair(&both);
}

static karst_block_table updated_blocks(void) {
    karst_block_table blocks = *karst_default_blocks();
    const karst_block_type ruby = karst_solid_block("ruby", (karst_rgba){200, 0, 40, 255});
    karst_block added;
    assert_ok(karst_block_table_add(&blocks, &ruby, &added, NULL));
    blocks.types[KARST_DIRT].colours[KARST_SIDE_POS_Z].g++;
    blocks.types[KARST_SAND].textures[KARST_SIDE_NEG_X] = 999;
    blocks.types[KARST_LAMP].glow = KARST_GLOW(1, 2, 3);
    return blocks;
}

TEST(an_update_may_add_blocks_and_change_looks_and_is_saved_unless_only_reading) {
    const karst_block_table blocks = updated_blocks();
    const karst_palette palette = {{{1, 2, 3, 4}}};
    const karst_save_access ways[] = {KARST_SAVE_OPEN_OR_CREATE, KARST_SAVE_OPEN, KARST_SAVE_READ};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        pair both = saved_pair(KARST_TERRAIN_HILLS, KARST_LAYER_BLOCKS);
        *(i ? &both.save.desc.blocks : &both.world->desc.blocks) = &blocks;
        both.save.desc.palette = &palette;
        for (int again = 0; again <= 1; again++) {
            assert_ok(open_save(&both.save, ways[i], &both.world->desc));
            assert_int_equal(both.save.puts, again || ways[i] == KARST_SAVE_READ ? 0 : 2);
            assert_memory_equal(both.save.world.blocks, &blocks, sizeof blocks);
            assert_memory_equal(&both.save.info.palette, &palette, sizeof palette);
        }
        both.save.desc = (karst_save_desc){0};
        assert_ok(reopen_save(&both.save));
        const bool is_saved = ways[i] != KARST_SAVE_READ;
        assert_memory_equal(both.save.world.blocks, is_saved ? &blocks : karst_default_blocks(),
                            sizeof blocks);
        assert_memory_equal(&both.save.info.palette, is_saved ? &palette : karst_default_palette(),
                            sizeof palette);
        discard_pair(&both);
    }
}

TEST(a_saved_block_cannot_go_or_become_another) {
    pair both = saved_pair(KARST_TERRAIN_HILLS, KARST_LAYER_BLOCKS);
    karst_block_table blocks = updated_blocks();
    both.save.desc.blocks = &blocks;
    both.save.desc.palette = &(karst_palette){0};
    blocks.types[KARST_BRICK].flags = KARST_BLOCK_COLLIDES;
    assert_contradicts(&both, "flags of block 6 (brick) is 15 in the file, but 8 was asked for");
    blocks.types[KARST_BRICK] = blocks.types[KARST_PLANKS];
    assert_contradicts(&both, "is \"brick\" in the file, but \"planks\" was asked for");
    blocks.count = KARST_BRICK;
    assert_fails(reopen_save(&both.save), KARST_ERROR_ARGUMENT, both.save.error,
                 "block 6 (brick) is missing");
    blocks.count = KARST_BLOCK_TYPE_LIMIT + 1;
    assert_fails(reopen_save(&both.save), KARST_ERROR_ARGUMENT, both.save.error, "1 to 256 types");
    discard_pair(&both);
}

static void assert_is_custom(karst_generator generator) {
    karst_world_desc world = karst_world_defaults();
    world.generator = generator;
    test_save save = {0};
    assert_fails(create_save(&save, &world), KARST_ERROR_ARGUMENT, save.error,
                 "set generator_name");
    assert_int_equal(save.puts, 0);
    save.desc.generator_name = "mine";
    assert_ok(create_save(&save, &world));
    assert_int_equal(save.info.kind, KARST_TERRAIN_CUSTOM);
    assert_ptr_equal(save.world.generator.context, generator.context);
    discard_save(&save);
}

TEST(a_generator_that_is_altered_wrapped_or_hooked_is_custom_and_needs_a_name) {
    const karst_biomes_desc stages = karst_biomes_defaults();
    for (karst_terrain_kind kind = KARST_TERRAIN_HILLS; kind <= KARST_TERRAIN_VOLUME; kind++) {
        test_world *world = make_world(kind, KARST_LAYER_BLOCKS);
        karst_generator altered = world->desc.generator;
        altered.sea = (karst_sea){-77, KARST_WATER};
        assert_is_custom(altered);
        karst_moved_desc once = {world->desc.generator, {1, 0, 0}};
        assert_is_custom(
            karst_generator_moved(&(karst_moved_desc){karst_generator_moved(&once), {1, 0, 0}}));
        if (kind == KARST_TERRAIN_HEIGHTMAP) {
            world->land.terrain = *(const karst_terrain_desc *)altered.context;
            world->desc.generator = karst_generator_hills(&world->land.terrain);
        }
        if (kind <= KARST_TERRAIN_BIOMES || kind == KARST_TERRAIN_HEIGHTMAP) {
            world->land.terrain.carving = karst_biomes_caves(&stages);
            assert_is_custom(world->desc.generator);
        }
        destroy_world(world);
    }
}

TEST(a_custom_generator_must_come_again_with_its_name_version_and_voxels) {
    const karst_save_access ways[] = {KARST_SAVE_OPEN_OR_CREATE, KARST_SAVE_OPEN, KARST_SAVE_READ};
    const karst_world_desc defaults = karst_world_defaults();
    for (uint32_t i = 0; i < COUNT_OF(ways); i++) {
        pair both = saved_pair(KARST_TERRAIN_CUSTOM, i + 1);
        test_save *save = &both.save;
        const karst_world_desc *world = &both.world->desc;
        assert_ok(open_save(save, ways[i], world));
        assert_fails(open_save(save, ways[i], &defaults), KARST_ERROR_GENERATOR, save->error,
                     "version 3 of the custom generator \"steps\", which is not supplied");
        both.world->seed = 1; // It raises a surface that is far from height 0.
        assert_fails(open_save(save, ways[i], world), KARST_ERROR_GENERATOR, save->error,
                     "its code or its settings have changed");
        save->desc.generator_version = 4;
        assert_fails(open_save(save, ways[i], world), KARST_ERROR_GENERATOR, save->error,
                     "not by version 4 of \"steps\"");
        save->desc = (karst_save_desc){.generator_name = "Steps", .generator_version = 3};
        assert_fails(open_save(save, ways[i], world), KARST_ERROR_GENERATOR, save->error,
                     "not by version 3 of \"Steps\"");
        save->desc.generator_name = NULL;
        assert_fails(open_save(save, ways[i], world), KARST_ERROR_GENERATOR, save->error,
                     "set generator_name");
        assert_ok(open_save(save, KARST_SAVE_READ, NULL));
        assert_string_equal(save->info.generator_name, "steps");
        assert_int_equal(save->info.generator_version, 3);
        assert_int_equal(save->info.layers, i + 1);
        discard_pair(&both);
    }
}

static karst_result fill_fickle(void *calls, const karst_fill *fill, karst_error *error) {
    (void)error;
    fill->blocks[0] = ++*(karst_block *)calls;
    return KARST_OK;
}

static karst_result fill_never(void *context, const karst_fill *fill, karst_error *error) {
    (void)context, (void)fill, (void)error;
    return KARST_NOT_READY;
}

TEST(terrain_that_could_not_come_back_is_refused_before_anything_is_put) {
    test_save save = NAMED_SAVE;
    karst_world_desc world = karst_world_defaults();
    world.generator = (karst_generator){fill_fickle, .context = &(karst_block){0}};
    assert_fails(create_save(&save, &world), KARST_ERROR_GENERATOR, save.error,
                 "must depend on their coordinates alone");
    world.generator.fill = fill_never;
    assert_fails(create_save(&save, &world), KARST_ERROR_GENERATOR, save.error, "returned 1");
    save.desc.generator_name = "a name of sixty-four bytes, which is one more than there is room";
    assert_fails(create_save(&save, &world), KARST_ERROR_LIMIT, save.error, "longer than 63");
    const struct {
        karst_generator generator;
        const char *words;
    } cases[] = {{karst_generator_hills(&(karst_terrain_desc){.amplitude = -1}), "amplitude"},
                 {karst_generator_moved(NULL), "no generator to move"},
                 {karst_generator_model(NULL, KARST_LAYER_BLOCKS), "model"},
                 {karst_generator_model(NULL, KARST_LAYER_GROUND), "model"},
                 {karst_generator_heightmap(NULL), "heightmap is NULL"},
                 {karst_generator_volume(NULL), "volume"},
                 {{0}, "no fill function"}};
    save.desc.generator_name = NULL;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        world.generator = cases[i].generator;
        assert_fails(create_save(&save, &world), KARST_ERROR_ARGUMENT, save.error, cases[i].words);
    }
    assert_int_equal(save.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_setting_that_differs_is_named_with_both_values),
        cmocka_unit_test(settings_that_act_alike_do_not_differ),
        cmocka_unit_test(an_entry_of_a_table_is_named),
        cmocka_unit_test(another_model_heightmap_or_volume_is_refused),
        cmocka_unit_test(
            an_update_may_add_blocks_and_change_looks_and_is_saved_unless_only_reading),
        cmocka_unit_test(a_saved_block_cannot_go_or_become_another),
        cmocka_unit_test(a_generator_that_is_altered_wrapped_or_hooked_is_custom_and_needs_a_name),
        cmocka_unit_test(a_custom_generator_must_come_again_with_its_name_version_and_voxels),
        cmocka_unit_test(terrain_that_could_not_come_back_is_refused_before_anything_is_put),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
