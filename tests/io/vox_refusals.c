// Damaged, absurd and missing .vox files, and running out of memory.
#include "io/support/folder.h"
#include "io/support/vox_file.h"
#include "support/allocator.h"

#include <stdio.h>
#include <sys/stat.h>

// Checks that a file is refused before any model is built, within a megabyte, and frees it.
static void assert_refused(vox_file *file, karst_result expected, const char *words) {
    allocation_log log = {.byte_limit = 1 << 20};
    const karst_vox_desc desc = {.allocator = logging_allocator(&log)};
    karst_model *model;
    karst_error error;
    assert_fails(karst_vox_parse(file->bytes, file->size, &desc, &model, NULL, &error), expected,
                 error, words);
    assert_null(model);
    assert_int_equal(log.bytes, 0);
    assert_in_range(log.calls, 0, 20);
    free(file);
}

static vox_file *file_with_a_dot(void) {
    vox_file *file = vox_start(150);
    vox_dot(file, 1);
    return file;
}

static vox_file *dot_posed_by(vox_dict frame) {
    vox_file *file = file_with_a_dot();
    vox_transform(file, 0, 1, frame);
    vox_shape(file, 1, 0);
    return file;
}

static vox_file *file_with_every_chunk(void) {
    vox_file *file = file_with_a_dot();
    vox_group(file, 0, INTEGERS(1, 2));
    vox_transform(file, 1, 3, DICT("_r", "17", "_t", "10 20 30"));
    vox_transform_in_layer(file, 2, DICT("_name", "far"), 3, 0, DICT("_t", "900 0 0"));
    vox_shape(file, 3, 0);
    vox_layer(file, 1, DICT("_hidden", "1"));
    vox_chunk(file, "RGBA");
    vox_put_integers(file, INTEGERS(1, 2, 3));
    return file;
}

// Adds groups that each hold the next twice over, and a shape after them.
static void add_doublings(vox_file *file, int32_t first_id, int32_t count) {
    for (int32_t id = first_id; id < first_id + count; id++) {
        vox_group(file, id, INTEGERS(id + 1, id + 1));
    }
    vox_shape(file, first_id + count, 0);
}

// Reads an exact copy, so that a sanitizer sees any access past its end.
static karst_result parse_copy(const vox_file *file, size_t size, karst_error *error) {
    void *copy = size ? memcpy(test_memory(size), file->bytes, size) : NULL;
    karst_model *model;
    const karst_result result = karst_vox_parse(copy, size, NULL, &model, NULL, error);
    assert_int_equal(model != NULL, result == KARST_OK);
    karst_model_destroy(model);
    free(copy);
    return result;
}

TEST(every_truncation_is_refused) {
    vox_file *file = file_with_every_chunk();
    karst_error error;
    assert_ok(parse_copy(file, file->size, &error));
    for (size_t size = 0; size < file->size; size++) {
        assert_fails(parse_copy(file, size, &error), KARST_ERROR_FORMAT, error,
                     size ? "cut off" : "empty");
    }
    free(file);
}

TEST(any_damaged_byte_gives_a_model_or_a_message) {
    vox_file *file = file_with_every_chunk();
    static const uint8_t flips[] = {0x01, 0x02, 0x10, 0x7F, 0x80, 0xFF};
    for (size_t at = 0; at < file->size; at++) {
        for (size_t flip = 0; flip < COUNT_OF(flips); flip++) {
            karst_error error = {0};
            file->bytes[at] ^= flips[flip];
            const karst_result result = parse_copy(file, file->size, &error);
            file->bytes[at] ^= flips[flip];
            assert_true(result == KARST_OK || result == KARST_ERROR_FORMAT ||
                        result == KARST_ERROR_LIMIT);
            assert_int_equal(error.code, result);
        }
    }
    free(file);
}

TEST(a_tiny_file_that_declares_a_huge_one_is_refused) {
    vox_file *file = vox_start(150);
    vox_model(file, (karst_int3){1, INT32_MAX, 1}, &(vox_voxel){0}, 1);
    assert_refused(file, KARST_ERROR_LIMIT, "size of 2147483647");

    file = file_with_a_dot();
    memset(file->bytes + file->chunk_start, 0x7F, 4);
    assert_refused(file, KARST_ERROR_FORMAT, "declares 2139062143 voxels but holds 1");

    static const char *const ids[] = {"nTRN", "nGRP", "nSHP", "LAYR"};
    for (size_t index = 0; index < COUNT_OF(ids); index++) {
        file = file_with_a_dot();
        vox_chunk(file, ids[index]);
        vox_put_integers(file, INTEGERS(0, -1, -1, -1));
        assert_refused(file, KARST_ERROR_FORMAT, "too short for what it declares");
    }
}

TEST(missing_parts_are_named) {
    assert_refused(vox_start(150), KARST_ERROR_FORMAT, "no model");

    vox_file *file = vox_start(150);
    vox_chunk(file, "XYZI");
    assert_refused(file, KARST_ERROR_FORMAT, "no SIZE");

    file = file_with_a_dot();
    vox_transform(file, 0, 42, NULL);
    assert_refused(file, KARST_ERROR_FORMAT, "child 42");

    file = file_with_a_dot();
    vox_shape(file, 0, -1);
    assert_refused(file, KARST_ERROR_FORMAT, "model -1");

    file = dot_posed_by(NULL);
    vox_shape(file, 1, 0);
    assert_refused(file, KARST_ERROR_FORMAT, "two nodes have the id 1");
}

TEST(impossible_poses_are_refused) {
    assert_refused(dot_posed_by(DICT("_r", "5")), KARST_ERROR_FORMAT, "rotation");
    assert_refused(dot_posed_by(DICT("_r", "7")), KARST_ERROR_FORMAT, "rotation");
    assert_refused(dot_posed_by(DICT("_t", "1 2")), KARST_ERROR_FORMAT, "translation");
    assert_refused(dot_posed_by(DICT("_t", "1 2 3e9")), KARST_ERROR_FORMAT, "translation");
    assert_refused(dot_posed_by(DICT("_t", "4294967296 0 0")), KARST_ERROR_FORMAT, "translation");
    assert_refused(dot_posed_by(DICT("_t", "0 1073741824 0")), KARST_ERROR_LIMIT, "coordinate");
}

TEST(translations_that_would_wrap_round_are_refused) {
    vox_file *file = file_with_a_dot();
    vox_transform(file, 0, 1, DICT("_t", "-2147483648 0 0"));
    vox_transform(file, 1, 2, DICT("_t", "-2147483648 0 0"));
    vox_shape(file, 2, 0);
    assert_refused(file, KARST_ERROR_LIMIT, "coordinate limit");
}

TEST(a_scene_too_wide_for_a_world_is_refused) {
    vox_file *file = file_with_a_dot();
    vox_group(file, 0, INTEGERS(1, 2));
    vox_transform(file, 1, 2, DICT("_t", "0 0 16384"));
    vox_shape(file, 2, 0);
    assert_refused(file, KARST_ERROR_LIMIT, "16385 voxels across");
}

TEST(cyclic_deep_and_fanning_graphs_are_refused) {
    vox_file *file = file_with_a_dot();
    vox_transform(file, 0, 1, NULL);
    vox_group(file, 1, INTEGERS(0));
    assert_refused(file, KARST_ERROR_FORMAT, "cycle");

    file = file_with_a_dot();
    add_doublings(file, 0, KARST_VOX_DEPTH_LIMIT);
    assert_refused(file, KARST_ERROR_LIMIT, "deep");

    file = file_with_a_dot();
    add_doublings(file, 0, 60);
    assert_refused(file, KARST_ERROR_LIMIT, "fans out");
}

// The search for the root follows every link, even those that the walk would never reach.
TEST(too_many_links_are_refused_before_any_is_followed) {
    enum { LINKS = KARST_VOX_VISIT_LIMIT + 1, MAIN_SIZE_AT = 16, CHUNK_SIZE_BEFORE = 8 };
    vox_file *file = dot_posed_by(NULL);
    vox_chunk(file, "nGRP");
    vox_put_integers(file, INTEGERS(2, 0, LINKS));
    const uint32_t added = LINKS * sizeof(int32_t);
    uint8_t *bytes = memcpy(test_memory(file->size + added), file->bytes, file->size);
    const size_t sizes_at[] = {MAIN_SIZE_AT, file->chunk_start - CHUNK_SIZE_BEFORE};
    for (size_t i = 0; i < COUNT_OF(sizes_at); i++) {
        uint32_t size;
        memcpy(&size, bytes + sizes_at[i], sizeof size);
        memcpy(bytes + sizes_at[i], &(uint32_t){size + added}, sizeof size);
    }
    karst_model *model;
    karst_error error;
    assert_fails(karst_vox_parse(bytes, file->size + added, NULL, &model, NULL, &error),
                 KARST_ERROR_LIMIT, error, "links");
    free(bytes);
    free(file);
}

// A model with one voxel in each of its bricks.
static vox_file *file_with_dust(void) {
    enum { COUNT = 32 * 32 * 32 };
    vox_voxel *dust = test_memory(COUNT * sizeof *dust);
    for (int index = 0; index < COUNT; index++) {
        dust[index] = (vox_voxel){(uint8_t)(index % 32 * 8), (uint8_t)(index / 32 % 32 * 8),
                                  (uint8_t)(index / 1024 * 8), 1};
    }
    vox_file *file = vox_start(150);
    vox_model(file, (karst_int3){256, 256, 256}, dust, COUNT);
    free(dust);
    return file;
}

TEST(scenes_that_multiply_a_model_past_the_limits_are_refused) {
    vox_file *file = file_with_dust();
    add_doublings(file, 0, 16);
    assert_refused(file, KARST_ERROR_LIMIT, "places more than");

    file = file_with_dust();
    vox_group(file, 0, INTEGERS(1, 2));
    vox_transform(file, 1, 2, DICT("_t", "9000 9000 9000"));
    add_doublings(file, 2, 8);
    assert_refused(file, KARST_ERROR_LIMIT, "more than 4096 MB");
}

static void assert_load_fails(const char *path, karst_result expected, const char *words) {
    karst_model *model;
    karst_error error;
    assert_fails(karst_vox_load(path, NULL, &model, NULL, &error), expected, error, words);
    assert_null(model);
    assert_int_equal(karst_vox_load(path, NULL, &model, NULL, NULL), expected);
}

TEST(messages_name_the_file_and_the_cause) {
    write_file("empty.vox", "", 0);
    write_file("picture.vox", "\x89PNG\r\n", 6);
    assert_int_equal(mkdir("folder.vox", 0700), 0);
    assert_int_equal(mkfifo("pipe.vox", 0600), 0);
    assert_load_fails("empty.vox", KARST_ERROR_FORMAT, "empty.vox: the file is empty");
    assert_load_fails("picture.vox", KARST_ERROR_FORMAT, "picture.vox: not a MagicaVoxel file");
    assert_load_fails("folder.vox", KARST_ERROR_SYSTEM, "folder.vox: it is a folder");
    assert_load_fails("pipe.vox", KARST_ERROR_SYSTEM, "pipe.vox: it is a pipe");
    assert_load_fails("two\nlines.vox", KARST_ERROR_SYSTEM, "two?lines.vox: cannot open it: No");
    assert_load_fails(NULL, KARST_ERROR_ARGUMENT, "NULL");

    char long_path[1000];
    (void)snprintf(long_path, sizeof long_path, "%0200d/%0200d/%0200d/end.vox", 0, 0, 0);
    assert_load_fails(long_path, KARST_ERROR_SYSTEM, "/end.vox: cannot open it");
}

TEST(each_allocation_can_fail) {
    vox_file *file = file_with_every_chunk();
    write_file("scène one.VOX", file->bytes, file->size);
    free(file);
    karst_model *model = NULL;
    for (size_t call = 1; !model; call++) {
        allocation_log log = {.failing_call = call};
        const karst_vox_desc desc = {.allocator = logging_allocator(&log)};
        karst_error error;
        const karst_result result = karst_vox_load("scène one.VOX", &desc, &model, NULL, &error);
        if (log.calls >= call) {
            assert_fails(result, KARST_ERROR_MEMORY, error, "one.VOX: out of memory");
        } else {
            assert_ok(result);
            assert_int_equal(karst_model_get_info(model)->voxels, 2);
        }
        karst_model_destroy(model);
        assert_int_equal(log.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(any_damaged_byte_gives_a_model_or_a_message),
        cmocka_unit_test(a_tiny_file_that_declares_a_huge_one_is_refused),
        cmocka_unit_test(missing_parts_are_named),
        cmocka_unit_test(impossible_poses_are_refused),
        cmocka_unit_test(translations_that_would_wrap_round_are_refused),
        cmocka_unit_test(a_scene_too_wide_for_a_world_is_refused),
        cmocka_unit_test(cyclic_deep_and_fanning_graphs_are_refused),
        cmocka_unit_test(too_many_links_are_refused_before_any_is_followed),
        cmocka_unit_test(scenes_that_multiply_a_model_past_the_limits_are_refused),
        TEST_IN_FOLDER(messages_name_the_file_and_the_cause),
        TEST_IN_FOLDER(each_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
