// An export appears whole or not at all, and never harms what was there.
#include "io/support/folder.h"
#include "io/support/meshes.h"
#include "support/allocator.h"

#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static karst_export *open_with_chunks(const char *path, const karst_export_desc *desc, int chunks,
                                      karst_error *error) {
    karst_export *writer;
    if (karst_export_open(path, desc, &writer, error) != KARST_OK) {
        return NULL;
    }
    const karst_block_triangles triangles = random_triangles(1, 4000, 2000);
    for (int chunk = 0; chunk < chunks; chunk++) {
        // A failure is left for karst_export_finish to repeat.
        karst_export_add_triangles(writer, &triangles, NULL, (karst_int3){64 * chunk, 0, 0}, NULL);
    }
    free_triangles(triangles);
    return writer;
}

static karst_result export_chunks(const char *path, const karst_export_desc *desc, int chunks,
                                  karst_error *error) {
    karst_export *writer = open_with_chunks(path, desc, chunks, error);
    return writer ? karst_export_finish(writer, error) : error->code;
}

static struct stat status_of(const char *path) {
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status;
}

typedef struct file_name {
    char text[64];
} file_name;

static file_name temporary_file(void) {
    glob_t found;
    file_name name;
    assert_int_equal(glob(".karst-*.tmp", 0, NULL, &found), 0);
    (void)snprintf(name.text, sizeof name.text, "%s", found.gl_pathv[0]);
    globfree(&found);
    return name;
}

static void put_old_file(const char *path) {
    write_file(path, "old", 3);
}

// Checks that the old file is all that the folder holds, and removes it.
static void take_old_file(const char *path) {
    assert_file_says(path, "old");
    assert_int_equal(unlink(path), 0);
    assert_int_equal(count_files(), 0);
}

TEST(nothing_to_export_is_a_failure_that_says_so) {
    FOR_EACH_MESH_PATH {
        karst_error error;
        put_old_file(path);
        assert_fails(export_chunks(path, NULL, 0, &error), KARST_ERROR_ARGUMENT, error,
                     "nothing to export");
        take_old_file(path);
    }
}

TEST(an_abandoned_export_leaves_nothing) {
    FOR_EACH_MESH_PATH {
        put_old_file(path);
        karst_export_abandon(open_with_chunks(path, NULL, 5, NULL));
        take_old_file(path);
    }
}

TEST(an_interrupted_export_leaves_only_its_temporary_file) {
    FOR_EACH_MESH_PATH {
        karst_export *writer = open_with_chunks(path, NULL, 5, NULL);
        assert_int_equal(unlink(temporary_file().text), 0);
        assert_int_equal(count_files(), 0);
        karst_export_abandon(writer);
    }
}

TEST(a_disk_that_fills_at_any_point_is_reported) {
    FOR_EACH_MESH_PATH {
        karst_error error;
        assert_ok(export_chunks(path, NULL, 5, &error));
        const size_t size = (size_t)status_of(path).st_size;
        for (uint32_t trial = 0; trial < 16; trial++) {
            put_old_file(path);
            limit_file_size(size * (trial / 2 + 1) / 8 - 1);
            const karst_result result =
                export_chunks(path, &(karst_export_desc){.use_thread = trial % 2}, 5, &error);
            lift_file_size_limit();
            assert_fails(result, KARST_ERROR_SYSTEM, error, "cannot write it: File too large");
            assert_memory_equal(error.message, path, strlen(path));
            take_old_file(path);
        }
    }
}

static void fail_each_allocation(uint32_t use_thread) {
    FOR_EACH_MESH_PATH {
        karst_result result = KARST_ERROR_MEMORY;
        for (size_t call = 1; result != KARST_OK; call++) {
            allocation_log log = {.failing_call = call};
            karst_error error;
            put_old_file(path);
            const karst_export_desc desc = {.use_thread = use_thread,
                                            .allocator = logging_allocator(&log)};
            result = export_chunks(path, &desc, 2, &error);
            if (log.calls >= call) {
                assert_fails(result, KARST_ERROR_MEMORY, error, "out of memory");
                take_old_file(path);
            } else {
                assert_ok(result);
                assert_int_equal(unlink(path), 0);
            }
            assert_int_equal(log.bytes, 0);
        }
    }
}

TEST(each_allocation_can_fail) {
    fail_each_allocation(0);
    fail_each_allocation(1);
}

TEST(a_thread_writes_the_same_bytes_and_can_be_abandoned) {
    const karst_export_desc threaded = {.use_thread = 1};
    FOR_EACH_MESH_PATH {
        karst_error error;
        char *bytes[2];
        size_t sizes[2];
        for (int run = 0; run < 2; run++) {
            assert_ok(export_chunks(path, run ? &threaded : NULL, 40, &error));
            bytes[run] = read_file(path, &sizes[run]);
            assert_int_equal(unlink(path), 0);
        }
        assert_int_equal(sizes[0], sizes[1]);
        assert_true(memcmp(bytes[0], bytes[1], sizes[0]) == 0);
        free(bytes[0]);
        free(bytes[1]);
        karst_export_abandon(open_with_chunks(path, &threaded, 5, NULL));
        assert_int_equal(count_files(), 0);
    }
}

TEST(memory_does_not_grow_with_the_mesh) {
    FOR_EACH_MESH_PATH {
        allocation_log log = {0};
        karst_export *writer = open_with_chunks(
            path, &(karst_export_desc){.allocator = logging_allocator(&log)}, 64, NULL);
        assert_in_range(log.bytes, 1, 1 << 20);
        assert_true(status_of(temporary_file().text).st_size > 8 << 20);
        karst_export_abandon(writer);
    }
}

TEST(unusable_paths_are_refused_at_the_start) {
    static const char *const cases[][2] = {
        {"missing/a.glb", "missing/a.glb: its folder does not exist"},
        {"folder.glb", "folder.glb: it is a folder"},
        {"pipe.glb", "pipe.glb: it is a pipe"},
        {"pipe.glb/a.glb", "Not a directory"},
        {"broken.glb", "broken.glb: it is a link to a file that does not exist"},
    };
    assert_int_equal(mkdir("folder.glb", 0700), 0);
    assert_int_equal(mkfifo("pipe.glb", 0600), 0);
    assert_int_equal(symlink("gone.glb", "broken.glb"), 0);
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const char *path = cases[index][0], *words = cases[index][1];
        karst_export *writer;
        karst_error error;
        assert_fails(karst_export_open(path, NULL, &writer, &error), KARST_ERROR_SYSTEM, error,
                     words);
        assert_null(writer);
        assert_fails(karst_output_check(path, &error), KARST_ERROR_SYSTEM, error, words);
    }
    assert_ok(karst_output_check("new.png", NULL));
    assert_int_equal(count_files(), 3);
}

TEST(a_new_file_follows_the_umask_and_a_replaced_one_keeps_its_permissions_and_links) {
    karst_error error;
    const mode_t mask = umask(027);
    assert_ok(export_chunks("a.obj", NULL, 1, &error));
    umask(mask);
    const struct stat first = status_of("a.obj");
    assert_int_equal(first.st_mode & 0777, 0640);

    assert_int_equal(chmod("a.obj", 0604), 0);
    assert_int_equal(symlink("a.obj", "link.obj"), 0);
    assert_ok(export_chunks("link.obj", NULL, 2, &error));
    assert_true(S_ISLNK(status_of("link.obj").st_mode));
    assert_int_equal(status_of("a.obj").st_mode & 0777, 0604);
    assert_true(status_of("a.obj").st_size > first.st_size);
    assert_int_equal(count_files(), 2);
}

TEST(a_mesh_that_cannot_fit_is_refused_ahead_and_spoils_nothing) {
    karst_error error;
    karst_export *glb = open_with_chunks("a.glb", NULL, 1, NULL);
    karst_export *ply = open_with_chunks("a.ply", NULL, 1, NULL);
    assert_ok(karst_export_check_room(glb, 1000, 1000, NULL));
    assert_fails(karst_export_check_room(glb, 1 << 27, 1 << 26, &error), KARST_ERROR_LIMIT, error,
                 "a.glb: the mesh would take at least 4.4 GB, past the 4 GB");
    assert_fails(karst_export_check_room(ply, 1U << 31, 1, &error), KARST_ERROR_LIMIT, error,
                 "2147 million vertices");
    assert_fails(karst_export_check_room(ply, 3, UINT64_MAX / 16, &error), KARST_ERROR_LIMIT, error,
                 "GB free");
    assert_fails(karst_export_check_room(NULL, 3, 1, &error), KARST_ERROR_ARGUMENT, error, "NULL");
    assert_ok(karst_export_finish(glb, NULL));
    assert_ok(karst_export_finish(ply, NULL));
}

TEST(exports_can_run_side_by_side_in_one_folder) {
    karst_export *first = open_with_chunks("first.ply", NULL, 1, NULL);
    karst_export *second = open_with_chunks("second.ply", NULL, 2, NULL);
    assert_ok(karst_export_finish(first, NULL));
    assert_ok(karst_export_finish(second, NULL));
    assert_true(status_of("first.ply").st_size < status_of("second.ply").st_size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(nothing_to_export_is_a_failure_that_says_so),
        TEST_IN_FOLDER(an_abandoned_export_leaves_nothing),
        TEST_IN_FOLDER(an_interrupted_export_leaves_only_its_temporary_file),
        TEST_IN_FOLDER(a_disk_that_fills_at_any_point_is_reported),
        TEST_IN_FOLDER(each_allocation_can_fail),
        TEST_IN_FOLDER(a_thread_writes_the_same_bytes_and_can_be_abandoned),
        TEST_IN_FOLDER(memory_does_not_grow_with_the_mesh),
        TEST_IN_FOLDER(unusable_paths_are_refused_at_the_start),
        TEST_IN_FOLDER(
            a_new_file_follows_the_umask_and_a_replaced_one_keeps_its_permissions_and_links),
        TEST_IN_FOLDER(a_mesh_that_cannot_fit_is_refused_ahead_and_spoils_nothing),
        TEST_IN_FOLDER(exports_can_run_side_by_side_in_one_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
