// The same world, saved in each version, which every later release must open. Never make one again:
// to add one for a new version, run this program with its path.
#include "io/save/support.h"
#include "world/far_host.h"
#include "world/host.h"

static const karst_vec3 middle = {32, 32, 32};
static const karst_box surroundings = {{-64, -16, -64}, {96, 96, 96}};
static const karst_int3 lamp = {-1, 70, 20}, hollow = {32, 14, 32}, boulder = {40, 52, 40};
static const char greeting[] = "Hello from version 1";

static void edit(karst_world *world, karst_edit change) {
    assert_true(karst_world_edit(world, &change, NULL, NULL) >= 0);
}

// Smooth biomes with pillars of brick all over them.
static void make_fixture(const char *path) {
    static const karst_block voxels[] = {1, 1, 1, 1, 1, 1};
    karst_model *model;
    assert_ok(karst_model_from_array(voxels, (karst_box){.max = {1, 6, 1}},
                                     &(karst_palette){{[1] = {150, 70, 50, 255}}}, NULL, &model,
                                     NULL));
    karst_structure pillar;
    assert_ok(karst_structure_from_model(model, NULL, &pillar, NULL));
    pillar.block_map[1] = KARST_BRICK;
    pillar.biomes = KARST_ANY_BIOME;
    pillar.spacing = 32;
    pillar.density = 1;
    karst_biomes_desc biomes = karst_biomes_defaults();
    biomes.terrain.seed = 28;
    biomes.terrain.layer = KARST_LAYER_GROUND;
    assert_ok(karst_structure_table_add(&biomes.structures, &pillar, NULL));

    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_biomes(&biomes);
    karst_save *save;
    karst_world *world;
    assert_ok(
        karst_save_open(path, &(karst_save_desc){.access = KARST_SAVE_CREATE}, &desc, &save, NULL));
    assert_ok(karst_world_create(&desc, &world, NULL));
    edit(world, karst_edit_dig(karst_shape_sphere((karst_vec3){hollow.x, hollow.y, hollow.z}, 3)));
    edit(world, karst_edit_add(karst_shape_sphere((karst_vec3){boulder.x, boulder.y, boulder.z}, 3),
                               KARST_MATERIAL_GOLD_ORE));
    edit(world,
         karst_edit_fill(karst_shape_voxels((karst_box){{-8, 60, 10}, {8, 70, 30}}), KARST_PLANKS));
    assert_true(karst_world_set_block(world, lamp, KARST_LAMP, NULL) >= 0);
    assert_ok(karst_world_set_blob(world, "greeting", greeting, sizeof greeting, NULL));
    assert_ok(karst_world_close(world, NULL));
    karst_save_close(save);
    karst_model_destroy(model);
}

static karst_ground ground_at(const host *game, karst_int3 voxel) {
    karst_ground sample = 0;
    assert_ok(karst_world_get_ground(game->world, voxel, &sample, NULL));
    return sample;
}

// Of edited and generated chunks alike.
static void assert_voxels_are_right(const host *game) {
    enum { COUNT = 160 * 112 * 160 };
    karst_block *blocks = test_memory(COUNT);
    karst_ground *ground = test_memory(COUNT * sizeof *ground);
    assert_ok(karst_world_read_blocks(game->world, surroundings, blocks, NULL));
    assert_ok(karst_world_read_ground(game->world, surroundings, ground, NULL));
    assert_non_null(memchr(blocks, KARST_BRICK, COUNT));
    assert_int_equal(hash_words(hash_words(0, blocks, COUNT), ground, COUNT * sizeof *ground),
                     0x9932D9ECB645FB59);
    free(blocks);
    free(ground);
}

static void assert_opens_whole(const char *path, uint32_t format) {
    opened file = must_open(path, KARST_SAVE_READ);
    const karst_save_info *info = karst_save_get_info(file.save);
    assert_true(info->format == format && info->kind == KARST_TERRAIN_BIOMES &&
                info->terrain->seed == 28);
    const karst_save_report report = report_of(&file);
    assert_ok(report.first_fault.code);
    assert_true(report.edited_chunks == 4 && report.blobs == 1);

    file.desc.query_distance = 160;
    host *game = host_create(&file.desc, middle);
    host_settle(game);
    assert_int_equal(host_block(game, lamp.x, lamp.y, lamp.z), KARST_LAMP);
    assert_true(karst_ground_density(ground_at(game, hollow)) > 128);
    assert_true(karst_ground_density(ground_at(game, boulder)) < 128);
    assert_int_equal(karst_ground_material(ground_at(game, boulder)), KARST_MATERIAL_GOLD_ORE);
    assert_voxels_are_right(game);
    char text[sizeof greeting];
    assert_ok(karst_world_get_blob(game->world, "greeting", text, sizeof text, &(size_t){0}, NULL));
    assert_string_equal(text, greeting);
    assert_false(karst_world_poll_damage(game->world, &(karst_int3){0}, NULL));
    host_destroy(game);
    karst_save_close(file.save);
}

static void assert_shows_from_afar(const char *path) {
    opened file = must_open(path, KARST_SAVE_READ);
    karst_world_desc desc = far_world(file.desc.generator, 700);
    desc.store = file.desc.store;
    desc.map = (karst_box){{-640, 0, 0}, {64, 128, 64}};
    far_host *game = far_host_create(&desc, (karst_vec3){-600, 70, 20});
    far_host_view_at_level(game, (karst_vec3){-4, 65, 20}, 2);
    assert_int_equal(summit_at(game, -5.7, 16.3, 2).look, KARST_PLANKS);
    assert_false(karst_world_poll_damage(game->world, &(karst_int3){0}, NULL));
    far_host_destroy(game);
    karst_save_close(file.save);
}

TEST(the_world_of_each_version_opens_whole_and_shows_from_afar) {
    static const char *const paths[KARST_SAVE_FORMAT] = {FIXTURES "/version-1.karst",
                                                         FIXTURES "/version-2.karst"};
    for (uint32_t i = 0; i < KARST_SAVE_FORMAT; i++) {
        assert_opens_whole(paths[i], i + 1);
        assert_shows_from_afar(paths[i]);
    }
}

TEST(an_old_file_takes_the_newest_version_with_its_first_write) {
    const snapshot old = take_snapshot(FIXTURES "/version-1.karst");
    write_file(WORLD, old.bytes, old.size);
    karst_save_close(must_open(WORLD, KARST_SAVE_OPEN).save);
    assert_unchanged(WORLD, old);

    const opened file = must_open(WORLD, KARST_SAVE_OPEN);
    karst_world *world;
    assert_ok(karst_world_create(&file.desc, &world, NULL));
    edit(world,
         karst_edit_dig(karst_shape_sphere((karst_vec3){boulder.x, boulder.y, boulder.z}, 2)));
    assert_ok(karst_world_finish_edits(world, NULL));
    assert_true(karst_world_undo(world, NULL) >= 0);
    assert_ok(karst_world_close(world, NULL));
    karst_save_close(file.save);
    assert_opens_whole(WORLD, KARST_SAVE_FORMAT);
}

int main(int count, char **arguments) {
    if (count == 2) {
        make_fixture(arguments[1]);
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_world_of_each_version_opens_whole_and_shows_from_afar),
        TEST_IN_FOLDER(an_old_file_takes_the_newest_version_with_its_first_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
