#include "io/save/support.h"

#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

karst_result try_open(const char *path, karst_save_access access, opened *file) {
    *file = (opened){.desc = karst_world_defaults()};
    file->desc.generator = karst_generator_hills(NULL);
    file->desc.outputs = 0;
    file->desc.threads = 0;
    file->desc.view_distance = file->desc.query_distance = 8;
    karst_save_desc desc = karst_save_defaults();
    desc.access = access;
    return karst_save_open(path, &desc, &file->desc, &file->save, &file->error);
}

opened must_open(const char *path, karst_save_access access) {
    opened file;
    if (try_open(path, access, &file) != KARST_OK) {
        fail_msg("%s", file.error.message);
    }
    return file;
}

snapshot take_snapshot(const char *path) {
    snapshot now;
    now.bytes = read_file(path, &now.size);
    return now;
}

void assert_unchanged(const char *path, snapshot before) {
    const snapshot now = take_snapshot(path);
    assert_int_equal(now.size, before.size);
    assert_true(memcmp(now.bytes, before.bytes, now.size) == 0);
    free(now.bytes);
    free(before.bytes);
}

void assert_refused(const char *path, karst_save_access access, karst_result expected,
                    const char *cause) {
    const snapshot before = take_snapshot(path);
    const int files = count_files();
    opened file;
    assert_fails(try_open(path, access, &file), expected, file.error, cause);
    assert_memory_equal(file.error.message, path, strlen(path));
    assert_true(!file.save && !file.desc.store.read);
    assert_int_equal(count_files(), files);
    assert_unchanged(path, before);
}

uint8_t *noise_of(size_t size, uint32_t seed) {
    uint8_t *bytes = test_memory(size + sizeof(uint64_t));
    uint64_t state = seed;
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        memcpy(bytes + at, &(uint64_t){random_bits(&state)}, sizeof(uint64_t));
    }
    return bytes;
}

karst_result write_noise(opened *file, karst_record_key key, size_t size, uint32_t seed) {
    uint8_t *bytes = noise_of(size, seed);
    const karst_store *store = &file->desc.store;
    const karst_record record = {key, bytes, size, seed, false};
    const karst_result result = store->write(store->context, &record, 1, &file->error);
    free(bytes);
    return result;
}

static void *extend(void *context, size_t size) {
    snapshot *taken = context;
    char *grown = realloc(taken->bytes, taken->size + size);
    if (!grown) {
        return NULL;
    }
    *taken = (snapshot){grown, taken->size + size};
    return grown + taken->size - size;
}

karst_result read_record(opened *file, karst_record_key key, snapshot *record) {
    const karst_store *store = &file->desc.store;
    *record = (snapshot){0};
    return store->read(store->context, &key, &(karst_receiver){extend, record}, &file->error);
}

karst_result list_records(opened *file, snapshot *chunks) {
    const karst_store *store = &file->desc.store;
    *chunks = (snapshot){0};
    return store->list(store->context, &(karst_receiver){extend, chunks}, &file->error);
}

void assert_holds_noise(opened *file, karst_record_key key, size_t size, uint32_t seed) {
    snapshot record;
    uint8_t *expected = noise_of(size, seed);
    assert_ok(read_record(file, key, &record));
    assert_int_equal(record.size, size);
    assert_true(size == 0 || memcmp(record.bytes, expected, size) == 0);
    free(expected);
    free(record.bytes);
}

karst_save_report report_of(const opened *file) {
    karst_save_report report;
    assert_ok(karst_save_check(file->save, &report, NULL));
    return report;
}

static int keep_number(void *context, int count, char **values, char **names) {
    (void)names;
    *(int64_t *)context = count && values[0] ? strtoll(values[0], NULL, 10) : 0;
    return 0;
}

int64_t run_sql(const char *path, const char *sql) {
    sqlite3 *db;
    int64_t number = 0;
    assert_int_equal(sqlite3_open(path, &db), SQLITE_OK);
    assert_int_equal(sqlite3_exec(db, "PRAGMA synchronous = OFF", NULL, NULL, NULL), SQLITE_OK);
    assert_int_equal(sqlite3_exec(db, sql, keep_number, &number, NULL), SQLITE_OK);
    assert_int_equal(sqlite3_close(db), SQLITE_OK);
    return number;
}

pid_t start_child(void) {
    assert_int_equal(fflush(NULL), 0);
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        setenv("CMOCKA_TEST_ABORT", "1", true);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        (void)signal(SIGSEGV, SIG_DFL);
    }
    return child;
}

int finish_child(pid_t child) {
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) || WEXITSTATUS(status) == 0);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}
