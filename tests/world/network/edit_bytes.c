// Edits as bytes, one at a time.
#include "karst/network.h"

#include "support/allocator.h"
#include "voxel/editing.h"
#include "world/scene.h"

#include <math.h>
#include <stdio.h>

enum { ROOM = 1 << 14 };

typedef struct message {
    uint8_t bytes[ROOM];
    size_t size;
} message;

static const karst_box small_map = {{-20, -20, -20}, {20, 20, 20}};

// Stone below 0, with no viewer. `log` may be NULL.
static karst_world *plain_world(karst_box map, allocation_log *log) {
    static scene plain;
    karst_world_desc desc = scene_world(&plain, true);
    desc.map = map;
    desc.query_distance = 128;
    desc.allocator = log ? logging_allocator(log) : desc.allocator;
    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    return world;
}

static karst_world *endless_world(allocation_log *log) {
    return plain_world(karst_world_defaults().map, log);
}

static message encoded(const karst_world *world, karst_edit edit) {
    message made;
    assert_ok(karst_world_encode_edit(world, &edit, made.bytes, ROOM, &made.size, NULL));
    return made;
}

static message encoded_at_random(const karst_world *world, karst_edit_kind kind, uint64_t *seed) {
    random_edit *made = random_edit_create(kind, random_voxel_in(small_map, seed), 9, seed);
    const message sent = encoded(world, made->edit);
    random_edit_destroy(made);
    return sent;
}

// From memory of just that size, so that a sanitizer sees any read past it.
static karst_result apply(karst_world *world, const uint8_t *bytes, size_t size,
                          karst_error *error) {
    uint8_t *copy = memcpy(test_memory(size + !size), bytes, size);
    const karst_result result =
        karst_world_apply_edit(world, copy, size, KARST_ANY_EDIT_SIZE, NULL, error);
    free(copy);
    return result;
}

static void assert_untouched(karst_world *world) {
    const karst_world_stats stats = karst_world_get_stats(world);
    assert_int_equal(stats.queued_edits + stats.edited_chunks + stats.history_bytes, 0);
}

static void assert_frozen(karst_world *world, karst_edit edit, const char *expected) {
    const message sent = encoded(world, edit);
    char hex[2 * ROOM + 1];
    for (size_t i = 0; i < sent.size; i++) {
        (void)snprintf(hex + 2 * i, 3, "%02x", sent.bytes[i]);
    }
    assert_string_equal(hex, expected);
    assert_int_equal(apply(world, sent.bytes, sent.size, NULL), KARST_QUEUED);
}

// A model with a voxel at each of two places.
static karst_model *model_of_two(karst_int3 first, karst_int3 second) {
    karst_model_builder *builder;
    karst_model *model;
    assert_ok(karst_model_builder_create(NULL, &builder, NULL));
    assert_ok(karst_model_builder_add(builder, (karst_model_voxel[]){{first, 7}, {second, 200}}, 2,
                                      NULL));
    assert_ok(karst_model_builder_finish(builder, &(karst_palette){0}, &model, NULL));
    karst_model_builder_destroy(builder);
    return model;
}

static const karst_block map_of_two[KARST_BLOCK_TYPE_LIMIT] = {[7] = 3, [200] = 4};

TEST(version_1_is_frozen) {
    karst_world *world = endless_world(NULL);
    const karst_shape sphere = karst_shape_sphere((karst_vec3){0.5, -1, 2}, 0.1);
    const karst_shape box = karst_shape_voxels((karst_box){{0, 0, 0}, {1, 2, 3}});
    const karst_shape capsule = karst_shape_capsule((karst_vec3){0}, (karst_vec3){1, 0, 0}, 2);
    const karst_box pair = {{-1, 0, 1}, {1, 1, 2}};
    assert_frozen(world,
                  karst_edit_fill(karst_shape_voxels(box_of_voxel((karst_int3){-1, 64, 2})), 5),
                  "e1000180010405");
    assert_frozen(world, karst_edit_fill(box, 5), "e111000000408001c00105");
    assert_frozen(world, karst_edit_write_blocks(pair, (karst_block[]){1, 2}),
                  "e102010002020204020102");
    assert_frozen(world, karst_edit_write_ground(pair, (karst_ground[]){0x0102, 0x0304}),
                  "e1040100020202040402010403");
    assert_frozen(world, karst_edit_add(capsule, 9), "e125000000400000800109");
    assert_frozen(world, karst_edit_dig(sphere), "e106203e8001019a9999999999b93f");
    assert_frozen(world, karst_edit_smooth(box, 0.5F), "e117000000408001c0010000003f");
    assert_frozen(world,
                  karst_edit_flatten(box, (karst_vec3){0, 1, 0}, (karst_vec3){0, 2, 0}, 1, 9),
                  "e118000000408001c001090000803f00400000800100");
    assert_frozen(world, karst_edit_paint(box, 9), "e119000000408001c00109");
    karst_model *model = model_of_two((karst_int3){-1, 0, 0}, (karst_int3){0, 0, 0});
    assert_frozen(world, karst_edit_stamp(model, (karst_int3){1, 2, 3}, 1, map_of_two),
                  "e10302040604060a01020703c8040200000005000180070702000005000101c807");
    karst_model_destroy(model);
    karst_world_destroy(world);
}

TEST(shapes_take_few_bytes) {
    karst_world *world =
        plain_world((karst_box){{-KARST_COORDINATE_LIMIT, 1 << 29, -KARST_COORDINATE_LIMIT},
                                {0, (1 << 29) + 64, 0}},
                    NULL);
    const karst_box voxel = box_of_voxel(karst_world_get_desc(world)->map.min);
    assert_int_equal(encoded(world, karst_edit_fill(karst_shape_voxels(voxel), 1)).size, 18);
    const karst_vec3 odd = {-0.1, (1 << 29) + 0.1, -0.1};
    const karst_edit longest =
        karst_edit_flatten(karst_shape_capsule(odd, odd, 1.1), odd, odd, 1, 1);
    assert_in_range(encoded(world, longest).size, 120, KARST_SHAPE_EDIT_BYTES);
    karst_world_destroy(world);
}

TEST(encoding_measures_and_keeps_to_its_room) {
    karst_world *world = plain_world(small_map, NULL);
    uint64_t seed = 1;
    for (karst_edit_kind kind = KARST_EDIT_FILL; kind <= KARST_EDIT_PAINT; kind++) {
        random_edit *made = random_edit_create(kind, (karst_int3){0}, 9, &seed);
        size_t needed, size;
        karst_error error;
        assert_ok(karst_world_encode_edit(world, &made->edit, NULL, 0, &needed, NULL));
        uint8_t *bytes = test_memory(needed);
        bytes[needed - 1] = 0xA5;
        assert_fails(karst_world_encode_edit(world, &made->edit, bytes, needed - 1, &size, &error),
                     KARST_ERROR_LIMIT, error, "there is room for");
        assert_true(size == needed && bytes[needed - 1] == 0xA5);
        assert_ok(karst_world_encode_edit(world, &made->edit, bytes, needed, &size, NULL));
        assert_memory_equal(bytes, encoded(world, made->edit).bytes, needed);
        free(bytes);
        random_edit_destroy(made);
    }
    assert_untouched(world);
    karst_world_destroy(world);
}

TEST(every_truncation_and_extension_is_refused) {
    karst_world *world = plain_world(small_map, NULL);
    uint64_t seed = 2;
    for (int32_t round = 0; round < 4 * KARST_EDIT_PAINT; round++) {
        message sent = encoded_at_random(world, KARST_EDIT_FILL + round % KARST_EDIT_PAINT, &seed);
        sent.bytes[sent.size] = 0;
        for (size_t size = 0; size <= sent.size + 1; size++) {
            assert_true(size == sent.size ||
                        apply(world, sent.bytes, size, NULL) == KARST_ERROR_FORMAT);
        }
    }
    assert_untouched(world);
    karst_world_destroy(world);
}

TEST(what_cannot_be_read_or_done_is_named) {
    karst_world *world = plain_world(small_map, NULL);
    karst_error error;
    assert_fails(apply(world, (uint8_t[]){0xE2, 0, 0, 0, 0, 1}, 6, &error), KARST_ERROR_FORMAT,
                 error, "version 2");
    assert_fails(apply(world, (const uint8_t *)"hello", 5, &error), KARST_ERROR_FORMAT, error,
                 "not those of an edit");
    assert_fails(apply(world, (uint8_t[]){0xE1, 0, 0, 0, 0, 255}, 6, &error), KARST_ERROR_ARGUMENT,
                 error, "block 255 is unknown");
    assert_fails(apply(world, (uint8_t[]){0xE1, 0, 100, 0, 0, 1}, 6, &error), KARST_ERROR_ARGUMENT,
                 error, "outside the map");
    size_t size;
    const karst_edit nowhere = karst_edit_dig(karst_shape_sphere((karst_vec3){NAN, 0, 0}, 1));
    assert_fails(karst_world_encode_edit(world, &nowhere, NULL, 0, &size, &error),
                 KARST_ERROR_ARGUMENT, error, "not finite");
    assert_fails(karst_world_encode_edit(world, &nowhere, NULL, 9, &size, &error),
                 KARST_ERROR_ARGUMENT, error, "NULL");
    assert_fails(karst_world_apply_edit(world, NULL, 6, 1, NULL, &error), KARST_ERROR_ARGUMENT,
                 error, "NULL");
    assert_fails(karst_world_inspect_edit(world, "", 1, NULL, &error), KARST_ERROR_ARGUMENT, error,
                 "NULL");
    assert_untouched(world);
    karst_world_destroy(world);
}

TEST(a_server_sees_an_edit_before_it_applies_it) {
    karst_world *world = plain_world(small_map, NULL);
    const karst_box box = {{1, 2, 3}, {5, 9, 4}};
    karst_edit_info info;
    message sent = encoded(world, karst_edit_fill(karst_shape_voxels(box), KARST_BRICK));
    assert_ok(karst_world_inspect_edit(world, sent.bytes, sent.size, &info, NULL));
    assert_true(info.kind == KARST_EDIT_FILL && info.block == KARST_BRICK);
    assert_memory_equal(&info.bounds, &box, sizeof box);

    karst_error error;
    assert_fails(karst_world_apply_edit(world, sent.bytes, sent.size, 6, NULL, &error),
                 KARST_ERROR_LIMIT, error, "7 voxels across");
    assert_untouched(world);
    assert_int_equal(karst_world_apply_edit(world, sent.bytes, sent.size, 7, NULL, NULL),
                     KARST_QUEUED);

    sent = encoded(world, karst_edit_smooth(karst_shape_voxels(box), 1));
    assert_ok(karst_world_inspect_edit(world, sent.bytes, sent.size, &info, NULL));
    const karst_box read = box_grown(box, 1);
    assert_memory_equal(&info.bounds, &read, sizeof read);
    karst_world_destroy(world);
}

TEST(a_few_bytes_get_no_memory_for_a_vast_array) {
    allocation_log log = {0};
    karst_world *world = endless_world(&log);
    const uint8_t cube_of_1024[] = {0xE1, 4, 0, 0, 0, 0x80, 16, 0x80, 16, 0x80, 16, 1, 63};
    const size_t calls = log.calls;
    assert_int_equal(apply(world, cube_of_1024, sizeof cube_of_1024, NULL), KARST_ERROR_FORMAT);
    assert_int_equal(log.calls, calls);
    karst_world_destroy(world);
}

TEST(a_stamp_cannot_reach_past_the_bounds_that_it_shows) {
    karst_world *world = plain_world(small_map, NULL);
    karst_model *model = model_of_two((karst_int3){0}, (karst_int3){30, 0, 0});
    message sent = encoded(world, karst_edit_stamp(model, (karst_int3){0}, 0, map_of_two));
    enum { END_OF_X = 5 };
    assert_int_equal(sent.bytes[END_OF_X], 2 * 31);
    for (uint8_t end = 0; end < 31; end++) {
        sent.bytes[END_OF_X] = 2 * end;
        assert_int_equal(apply(world, sent.bytes, sent.size, NULL), KARST_ERROR_FORMAT);
    }
    assert_untouched(world);
    karst_model_destroy(model);
    karst_world_destroy(world);
}

TEST(a_stamp_has_no_more_bricks_than_its_bounds_can_hold) {
    karst_world *world = plain_world(small_map, NULL);
    karst_model *model = model_of_two((karst_int3){0}, (karst_int3){1, 0, 0});
    message sent = encoded(world, karst_edit_stamp(model, (karst_int3){0}, 0, map_of_two));
    enum { BRICK_COUNT = 14, FIRST_BRICK };
    assert_int_equal(sent.bytes[BRICK_COUNT], 1);
    for (const size_t brick = sent.size - FIRST_BRICK; sent.bytes[BRICK_COUNT] < 100;
         sent.bytes[BRICK_COUNT]++, sent.size += brick) {
        memcpy(sent.bytes + sent.size, sent.bytes + FIRST_BRICK, brick);
    }
    assert_int_equal(apply(world, sent.bytes, sent.size, NULL), KARST_ERROR_FORMAT);
    karst_model_destroy(model);
    karst_world_destroy(world);
}

TEST(the_widest_model_is_stamped_in_few_bytes) {
    karst_world *world = plain_world(small_map, NULL);
    const karst_int3 low = {-KARST_COORDINATE_LIMIT, 0, 0};
    karst_model *model = model_of_two(low, (karst_int3){KARST_COORDINATE_LIMIT - 1, 0, 0});
    const message sent = encoded(world, karst_edit_stamp(model, low, 0, map_of_two));
    assert_true(sent.size < 50 && apply(world, sent.bytes, sent.size, NULL) >= 0);
    karst_model_destroy(model);
    karst_world_destroy(world);
}

TEST(an_array_of_many_tiles_arrives_whole) {
    const karst_box box = {{-3, -1, 7}, {127, 64, 73}};
    karst_world *world = plain_world(box, NULL);
    const size_t size = box_volume(box) * sizeof(karst_ground);
    karst_ground *sent = test_memory(size), *found = test_memory(size);
    for (size_t i = 0; i < box_volume(box); i++) {
        sent[i] = (karst_ground)(i / 7);
    }
    const karst_edit edit = karst_edit_write_ground(box, sent);
    uint8_t *bytes = test_memory(2 * size);
    size_t used;
    assert_ok(karst_world_encode_edit(world, &edit, bytes, 2 * size, &used, NULL));
    assert_int_equal(apply(world, bytes, used, NULL), KARST_QUEUED);
    assert_ok(karst_world_add_viewer(world, (karst_vec3){64, 32, 64}, NULL, NULL));
    settle_world(world);
    assert_ok(karst_world_read_ground(world, box, found, NULL));
    assert_true(!memcmp(found, sent, size));
    free(bytes);
    free(sent);
    free(found);
    karst_world_destroy(world);
}

TEST(running_out_of_memory_changes_nothing_and_leaks_nothing) {
    uint64_t seed = 3;
    for (karst_edit_kind kind = KARST_EDIT_FILL; kind <= KARST_EDIT_WRITE_GROUND; kind++) {
        karst_result result = KARST_ERROR_MEMORY;
        const uint64_t same_edit = random_bits(&seed);
        for (size_t failing = 1; result == KARST_ERROR_MEMORY; failing++) {
            allocation_log log = {0};
            karst_world *world = plain_world(small_map, &log);
            const message sent = encoded_at_random(world, kind, &(uint64_t){same_edit});
            log.failing_call = log.calls + failing;
            result = apply(world, sent.bytes, sent.size, NULL);
            if (result < 0) {
                assert_untouched(world);
            }
            karst_world_destroy(world);
            assert_int_equal(log.bytes, 0);
        }
        assert_int_equal(result, KARST_QUEUED);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_is_frozen),
        cmocka_unit_test(shapes_take_few_bytes),
        cmocka_unit_test(encoding_measures_and_keeps_to_its_room),
        cmocka_unit_test(every_truncation_and_extension_is_refused),
        cmocka_unit_test(what_cannot_be_read_or_done_is_named),
        cmocka_unit_test(a_server_sees_an_edit_before_it_applies_it),
        cmocka_unit_test(a_few_bytes_get_no_memory_for_a_vast_array),
        cmocka_unit_test(a_stamp_cannot_reach_past_the_bounds_that_it_shows),
        cmocka_unit_test(a_stamp_has_no_more_bricks_than_its_bounds_can_hold),
        cmocka_unit_test(the_widest_model_is_stamped_in_few_bytes),
        cmocka_unit_test(an_array_of_many_tiles_arrives_whole),
        cmocka_unit_test(running_out_of_memory_changes_nothing_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
