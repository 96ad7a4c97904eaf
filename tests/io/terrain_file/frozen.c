// Saved worlds depend on these bytes and voxels. If this fails, mend the code and not the hash.
#include "terrain/regions.h"
#include "worlds.h"

// The probe's sites are free to change, and so are the looks of the default blocks and palette.
static uint64_t hash_strings(const karst_world_desc *world, uint64_t hash) {
    test_save save = NAMED_SAVE;
    assert_ok(create_save(&save, world));
    for (const test_string *each = save.strings; each < save.strings + save.count; each++) {
        const bool is_look = !strcmp(each->name, "blocks") || !strcmp(each->name, "palette");
        if (is_look ? world->blocks != NULL : strcmp(each->name, "probe") != 0) {
            hash +=
                hash_bytes(hash_bytes(1, each->name, strlen(each->name)), each->bytes, each->size);
        }
    }
    discard_save(&save);
    return hash;
}

TEST(each_kind_is_written_as_in_version_1) {
    static const uint64_t hashes[] = {0x6E241732456FF9ADU, 0x67A42F1231F4B37AU, 0x7284844FA7F483A2U,
                                      0xADA988571BCB9BB2U, 0x9561E2FA1BD0EF33U, 0x84C6F28978AB2F36U,
                                      0x1E20C91076945670U, 0x96343D5999F14AD9U};
    for (karst_terrain_kind kind = 0; kind <= KARST_TERRAIN_VOLUME; kind++) {
        test_world *blocks = make_world(kind, KARST_LAYER_BLOCKS);
        test_world *ground = make_world(kind, KARST_LAYER_GROUND);
        move_world(ground, (karst_int3){-1, 20, 300});
        assert_int_equal(hash_strings(&ground->desc, hash_strings(&blocks->desc, 0)), hashes[kind]);
        destroy_world(blocks);
        destroy_world(ground);
    }
}

// Whoever asks for the defaults must still get into the files that they made.
TEST(the_defaults_are_those_of_version_1) {
    const karst_generator generators[] = {karst_generator_hills(NULL), karst_generator_ridged(NULL),
                                          karst_generator_caves(NULL),
                                          karst_generator_biomes(NULL)};
    karst_world_desc world = karst_world_defaults();
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(generators); i++) {
        world.generator = generators[i];
        hash = hash_strings(&world, hash);
    }
    for (int block = KARST_AIR; block <= KARST_WATER; block++) {
        const karst_block_type *type = &karst_default_blocks()->types[block];
        hash = hash_bytes(hash + type->flags, type->name, strlen(type->name));
    }
    assert_int_equal(hash, 0x9A8AEFBE5104BAFCU);
}

#define SET_LITERAL(save, name, text) set_string((save), (name), (text), sizeof(text) - 1)

// Put together from docs/save-terrain.md, and never by the writer.
TEST(strings_of_version_1_are_read) {
    test_save save = {0};
    // clang-format off
    SET_LITERAL(&save, "generator", "\7\0\0\0" "\6volume" "\1\0\0\0" "\2\0\0\0");
    SET_LITERAL(&save, "settings",
                "\2\0\0\0" "\1\0\0\0" "\1\0\0\0" "\0\0\xB5\x42"  // 2x1x1, solid above 90.5
                "\xFF\xFF\xFF\xFF" "\0\1\0\0" "\0\0\0\0"         // Moved by (-1, 256, 0)
                "\xFF\xFF\xFF\xFF" "\0\1\0\0" "\0\0\0\0"         // The map
                "\2\0\0\0" "\1\1\0\0" "\1\0\0\0"
                "\0\x80\x24\x43");                               // An iso level of 164.5
    SET_LITERAL(&save, "volume/0", "\xC8\x0A");
    SET_LITERAL(&save, "blocks",
                "\1\0\0\0" "\3air" "\0\0\0\0"
                "\1\2\3\4\5\6" "\0\0\0\0\0\0" "\0\0\0\0\0\0" "\0\0\0\0\0\0" "\0\0\0\0\0\0"
                "\0\0\0\7\0\0" "\0\0");
    SET_LITERAL(&save, "probe",
                "\1\0\0\0" "\xFF\xFF\xFF\xFF" "\0\1\0\0" "\0\0\0\0" "\2\0\0\0" "\1\1\0\0" "\1\0\0\0"
                "\xB7\x6A\x50\x83\xD0\x11\x07\xE6");
    // clang-format on
    set_string(&save, "palette", (const uint8_t[1024]){[4] = 9, 8, 7, 6}, 1024);
    assert_ok(reopen_save(&save));
    assert_true(save.world.iso == 164.5F);
    assert_int_equal(save.world.map.max.y, 257);
    assert_int_equal(karst_volume_get_info(save.info.volume)->voxels, 1);
    assert_int_equal(save.world.blocks->types[0].colours[KARST_SIDE_NEG_X].b, 3);
    assert_int_equal(save.world.blocks->types[0].textures[KARST_SIDE_NEG_X], 0x605);
    assert_int_equal(save.world.blocks->types[0].colours[KARST_SIDE_POS_Z].a, 7);
    assert_int_equal(save.info.palette.colours[1].g, 8);
    discard_save(&save);
}

TEST(each_kind_gives_the_voxels_of_its_version_1_at_every_step) {
    static const uint64_t hashes[][2] = {
        {0x7726EFF62F0F07CCU, 0x3A19EDC55943068DU}, {0x7BF49A342A73D2B9U, 0xE5EAC674A4F04062U},
        {0x6953CF9F21EFBF45U, 0x02CE578FC8B6D77EU}, {0xCAAD714D105B521EU, 0xEC89EB42DAA9D206U},
        {0xC17D45FD14DA0A7AU, 0xD87B5983599D332EU}, {0xE874818333A7FC11U, 0xC3B5689DD8872BCFU},
        {0xC9E7F6D9A237FF8FU, 0xBD034C6373BD50E7U}};
    FOR_EACH_BUILT_IN(kind, layer) {
        test_world *world = make_world(kind, layer);
        FOR_EACH_SIMD(simd) {
            assert_int_equal(hash_terrain(&world->desc.generator, (karst_int3){0}, simd),
                             hashes[kind - KARST_TERRAIN_HILLS][layer - KARST_LAYER_BLOCKS]);
        }
        destroy_world(world);
    }
}

// The default table is too sparse for the hashes of biomes to be sure of meeting every kind.
TEST(each_kind_of_structure_has_the_shapes_of_version_1) {
    test_world *world = make_world(KARST_TERRAIN_BIOMES, KARST_LAYER_BLOCKS);
    const karst_generator *generator = &world->desc.generator;
    karst_structure_table *table = &world->land.structures;
    const karst_structure model = table->entries[table->count - 2];
    const karst_int3 places[] = {{0, 20, 0}, {-60, 20, 0}, {0, 20, -60}};
    uint64_t sum = 0, bare = 0;
    for (karst_structure_kind kind = 0; kind <= KARST_STRUCTURE_MODEL; kind++) {
        karst_structure *entry = &table->entries[0];
        table->count = kind ? 1 : 0;
        *entry = kind == KARST_STRUCTURE_MODEL ? model : karst_structure_defaults(kind);
        entry->spacing = 20;
        entry->density = 1;
        entry->max_slope = 9;
        uint64_t hash = 0;
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            hash += hash_terrain(generator, places[i], KARST_SIMD_BEST);
        }
        assert_int_not_equal(hash, bare);
        bare = kind ? bare : hash;
        sum += hash;
    }
    assert_int_equal(sum, 0x97C65AD5DE0F904BU);
    destroy_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_is_written_as_in_version_1),
        cmocka_unit_test(the_defaults_are_those_of_version_1),
        cmocka_unit_test(strings_of_version_1_are_read),
        cmocka_unit_test(each_kind_gives_the_voxels_of_its_version_1_at_every_step),
        cmocka_unit_test(each_kind_of_structure_has_the_shapes_of_version_1),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
