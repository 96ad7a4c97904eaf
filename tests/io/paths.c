// Paths are UTF-8 on every system. On Windows this runs against the DLLs, as they are shipped.
#include "io/support/folder.h"
#include "karst/export.h"
#include "karst/save_file.h"
#include "karst/volume.h"

#include <stdio.h>

// No code page holds all of these, and the last takes two units of UTF-16.
#define NAME "h\u00F6hle \u043C\u0438\u0440 \u4E16\u754C \U0001F30B"
#define TEN_TIMES(text) text text text text text text text text text text
#define LONG_NAME NAME TEN_TIMES("past Windows' MAX_PATH")

// These go round Karst, to show that its files bear the names that other programs see.
#ifdef _WIN32
#define OPEN(path, mode) _wfopen(L"" path, L"" mode)
#define REMOVE(path) assert_int_equal(_wremove(L"" path), 0)
#else
#define OPEN(path, mode) fopen(path, mode)
#define REMOVE(path) assert_int_equal(remove(path), 0)
#endif

static const karst_int3 marked = {3, 70, -5};

static karst_world *open_world(const char *path, karst_save_access access, karst_save **save) {
    karst_save_desc settings = karst_save_defaults();
    settings.access = access;
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_hills(NULL);
    desc.outputs = 0;
    desc.query_distance = 8;
    karst_world *world = NULL;
    karst_error error;
    if (karst_save_open(path, &settings, &desc, save, &error) != KARST_OK) {
        fail_msg("%s", error.message);
    }
    assert_ok(karst_world_create(&desc, &world, NULL));
    const karst_vec3 position = {marked.x, marked.y, marked.z};
    assert_ok(karst_world_add_viewer(world, position, NULL, NULL));
    settle_world(world);
    return world;
}

TEST(a_save_is_written_and_read_back) {
    karst_save *save;
    karst_world *world = open_world(NAME ".karst", KARST_SAVE_CREATE, &save);
    assert_ok(karst_world_set_block(world, marked, KARST_BRICK, NULL));
    assert_ok(karst_world_close(world, NULL));
    karst_save_close(save);

    karst_error error;
    karst_world_desc desc = karst_world_defaults();
    const karst_save_desc anew = {.access = KARST_SAVE_CREATE};
    assert_true(karst_save_open(NAME ".karst", &anew, &desc, &save, &error) < 0);
    assert_non_null(strstr(error.message, NAME ".karst: "));

    world = open_world(NAME ".karst", KARST_SAVE_OPEN, &save);
    karst_block block;
    assert_ok(karst_world_get_block(world, marked, &block, NULL));
    assert_int_equal(block, KARST_BRICK);
    karst_save_report report;
    assert_ok(karst_save_check(save, &report, NULL));
    assert_true(report.edited_chunks == 1 && report.damaged == 0);
    assert_ok(karst_world_close(world, NULL));
    karst_save_close(save);
    REMOVE(NAME ".karst");
    assert_int_equal(count_files(), 0);
}

static void export_triangles(const char *path, int count) {
    const karst_smooth_vertex vertices[3] = {{.position = {1, 0, 0}, .normal = {0, INT16_MAX, 0}},
                                             {.position = {0, 0, 0}, .normal = {0, INT16_MAX, 0}},
                                             {.position = {0, 0, 1}, .normal = {0, INT16_MAX, 0}}};
    const karst_smooth_triangles triangle = {.vertices = vertices,
                                             .vertex_count = 3,
                                             .indices = (const uint32_t[]){0, 1, 2},
                                             .index_count = 3};
    karst_export *writer;
    assert_ok(karst_export_open(path, NULL, &writer, NULL));
    for (int i = 0; i < count; i++) {
        assert_ok(karst_export_add_triangles(writer, NULL, &triangle, (karst_int3){0, i, 0}, NULL));
    }
    assert_ok(karst_export_finish(writer, NULL));
}

static long size_of(FILE *file) {
    assert_non_null(file);
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    const long size = ftell(file);
    assert_int_equal(fclose(file), 0);
    return size;
}

TEST(an_export_is_created_and_replaced_and_leaves_nothing_else) {
    export_triangles(NAME ".ply", 1);
    const long first_size = size_of(OPEN(NAME ".ply", "rb"));
    export_triangles(NAME ".ply", 2);
    assert_true(size_of(OPEN(NAME ".ply", "rb")) > first_size);
    assert_int_equal(count_files(), 1);
    REMOVE(NAME ".ply");
}

TEST(a_long_path_works_too) {
    export_triangles(LONG_NAME ".obj", 1);
    export_triangles(LONG_NAME ".obj", 2);
    assert_int_equal(count_files(), 1);
    REMOVE(LONG_NAME ".obj");
}

TEST(a_file_is_read_as_bytes_and_not_as_text) {
    FILE *file = OPEN(NAME "_2x2x1_uint8.raw", "wb");
    assert_non_null(file);
    assert_int_equal(fwrite("\r\n\x1A\xFF", 4, 1, file), 1);
    assert_int_equal(fclose(file), 0);
    karst_volume *volume;
    assert_ok(karst_volume_load(NAME "_2x2x1_uint8.raw", NULL, &volume, NULL));
    karst_volume_destroy(volume);
    REMOVE(NAME "_2x2x1_uint8.raw");
}

TEST(failures_name_the_path_and_the_cause) {
    karst_error error;
    karst_volume *volume;
    assert_fails(karst_volume_load(NAME "_1x1x1_uint8.raw", NULL, &volume, &error),
                 KARST_ERROR_SYSTEM, error, NAME "_1x1x1_uint8.raw: cannot open it: No such file");
    assert_fails(karst_output_check(NAME "/a.obj", &error), KARST_ERROR_SYSTEM, error,
                 NAME "/a.obj: its folder does not exist");
    assert_fails(karst_output_check(".", &error), KARST_ERROR_SYSTEM, error, "it is a folder");
#ifdef _WIN32
    assert_fails(karst_output_check("NUL", &error), KARST_ERROR_SYSTEM, error, "a device");
    assert_fails(karst_output_check("h\xF6hle.obj", &error), KARST_ERROR_SYSTEM, error,
                 "cannot create it");
#endif

    karst_export *writer;
    assert_ok(karst_export_open(NAME ".ply", NULL, &writer, NULL));
    assert_fails(karst_export_check_room(writer, 3, UINT64_MAX / 16, &error), KARST_ERROR_LIMIT,
                 error, "GB free");
    karst_export_abandon(writer);
    assert_int_equal(count_files(), 0);
}

TEST(a_format_works_unless_the_build_leaves_it_out) {
    karst_error error;
    const karst_result picture = karst_png_write("a.png", &(karst_rgba){0}, 1, 1, &error);
    if (HAS_PNG) {
        assert_ok(picture);
    } else {
        assert_fails(picture, KARST_ERROR_FORMAT, error, "a.png: this build of Karst has no PNG");
    }
    karst_export *writer;
    const karst_result mesh = karst_export_open("a.glb", NULL, &writer, &error);
    if (HAS_GLTF) {
        assert_ok(mesh);
    } else {
        assert_fails(mesh, KARST_ERROR_FORMAT, error, "a.glb: this build of Karst has no glTF");
    }
    karst_export_abandon(writer);
    assert_int_equal(count_files(), HAS_PNG);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(a_save_is_written_and_read_back),
        TEST_IN_FOLDER(an_export_is_created_and_replaced_and_leaves_nothing_else),
        TEST_IN_FOLDER(a_long_path_works_too),
        TEST_IN_FOLDER(a_file_is_read_as_bytes_and_not_as_text),
        TEST_IN_FOLDER(failures_name_the_path_and_the_cause),
        TEST_IN_FOLDER(a_format_works_unless_the_build_leaves_it_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
