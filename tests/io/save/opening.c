// Creating and opening files, and refusing to.
#include "io/save/support.h"

#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NOBODY = 65534 };
enum { READ_VERSION_AT = 19, TEXT_ENCODING_AT = 59, FRAGMENTS_AT = 7 }; // The last is in any page.

// SQLite needs a file's whole path, which another user may not be able to follow into the build.
static int enter_public_folder(void **state) {
    return chdir("/tmp") == 0 ? enter_folder(state) : -1;
}

static void die_on_writing_past(size_t size) {
    limit_file_size(size);
    assert_true(signal(SIGXFSZ, SIG_DFL) != SIG_ERR);
}

static void create_world(const char *path) {
    opened file = must_open(path, KARST_SAVE_CREATE);
    assert_true(karst_save_get_info(file.save)->is_new);
    assert_ok(write_noise(&file, chunk_key(1), 3000, 1));
    karst_save_close(file.save);
}

static void change_byte(const char *path, long offset, int value) {
    FILE *file = fopen(path, "r+b");
    assert_true(file && fseek(file, offset, SEEK_SET) == 0 && fputc(value, file) == value);
    assert_int_equal(fclose(file), 0);
}

static void assert_opens(const char *path, karst_save_access access) {
    opened file = must_open(path, access);
    const karst_save_info *info = karst_save_get_info(file.save);
    assert_true(!info->is_new && info->format == 2 && info->kind == KARST_TERRAIN_HILLS);
    assert_int_equal(!file.desc.store.write, access == KARST_SAVE_READ);
    assert_holds_noise(&file, chunk_key(1), 3000, 1);
    assert_ok(report_of(&file).first_fault.code);
    karst_save_close(file.save);
}

static void assert_always_refused(const char *cause) {
    assert_refused(WORLD, KARST_SAVE_OPEN_OR_CREATE, KARST_ERROR_FORMAT, cause);
    assert_refused(WORLD, KARST_SAVE_OPEN, KARST_ERROR_FORMAT, cause);
    assert_refused(WORLD, KARST_SAVE_READ, KARST_ERROR_FORMAT, cause);
    assert_refused(WORLD, KARST_SAVE_CREATE, KARST_ERROR_SYSTEM, "exists already");
    assert_int_equal(remove(WORLD), 0);
}

TEST(opening_and_closing_changes_no_byte_and_leaves_one_file) {
    create_world(WORLD);
    const snapshot before = take_snapshot(WORLD);
    assert_opens(WORLD, KARST_SAVE_OPEN_OR_CREATE);
    assert_opens(WORLD, KARST_SAVE_OPEN);
    assert_opens(WORLD, KARST_SAVE_READ);
    assert_unchanged(WORLD, before);
    assert_int_equal(count_files(), 1);
}

TEST(what_is_not_a_world_is_refused_untouched) {
    write_file(WORLD, "", 0);
    assert_always_refused("not a Karst world: it is empty");
    write_file(WORLD, "Dear diary", 10);
    assert_always_refused("not an SQLite database");
    run_sql(WORLD, "CREATE TABLE notes(text)");
    assert_always_refused("another program's SQLite database");
    run_sql(WORLD, "PRAGMA journal_mode = WAL; CREATE TABLE notes(text)");
    assert_always_refused("another program's SQLite database");

    opened file;
    assert_int_equal(mkdir(WORLD, 0700), 0);
    assert_fails(try_open(WORLD, 0, &file), KARST_ERROR_SYSTEM, file.error, "a folder");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_fails(try_open("pipe", 0, &file), KARST_ERROR_SYSTEM, file.error, "a pipe");
}

TEST(a_newer_or_altered_world_is_refused_untouched) {
    static const char *const cases[][2] = {
        {"PRAGMA user_version = 3", "newer Karst: its format version is 3"},
        {"PRAGMA journal_mode = WAL", "write-ahead log"},
        {"DROP TABLE damaged", "tables have been altered"},
        {"CREATE TRIGGER t AFTER INSERT ON ENTRIES BEGIN DELETE FROM contents; END", "altered"},
        {"DROP TABLE contents; CREATE VIEW contents(id, frame) AS WITH RECURSIVE r(n) AS "
         "(SELECT 1 UNION SELECT n + 1 FROM r) SELECT n, n FROM r",
         "altered"},
        {"UPDATE terrain SET frame = x'00'", "the terrain's part"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        create_world(WORLD);
        run_sql(WORLD, cases[i][0]);
        assert_always_refused(cases[i][1]);
    }
    create_world(WORLD);
    change_byte(WORLD, READ_VERSION_AT, 2);
    assert_always_refused("write-ahead log");
    create_world(WORLD);
    change_byte(WORLD, TEXT_ENCODING_AT, 2);
    assert_always_refused("not UTF-8");
    create_world(WORLD);
    assert_int_equal(truncate(WORLD, 4096), 0);
    assert_always_refused("damaged or missing");
}

TEST(a_world_that_another_program_has_tidied_still_opens) {
    create_world(WORLD);
    run_sql(WORLD, "CREATE TABLE notes(text); ANALYZE; PRAGMA page_size = 4096; VACUUM");
    assert_opens(WORLD, KARST_SAVE_OPEN);
}

TEST(checking_a_file_evaluates_nothing_in_a_further_table) {
    create_world(WORLD);
    run_sql(WORLD, "CREATE TABLE notes(n CHECK (n > 0)); PRAGMA ignore_check_constraints = ON; "
                   "INSERT INTO notes VALUES (0)");
    assert_opens(WORLD, KARST_SAVE_READ);

    // Its own tables are still checked: no record is read from this one.
    const long page = (long)run_sql(WORLD, "INSERT INTO damaged(x) VALUES (1); SELECT rootpage "
                                           "FROM sqlite_schema WHERE name = 'damaged'");
    change_byte(WORLD, (page - 1) * 1024 + FRAGMENTS_AT, 9);
    const opened file = must_open(WORLD, KARST_SAVE_READ);
    assert_int_equal(report_of(&file).first_fault.code, KARST_ERROR_FORMAT);
    karst_save_close(file.save);
}

TEST(a_stray_write_ahead_log_does_not_reach_a_new_world) {
    write_file(WORLD "-wal", "old", 3);
    create_world(WORLD);
    assert_int_equal(count_files(), 1);
    assert_opens(WORLD, KARST_SAVE_OPEN);
}

TEST(a_path_is_only_ever_a_path) {
    static const char *const paths[] = {":memory:", "file:x?mode=memory", "file:%41#b",
                                        "-a 'b' \"c\";", "мой мир 世界 é.karst"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        create_world(paths[i]);
        assert_opens(paths[i], KARST_SAVE_OPEN);
        assert_opens(paths[i], KARST_SAVE_READ);
        assert_int_equal(remove(paths[i]), 0);
        assert_int_equal(count_files(), 0);
    }
}

TEST(bad_paths_and_arguments_are_refused_and_leave_nothing) {
    opened file;
    assert_fails(try_open(WORLD, KARST_SAVE_OPEN, &file), KARST_ERROR_SYSTEM, file.error,
                 "no such file");
    assert_fails(try_open(WORLD, KARST_SAVE_READ, &file), KARST_ERROR_SYSTEM, file.error,
                 "no such file");
    assert_fails(try_open("no/world", 0, &file), KARST_ERROR_SYSTEM, file.error,
                 "folder does not exist");
    char no_room_for_a_journal[253] = {0};
    memset(no_room_for_a_journal, 'a', sizeof no_room_for_a_journal - 1);
    assert_fails(try_open(no_room_for_a_journal, 0, &file), KARST_ERROR_SYSTEM, file.error,
                 "too long");
    assert_fails(try_open("", 0, &file), KARST_ERROR_ARGUMENT, file.error, "path");
    assert_fails(try_open(NULL, 0, &file), KARST_ERROR_ARGUMENT, file.error, "path");
    assert_fails(try_open(WORLD, 4, &file), KARST_ERROR_ARGUMENT, file.error, "access");
    assert_int_equal(karst_save_open(WORLD, NULL, NULL, &file.save, NULL), KARST_ERROR_ARGUMENT);
    assert_int_equal(karst_save_open(WORLD, NULL, &file.desc, NULL, NULL), KARST_ERROR_ARGUMENT);
    assert_int_equal(karst_save_check(NULL, NULL, NULL), KARST_ERROR_ARGUMENT);
    assert_int_equal(count_files(), 0);
}

TEST(a_path_too_long_for_sqlite_is_refused_before_anything_is_made) {
    char folder[241] = {0}, path[2 * sizeof folder];
    memset(folder, 'a', sizeof folder - 1);
    assert_true(snprintf(path, sizeof path, "%s/%s", folder, folder) > 0);
    assert_int_equal(mkdir(folder, 0700), 0);
    opened file;
    assert_fails(try_open(path, 0, &file), KARST_ERROR_LIMIT, file.error, "path is too long");
    assert_int_equal(rmdir(folder), 0);
}

TEST(a_read_only_folder_or_file_can_be_read_and_not_written) {
    create_world(WORLD);
    create_world("locked");
    assert_true(chmod(WORLD, 0666) == 0 && chmod("locked", 0444) == 0 && chmod(".", 0555) == 0);
    const pid_t child = start_child();
    if (child == 0) {
        assert_true(geteuid() != 0 || setuid(NOBODY) == 0); // Root may write anywhere.
        assert_opens(WORLD, KARST_SAVE_READ);
        assert_opens("locked", KARST_SAVE_READ);
        assert_refused(WORLD, KARST_SAVE_OPEN, KARST_ERROR_SYSTEM, "its folder is read-only");
        assert_refused("locked", KARST_SAVE_OPEN, KARST_ERROR_SYSTEM, "it is read-only");
        opened file;
        assert_fails(try_open("new", 0, &file), KARST_ERROR_SYSTEM, file.error,
                     "Permission denied");
        _exit(0);
    }
    const int ending = finish_child(child);
    assert_int_equal(chmod(".", 0700), 0);
    assert_int_equal(ending, 0);
    assert_int_equal(count_files(), 2);
}

TEST(a_creation_that_fails_or_is_killed_leaves_no_world) {
    opened file;
    limit_file_size(2048);
    const karst_result result = try_open(WORLD, 0, &file);
    lift_file_size_limit();
    assert_fails(result, KARST_ERROR_SYSTEM, file.error, "cannot write it: File too large");
    assert_int_equal(count_files(), 0);

    const pid_t child = start_child();
    if (child == 0) {
        die_on_writing_past(2048);
        _exit(try_open(WORLD, 0, &file));
    }
    assert_int_equal(finish_child(child), SIGXFSZ);
    create_world(WORLD);
}

static void kill_in_a_commit(void) {
    const pid_t child = start_child();
    if (child == 0) {
        opened file = must_open(WORLD, KARST_SAVE_OPEN);
        die_on_writing_past(200000);
        _exit(write_noise(&file, chunk_key(1), 400000, 2));
    }
    assert_int_equal(finish_child(child), SIGXFSZ);
    assert_int_equal(access(WORLD "-journal", F_OK), 0);
}

TEST(a_commit_that_was_cut_short_is_undone_by_a_reader_or_a_writer) {
    create_world(WORLD);
    for (karst_save_access access = KARST_SAVE_OPEN; access <= KARST_SAVE_READ; access++) {
        const snapshot before = take_snapshot(WORLD);
        kill_in_a_commit();
        assert_opens(WORLD, access);
        assert_unchanged(WORLD, before);
        assert_int_equal(count_files(), 1);
    }
}

TEST(the_journal_of_a_deleted_world_does_not_reach_a_new_one) {
    create_world(WORLD);
    kill_in_a_commit();
    assert_int_equal(remove(WORLD), 0);
    opened file = must_open(WORLD, KARST_SAVE_CREATE);
    assert_int_equal(report_of(&file).edited_chunks, 0);
    assert_ok(report_of(&file).first_fault.code);
    karst_save_close(file.save);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(opening_and_closing_changes_no_byte_and_leaves_one_file),
        TEST_IN_FOLDER(what_is_not_a_world_is_refused_untouched),
        TEST_IN_FOLDER(a_newer_or_altered_world_is_refused_untouched),
        TEST_IN_FOLDER(a_world_that_another_program_has_tidied_still_opens),
        TEST_IN_FOLDER(checking_a_file_evaluates_nothing_in_a_further_table),
        TEST_IN_FOLDER(a_stray_write_ahead_log_does_not_reach_a_new_world),
        TEST_IN_FOLDER(a_path_is_only_ever_a_path),
        TEST_IN_FOLDER(bad_paths_and_arguments_are_refused_and_leave_nothing),
        TEST_IN_FOLDER(a_path_too_long_for_sqlite_is_refused_before_anything_is_made),
        TEST_IN_FOLDER(a_creation_that_fails_or_is_killed_leaves_no_world),
        TEST_IN_FOLDER(a_commit_that_was_cut_short_is_undone_by_a_reader_or_a_writer),
        TEST_IN_FOLDER(the_journal_of_a_deleted_world_does_not_reach_a_new_one),
        cmocka_unit_test_setup_teardown(a_read_only_folder_or_file_can_be_read_and_not_written,
                                        enter_public_folder, remove_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
