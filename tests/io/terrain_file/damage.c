// Any bytes are safe to read, and what is wrong with them is named.
#include "worlds.h"

// A little map makes each opening cheap.
static test_world *small_world(karst_terrain_kind kind) {
    test_world *world = make_world(kind, KARST_LAYER_GROUND);
    karst_structure_table *structures = &world->land.structures;
    if (kind == KARST_TERRAIN_BIOMES) {
        structures->entries[1] = structures->entries[structures->count - 1];
        structures->count = world->land.biomes.count = 2;
    }
    world->desc.map = (karst_box){{0, 0, 0}, {1, 4, 1}};
    return world;
}

static karst_result open_damaged(test_save *save, const test_world *world) {
    return open_save(save, KARST_SAVE_OPEN, &world->desc);
}

// These are laid out alike for every kind.
static bool is_tried_elsewhere(karst_terrain_kind kind, const test_string *string) {
    return (kind != KARST_TERRAIN_HILLS &&
            (strcmp(string->name, "blocks") == 0 || strcmp(string->name, "palette") == 0)) ||
           (kind != KARST_TERRAIN_MODEL && strncmp(string->name, "model", 5) == 0);
}

static void cut_and_lengthen(test_save *save, const test_world *world, const test_string *string) {
    const size_t size = string->size;
    uint8_t *whole = memcpy(test_memory(size + 1), string->bytes, size);
    for (size_t length = 0; length <= size + 1; length += length + 1 == size ? 2 : 1) {
        set_string(save, string->name, whole, length);
        assert_fails(open_damaged(save, world), KARST_ERROR_FORMAT, save->error, string->name);
    }
    set_string(save, string->name, whole, size);
    free(whole);
}

static void for_each_string(void (*damage)(test_save *, const test_world *, const test_string *)) {
    for (karst_terrain_kind kind = 0; kind <= KARST_TERRAIN_VOLUME; kind++) {
        test_world *world = small_world(kind);
        test_save save = NAMED_SAVE;
        assert_ok(create_save(&save, &world->desc));
        for (size_t index = 0; index < save.count; index++) {
            if (!is_tried_elsewhere(kind, &save.strings[index])) {
                damage(&save, world, &save.strings[index]);
            }
        }
        assert_ok(open_damaged(&save, world));
        discard_save(&save);
        destroy_world(world);
    }
}

TEST(every_truncation_of_every_string_is_refused_by_name_and_so_is_a_byte_more) {
    for_each_string(cut_and_lengthen);
}

// A file's checksums catch these, so many are valid here. Those must give a working generator.
static void change_bytes(test_save *save, const test_world *world, const test_string *string) {
    static const uint8_t values[] = {0, 1, 0x7F, 0x80, 0xFF};
    // Others only repeat their first entry.
    const size_t end = strcmp(string->name, "settings") == 0 ? SIZE_MAX : 64;
    for (size_t at = 0; at < string->size && at < end; at++) {
        const uint8_t before = string->bytes[at];
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            string->bytes[at] = values[i];
            const karst_result result = open_damaged(save, world);
            if (result == KARST_OK) {
                assert_ok(karst_world_desc_check(&save->world, NULL));
            } else if (result != KARST_ERROR_GENERATOR && save->info.kind != KARST_TERRAIN_CUSTOM) {
                assert_int_equal(result, KARST_ERROR_FORMAT);
            }
        }
        string->bytes[at] = before;
    }
}

TEST(any_byte_may_be_wrong) {
    for_each_string(change_bytes);
}

TEST(what_is_past_a_limit_or_from_a_later_release_is_named) {
    static const struct {
        karst_terrain_kind kind;
        const char *string;
        uint32_t at, value;
        const char *words;
    } cases[] = {
        {KARST_TERRAIN_HILLS, "generator", 0, 8, "needs a newer Karst"},
        {KARST_TERRAIN_HILLS, "generator", 10, 2, "version 2 of the generator \"hills\""},
        {KARST_TERRAIN_HILLS, "generator", 14, 3, "its layers are not its generator's"},
        {KARST_TERRAIN_HILLS, "settings", 16, 99, "its terrain is damaged: octaves"},
        {KARST_TERRAIN_HILLS, "settings", 52, 99999, "99999 voxels tall"},
        {KARST_TERRAIN_HILLS, "blocks", 0, 257, "block types as 257, and the limit is 256"},
        {KARST_TERRAIN_HILLS, "probe", 4, 1U << 31, "its probe is too large or outside its map"},
        {KARST_TERRAIN_BIOMES, "settings", 24, 33, "biomes as 33, and the limit is 32"},
        {KARST_TERRAIN_MODEL, "model0", 0, UINT32_MAX, "bricks as 4294967295"},
        {KARST_TERRAIN_MODEL, "model0/0", 0, 1 << 27, "past the coordinate limit"},
        {KARST_TERRAIN_HEIGHTMAP, "settings", 0, 16385, "not 16385x23"},
        {KARST_TERRAIN_HEIGHTMAP, "settings", 16, 0x7F800000, "rises past the limit"},
        {KARST_TERRAIN_VOLUME, "settings", 0, 16385, "16385x11x17 is past the limit"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_world *world = small_world(cases[i].kind);
        test_save save = {0};
        assert_ok(create_save(&save, &world->desc));
        for (uint32_t byte = 0; byte < 4; byte++) {
            find_string(&save, cases[i].string)->bytes[cases[i].at + byte] =
                (uint8_t)(cases[i].value >> 8 * byte);
        }
        assert_fails(reopen_save(&save), KARST_ERROR_FORMAT, save.error, cases[i].words);
        discard_save(&save);
        destroy_world(world);
    }
}

static void *allocate_little(void *context, size_t size) {
    (void)context;
    assert_true(size < 1 << 20);
    return malloc(size);
}

static void release(void *context, void *memory, size_t size) {
    (void)context, (void)size;
    free(memory);
}

TEST(a_false_size_takes_no_memory) {
    for (karst_terrain_kind kind = KARST_TERRAIN_HEIGHTMAP; kind <= KARST_TERRAIN_VOLUME; kind++) {
        test_world *world = small_world(kind);
        test_save save = {.desc.allocator = {allocate_little, release, NULL}};
        assert_ok(create_save(&save, &world->desc));
        uint8_t *sides = find_string(&save, "settings")->bytes;
        sides[1] = sides[5] = 0x3C;
        assert_fails(reopen_save(&save), KARST_ERROR_FORMAT, save.error, "is missing");
        discard_save(&save);
        destroy_world(world);
    }
}

TEST(a_built_in_generator_that_gives_other_voxels_is_refused) {
    for (karst_terrain_kind kind = KARST_TERRAIN_HILLS; kind <= KARST_TERRAIN_BIOMES; kind++) {
        test_world *world = make_world(kind, KARST_LAYER_BLOCKS);
        test_save save = {0};
        assert_ok(create_save(&save, &world->desc));
        find_string(&save, "settings")->bytes[0]++; // The seed stands in for a change of code.
        assert_fails(reopen_save(&save), KARST_ERROR_GENERATOR, save.error, "gives other voxels");
        discard_save(&save);
        destroy_world(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_truncation_of_every_string_is_refused_by_name_and_so_is_a_byte_more),
        cmocka_unit_test(any_byte_may_be_wrong),
        cmocka_unit_test(what_is_past_a_limit_or_from_a_later_release_is_named),
        cmocka_unit_test(a_false_size_takes_no_memory),
        cmocka_unit_test(a_built_in_generator_that_gives_other_voxels_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
