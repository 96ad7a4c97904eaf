// One writer and any number of readers, in threads and in processes.
#include "io/save/support.h"

#include <pthread.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

static void assert_is_taken(void) {
    opened second;
    assert_fails(try_open(WORLD, KARST_SAVE_OPEN_OR_CREATE, &second), KARST_ERROR_SYSTEM,
                 second.error, WORLD ": it is in use: another writer");
}

// Each of its records has its size for a seed.
static void assert_is_whole(opened *file, karst_record_key key) {
    snapshot record;
    assert_ok(read_record(file, key, &record));
    uint8_t *expected = noise_of(record.size, (uint32_t)record.size);
    assert_true(record.size > 0 && memcmp(record.bytes, expected, record.size) == 0);
    free(expected);
    free(record.bytes);
}

// Starts a process that writes for ever, and waits for its first commit.
static pid_t start_writer(void) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const pid_t child = start_child();
    if (child == 0) {
        alarm(60); // In case the test fails before it kills this.
        opened file = must_open(WORLD, KARST_SAVE_OPEN_OR_CREATE);
        // Neither of these may take the lock away as it closes.
        assert_is_taken();
        karst_save_close(must_open(WORLD, KARST_SAVE_READ).save);
        for (uint32_t size = 3000;; size++) {
            assert_ok(write_noise(&file, chunk_key(1), size, size));
            assert_true(size > 3000 || write(ends[1], "", 1) == 1);
            nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        }
    }
    close(ends[1]);
    assert_int_equal(read(ends[0], &(char){0}, 1), 1);
    close(ends[0]);
    return child;
}

TEST(a_second_writer_in_this_process_is_refused_until_the_first_closes) {
    opened first = must_open(WORLD, KARST_SAVE_CREATE);
    assert_is_taken();
    assert_ok(write_noise(&first, chunk_key(1), 100, 1));
    assert_int_equal(symlink(WORLD, "link"), 0);
    assert_refused("link", KARST_SAVE_OPEN, KARST_ERROR_SYSTEM, "another writer");
    karst_save_close(first.save);
    karst_save_close(must_open(WORLD, KARST_SAVE_OPEN).save);
}

TEST(another_process_lets_readers_in_and_keeps_writers_out_until_it_is_killed) {
    const pid_t writer = start_writer();
    opened reader = must_open(WORLD, KARST_SAVE_READ);
    for (int i = 0; i < 30; i++) {
        assert_is_taken();
        assert_is_whole(&reader, chunk_key(1));
        assert_ok(report_of(&reader).first_fault.code);
    }
    assert_int_equal(kill(writer, SIGKILL), 0);
    assert_int_equal(finish_child(writer), SIGKILL);
    opened next = must_open(WORLD, KARST_SAVE_OPEN);
    assert_ok(write_noise(&next, chunk_key(1), 50, 50));
    assert_holds_noise(&reader, chunk_key(1), 50, 50);
    karst_save_close(next.save);
    karst_save_close(reader.save);
}

// A connection with a shared lock and no more, like a writer between two transactions.
typedef struct holder {
    sqlite3 *connection;
    sqlite3_stmt *pin;
    pthread_t newcomer;
    opened file; // The newcomer's.
    atomic_bool is_answered;
} holder;

static void *come_to_write(void *context) {
    holder *held = context;
    (void)try_open(WORLD, KARST_SAVE_OPEN, &held->file);
    held->is_answered = true;
    return NULL;
}

static void await_newcomer(holder *held, bool keeps_others_out) {
    sqlite3_file *file = NULL;
    sqlite3_file_control(held->connection, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    for (int is_reserved = !keeps_others_out; (is_reserved != 0) != keeps_others_out;) {
        assert_false(held->is_answered);
        sqlite3_sleep(1);
        assert_int_equal(file->pMethods->xCheckReservedLock(file, &is_reserved), SQLITE_OK);
    }
}

// Returns when a newcomer has tried to become the writer, made way, and tried again.
static void hold_against_a_newcomer(holder *held) {
    karst_save_close(must_open(WORLD, KARST_SAVE_CREATE).save);
    assert_int_equal(sqlite3_open(WORLD, &held->connection), SQLITE_OK);
    sqlite3_prepare_v2(held->connection, "PRAGMA schema_version", -1, &held->pin, NULL);
    assert_int_equal(sqlite3_step(held->pin), SQLITE_ROW);
    assert_int_equal(pthread_create(&held->newcomer, NULL, come_to_write, held), 0);
    await_newcomer(held, true);
    await_newcomer(held, false);
    await_newcomer(held, true);
}

static void let_go(holder *held) {
    sqlite3_finalize(held->pin);
    assert_int_equal(sqlite3_close(held->connection), SQLITE_OK);
}

TEST(a_second_writer_makes_way_for_one_that_is_between_transactions) {
    holder first = {0};
    hold_against_a_newcomer(&first);
    while (sqlite3_exec(first.connection, "BEGIN IMMEDIATE", NULL, NULL, NULL) == SQLITE_BUSY) {
        sqlite3_sleep(1);
    }
    pthread_join(first.newcomer, NULL);
    let_go(&first);
    assert_non_null(strstr(first.file.error.message, "another writer"));
}

TEST(a_writer_waits_for_a_slow_reader) {
    holder reader = {0};
    hold_against_a_newcomer(&reader);
    let_go(&reader);
    pthread_join(reader.newcomer, NULL);
    assert_non_null(reader.file.save);
    assert_ok(write_noise(&reader.file, chunk_key(1), 100, 1));
    karst_save_close(reader.file.save);
}

TEST(the_file_alone_holds_every_write_while_it_is_still_open) {
    opened file = must_open(WORLD, KARST_SAVE_CREATE);
    assert_ok(write_noise(&file, chunk_key(1), 5000, 1));
    assert_int_equal(count_files(), 1);
    const snapshot now = take_snapshot(WORLD);
    write_file("copy", now.bytes, now.size);
    free(now.bytes);
    karst_save_close(file.save);
    file = must_open("copy", KARST_SAVE_OPEN);
    assert_holds_noise(&file, chunk_key(1), 5000, 1);
    karst_save_close(file.save);
}

TEST(a_write_to_a_deleted_file_fails) {
    opened file = must_open(WORLD, KARST_SAVE_CREATE);
    assert_int_equal(unlink(WORLD), 0);
    assert_fails(write_noise(&file, chunk_key(1), 100, 1), KARST_ERROR_SYSTEM, file.error,
                 "moved or deleted");
    karst_save_close(file.save);
}

static void *create(void *context) {
    opened *file = context;
    (void)try_open(WORLD, KARST_SAVE_CREATE, file);
    return NULL;
}

TEST(of_several_creators_one_wins) {
    for (int round = 0; round < 5; round++) {
        opened files[3];
        pthread_t threads[COUNT_OF(files)];
        for (size_t i = 0; i < COUNT_OF(files); i++) {
            assert_int_equal(pthread_create(&threads[i], NULL, create, &files[i]), 0);
        }
        int winners = 0;
        for (size_t i = 0; i < COUNT_OF(files); i++) {
            pthread_join(threads[i], NULL);
            winners += files[i].save != NULL;
            assert_true(files[i].save || strstr(files[i].error.message, "exists already"));
            karst_save_close(files[i].save);
        }
        assert_int_equal(winners, 1);
        assert_int_equal(unlink(WORLD), 0);
        assert_int_equal(count_files(), 0);
    }
}

static void *read_often(void *context) {
    for (int i = 0; i < 500; i++) {
        assert_is_whole(context, chunk_key(1));
    }
    return NULL;
}

TEST(threads_read_whole_records_during_writes) {
    opened file = must_open(WORLD, KARST_SAVE_CREATE);
    assert_ok(write_noise(&file, chunk_key(1), 10, 10));
    opened views[] = {file, file, file};
    pthread_t threads[COUNT_OF(views)];
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, read_often, &views[i]), 0);
    }
    for (uint32_t size = 1000; size < 20000; size += 1000) {
        assert_ok(write_noise(&file, chunk_key(1), size, size));
    }
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        pthread_join(threads[i], NULL);
    }
    karst_save_close(file.save);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(a_second_writer_in_this_process_is_refused_until_the_first_closes),
        TEST_IN_FOLDER(another_process_lets_readers_in_and_keeps_writers_out_until_it_is_killed),
        TEST_IN_FOLDER(a_second_writer_makes_way_for_one_that_is_between_transactions),
        TEST_IN_FOLDER(a_writer_waits_for_a_slow_reader),
        TEST_IN_FOLDER(the_file_alone_holds_every_write_while_it_is_still_open),
        TEST_IN_FOLDER(a_write_to_a_deleted_file_fails),
        TEST_IN_FOLDER(of_several_creators_one_wins),
        TEST_IN_FOLDER(threads_read_whole_records_during_writes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
