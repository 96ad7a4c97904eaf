// Ground that is stored as its differences from the generator's.
#include "karst/biomes.h"
#include "world/differences.h"
#include "world/edits_mirror.h"
#include "world/saving_host.h"

enum { BOTH_LAYERS = KARST_LAYER_BLOCKS | KARST_LAYER_GROUND };

// The first chunk, and enough of those before it for their ground to count.
static const karst_box map = {{-6, -6, -6}, {44, 44, 44}}, inside = {{0, 0, 0}, {44, 44, 44}};

typedef struct noise {
    uint32_t salt;
    bool is_air; // Ground has only its materials.
    bool fails;
} noise;

// Frozen bytes depend on these voxels.
static karst_result fill_noise(void *context, const karst_fill *fill, karst_error *error) {
    const noise *kind = context;
    const karst_box box = box_moved((karst_box){.max = fill->region.size}, fill->region.origin);
    size_t i = 0;
    FOR_EACH_IN_BOX (at, box) {
        const uint32_t place = (uint32_t)(at.x + 100 * at.z + 10000 * at.y) + kind->salt;
        const uint32_t bits = place * place * 0x9E3779B1U;
        if (fill->blocks) {
            fill->blocks[i++] = (karst_block)(bits >> 29);
        } else if (fill->ground) {
            fill->ground[i++] = (karst_ground)(bits >> 20 | (kind->is_air ? KARST_GROUND_AIR : 0));
        }
    }
    return kind->fails ? karst_fail(error, KARST_ERROR_GENERATOR, "it has run dry") : KARST_OK;
}

static karst_generator generator_of(noise *kind) {
    return (karst_generator){.fill = fill_noise, .layers = BOTH_LAYERS, .context = kind};
}

// The store may be NULL.
static mirror *open_mirror(karst_generator generator, memory_store *store) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = generator;
    desc.map = map;
    desc.outputs = 0;
    desc.threads = 0;
    desc.store = store ? store_of(store) : (karst_store){0};
    mirror *both = mirror_create(desc);
    host_settle(both->game);
    return both;
}

static void check_after_unloading(mirror *both) {
    visit(both->game, abroad);
    visit(both->game, both->home);
    mirror_check_voxels(both);
}

static void check_after_reopening(mirror *both) {
    host_destroy(both->game);
    both->game = host_create(&both->desc, both->home);
    host_settle(both->game);
    mirror_check_voxels(both);
    assert_false(karst_world_poll_damage(both->game->world, &(karst_int3){0}, NULL));
}

static kept_record *first_record(memory_store *store) {
    kept_record *record = memory_store_find(store, KARST_RECORD_VOXELS, (karst_int3){0});
    assert_non_null(record);
    return record;
}

static bool stores_differences(memory_store *store) {
    record_parts parts = {0};
    assert_true(karst_record_split(first_record(store)->bytes, first_record(store)->size, &parts));
    return has_differences(&parts);
}

static void edit(mirror *both, karst_edit change) {
    assert_true(mirror_edit(both, change) >= 0);
}

static void write_layers(mirror *both, karst_box box, const karst_block *blocks,
                         const karst_ground *ground) {
    edit(both, karst_edit_write_blocks(box, blocks));
    edit(both, karst_edit_write_ground(box, ground));
}

static void write_cell(mirror *both, karst_int3 voxel, karst_block block, karst_ground ground) {
    write_layers(both, box_of_voxel(voxel), &block, &ground);
}

static void write_noise(mirror *both, karst_box box, noise kind) {
    twin_voxels made = twin_voxels_create(box, 0);
    const karst_region region = {box.min, box_size(box), 1};
    assert_ok(fill_noise(&kind, &(karst_fill){region, .blocks = made.blocks}, NULL));
    assert_ok(fill_noise(&kind, &(karst_fill){region, .ground = made.ground}, NULL));
    write_layers(both, box, made.blocks, made.ground);
    twin_voxels_free(&made);
}

// Half of them are at the corner of eight chunks.
static void edit_at_random(mirror *both, uint64_t *seed) {
    const karst_box corner = box_grown(box_of_voxel((karst_int3){0}), 2);
    const karst_int3 at = random_voxel_in(random_between(seed, 0, 1) ? corner : map, seed);
    const karst_edit_kind kind = random_between(seed, KARST_EDIT_FILL, KARST_EDIT_PAINT);
    random_edit *made = random_edit_create(kind, at, KARST_GRAVEL, seed);
    edit(both, made->edit);
    random_edit_destroy(made);
}

static void edit_and_reload(karst_generator generator, uint64_t seed) {
    memory_store *store = memory_store_create();
    mirror *both = open_mirror(generator, store);
    bool has_differed = false;
    write_cell(both, (karst_int3){0}, KARST_BRICK, 7);
    for (int round = 0; round < 10; round++) {
        edit_at_random(both, &seed);
        const size_t before = both->present;
        edit_at_random(both, &seed);
        assert_ok(karst_world_flush(both->game->world, NULL));
        has_differed |= stores_differences(store);
        check_after_unloading(both);
        if (both->present > before && random_between(&seed, 0, 1)) {
            visit(both->game, abroad);
            assert_true(mirror_undo(both) >= 0);
            check_after_unloading(both);
        }
        if (round % 3 == 0) {
            check_after_reopening(both);
        }
    }
    assert_true(has_differed);
    mirror_destroy(both);
    memory_store_destroy(store);
}

TEST(random_edits_outlast_unloading_undo_and_reopening) {
    edit_and_reload(generator_of(&(noise){0}), 1);
    karst_biomes_desc biomes = karst_biomes_defaults();
    biomes.terrain.seed = 28;
    biomes.terrain.layer = KARST_LAYER_GROUND;
    edit_and_reload(karst_generator_biomes(&biomes), 2);
}

TEST(a_chunk_is_whole_only_while_most_of_it_differs) {
    memory_store *store = memory_store_create();
    noise kind = {0};
    mirror *both = open_mirror(generator_of(&kind), store);
    for (uint32_t round = 0; round < 4; round++) {
        const bool is_rewritten = round % 2 == 0;
        write_noise(both, map, (noise){.salt = is_rewritten ? 1 + round : 0});
        write_cell(both, (karst_int3){0, (int32_t)round, 43}, KARST_BRICK, 7);
        check_after_reopening(both);
        assert_int_equal(stores_differences(store), !is_rewritten);
    }
    mirror_destroy(both);
    memory_store_destroy(store);
}

static void write_sample(mirror *both, karst_int3 voxel, karst_ground sample) {
    edit(both, karst_edit_write_ground(box_of_voxel(voxel), &sample));
}

TEST(a_world_with_no_store_keeps_little_of_an_unloaded_chunk_and_gives_it_out_whole) {
    static uint8_t sent[KARST_CHUNK_BYTES_LIMIT];
    noise kind = {0};
    mirror *both = open_mirror(generator_of(&kind), NULL);
    write_sample(both, (karst_int3){9, 9, 9}, 7);
    visit(both->game, abroad);
    assert_in_range(karst_world_get_stats(both->game->world).edit_bytes, 1, 100);
    size_t size;
    assert_ok(karst_world_encode_chunk(both->game->world, (karst_int3){0}, sent, &size, NULL));
    memory_store *store = memory_store_create();
    karst_store other = store_of(store);
    other.has_fixed_terrain = false;
    assert_ok(karst_world_copy_to(both->game->world, &other, NULL));
    assert_true(!stores_differences(store) && first_record(store)->size == size);
    assert_memory_equal(first_record(store)->bytes, sent, size);
    check_after_unloading(both);
    mirror_destroy(both);
    memory_store_destroy(store);
}

static karst_ground sample_at(const host *game, karst_int3 voxel) {
    karst_ground sample = 0;
    assert_ok(karst_world_get_ground(game->world, voxel, &sample, NULL));
    return sample;
}

TEST(on_other_terrain_a_whole_chunk_stays_as_it_was_and_differences_keep_their_edits) {
    const karst_int3 edited = {9, 9, 9}, beside = {10, 9, 9};
    for (uint32_t is_fixed = 0; is_fixed < 2; is_fixed++) {
        memory_store *store = memory_store_create();
        noise kind = {0};
        mirror *both = open_mirror(generator_of(&kind), store);
        both->desc.store.has_fixed_terrain = is_fixed;
        check_after_reopening(both);
        const karst_ground original = sample_at(both->game, beside);
        write_sample(both, edited, 7);
        host_destroy(both->game);
        kind.salt = 1;
        both->game = host_create(&both->desc, both->home);
        host_settle(both->game);
        assert_int_equal(sample_at(both->game, edited), 7);
        assert_int_equal(sample_at(both->game, beside) == original, !is_fixed);
        mirror_destroy(both);
        memory_store_destroy(store);
    }
}

TEST(ground_that_is_edited_to_the_mark_is_kept) {
    memory_store *store = memory_store_create();
    noise kind = {0};
    mirror *both = open_mirror(generator_of(&kind), store);
    write_cell(both, (karst_int3){9, 9, 9}, KARST_BRICK, AS_GENERATED);
    check_after_reopening(both);
    assert_false(stores_differences(store));
    mirror_destroy(both);
    memory_store_destroy(store);
}

TEST(air_that_loaded_without_its_materials_does_not_regain_them) {
    memory_store *store = memory_store_create();
    noise kind = {.is_air = true};
    mirror *both = open_mirror(generator_of(&kind), store);
    for (size_t i = 0; i < box_volume(map); i++) {
        both->states[0].ground[i] = KARST_GROUND_AIR;
    }
    write_noise(both, box_grown(inside, -4), kind);
    write_cell(both, (karst_int3){9, 9, 9}, KARST_BRICK, 7);
    check_after_reopening(both);
    mirror_destroy(both);
    memory_store_destroy(store);
}

TEST(a_generator_that_fails_neither_stops_a_save_nor_damages_a_chunk) {
    memory_store *store = memory_store_create();
    noise kind = {0};
    mirror *both = open_mirror(generator_of(&kind), store);
    write_cell(both, (karst_int3){9, 9, 9}, KARST_BRICK, 7);
    kind.fails = true;
    assert_ok(karst_world_flush(both->game->world, NULL));
    assert_false(stores_differences(store));

    kind.fails = false;
    write_cell(both, (karst_int3){8, 9, 9}, KARST_BRICK, 7);
    assert_ok(karst_world_flush(both->game->world, NULL));
    assert_true(stores_differences(store));
    visit(both->game, abroad);
    kind.fails = true;
    static uint8_t sent[KARST_CHUNK_BYTES_LIMIT];
    karst_error error;
    assert_fails(
        karst_world_encode_chunk(both->game->world, (karst_int3){0}, sent, &(size_t){0}, &error),
        KARST_ERROR_GENERATOR, error, "run dry");
    host_move(both->game, both->home);
    assert_int_equal(host_wait(both->game), KARST_ERROR_GENERATOR);
    kind.fails = false;
    host_settle(both->game);
    mirror_check_voxels(both);
    assert_false(karst_world_poll_damage(both->game->world, &(karst_int3){0}, NULL));
    mirror_destroy(both);
    memory_store_destroy(store);
}

// Every later release must read these. Two samples are changed, a voxel apart.
static const uint8_t frozen[] = {
    'C', 1, 2,    1,    0,   0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, // The header,
    2,   3, 4,    5,    4,   5,                                           // the box
    7,   0, 0xFE, 0xFE, 200, 9,                                           // and its samples.
};

static void make_frozen_edits(mirror *both) {
    write_sample(both, (karst_int3){1, 2, 3}, 7);
    write_sample(both, (karst_int3){3, 2, 3}, karst_ground_of(200, 9));
}

TEST(the_frozen_bytes_are_written_and_read_but_not_taken_from_a_network) {
    memory_store *store = memory_store_create();
    noise kind = {0};
    mirror *both = open_mirror(generator_of(&kind), store);
    make_frozen_edits(both);
    check_after_reopening(both);
    assert_int_equal(first_record(store)->size, sizeof frozen);
    assert_memory_equal(first_record(store)->bytes, frozen, sizeof frozen);
    assert_int_equal(karst_world_apply_chunk(both->game->world, frozen, sizeof frozen, NULL),
                     KARST_ERROR_FORMAT);
    mirror_destroy(both);
    memory_store_destroy(store);
}

static void assert_damaged(mirror *both, memory_store *store, const uint8_t *bytes, size_t size) {
    static uint8_t sent[KARST_CHUNK_BYTES_LIMIT];
    host_destroy(both->game);
    memcpy(first_record(store)->bytes, bytes, first_record(store)->size = size);
    both->game = host_create(&both->desc, both->home);
    karst_error error;
    assert_fails(karst_world_encode_chunk(both->game->world, (karst_int3){0}, sent, &size, &error),
                 KARST_ERROR_FORMAT, error, "chunk 0, 0, 0 is damaged");
    host_settle(both->game);
    assert_true(karst_world_poll_damage(both->game->world, &(karst_int3){0}, NULL));
    mirror_check_voxels(both);
}

TEST(differences_that_make_no_sense_are_damage) {
    // An unknown form, no ground, and boxes that are empty, inside out, too large or outside.
    static const uint8_t faults[][2] = {{3, 2},  {16, 12}, {20, 5},  {20, 7},
                                        {23, 6}, {24, 68}, {25, 255}};
    memory_store *store = memory_store_create();
    noise kind = {0};
    mirror *both = open_mirror(generator_of(&kind), store);
    make_frozen_edits(both);
    assert_ok(karst_world_flush(both->game->world, NULL));
    both->present = 0;
    for (size_t size = 20; size < sizeof frozen; size++) {
        assert_damaged(both, store, frozen, size);
    }
    uint8_t bytes[sizeof frozen];
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        memcpy(bytes, frozen, sizeof bytes);
        bytes[faults[i][0]] = faults[i][1];
        assert_damaged(both, store, bytes, sizeof bytes);
    }
    memcpy(bytes, frozen, sizeof bytes);
    bytes[20] = 65, bytes[23] = 68; // Of the right size, but one sample too far east.
    assert_damaged(both, store, bytes, sizeof bytes);
    mirror_destroy(both);
    memory_store_destroy(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_outlast_unloading_undo_and_reopening),
        cmocka_unit_test(a_chunk_is_whole_only_while_most_of_it_differs),
        cmocka_unit_test(
            a_world_with_no_store_keeps_little_of_an_unloaded_chunk_and_gives_it_out_whole),
        cmocka_unit_test(
            on_other_terrain_a_whole_chunk_stays_as_it_was_and_differences_keep_their_edits),
        cmocka_unit_test(ground_that_is_edited_to_the_mark_is_kept),
        cmocka_unit_test(air_that_loaded_without_its_materials_does_not_regain_them),
        cmocka_unit_test(a_generator_that_fails_neither_stops_a_save_nor_damages_a_chunk),
        cmocka_unit_test(the_frozen_bytes_are_written_and_read_but_not_taken_from_a_network),
        cmocka_unit_test(differences_that_make_no_sense_are_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
