// The file as a store: a map from keys to bytes.
#include "io/save/support.h"
#include "support/allocator.h"

static const karst_record_key keys[] = {
    {KARST_RECORD_VOXELS, {-1, -2, -(1 << 24)}, NULL},
    {KARST_RECORD_DIGEST, {-1, -2, -(1 << 24)}, NULL},
    {KARST_RECORD_VOXELS, {0, 0, 0}, NULL},
    {KARST_RECORD_BLOB, {0, 0, 0}, "1"},
    {KARST_RECORD_BLOB, {0, 0, 0}, "01"},
    {KARST_RECORD_BLOB, {0, 0, 0}, "'; DROP TABLE entries; -- é\xFF"},
};

static size_t size_of_file(void) {
    const snapshot now = take_snapshot(WORLD);
    free(now.bytes);
    return now.size;
}

TEST(records_are_added_replaced_and_removed_for_good) {
    static const size_t sizes[] = {1, 5000, 0, 900, KARST_CHUNK_BYTES_LIMIT, 17};
    for (uint32_t round = 0; round < 3; round++) {
        opened file = must_open(WORLD, KARST_SAVE_OPEN_OR_CREATE);
        for (uint32_t i = 0; i < COUNT_OF(keys); i++) {
            assert_ok(
                write_noise(&file, keys[i], sizes[(i + round) % COUNT_OF(sizes)], ~i - round));
        }
        karst_save_close(file.save);
        file = must_open(WORLD, KARST_SAVE_READ);
        for (uint32_t i = 0; i < COUNT_OF(keys); i++) {
            assert_holds_noise(&file, keys[i], sizes[(i + round) % COUNT_OF(sizes)], ~i - round);
        }
        const karst_save_report report = report_of(&file);
        assert_int_equal(report.edited_chunks, round == 1 ? 2 : 1);
        assert_int_equal(report.blobs, 3);
        assert_ok(report.first_fault.code);
        karst_save_close(file.save);
    }
    assert_int_equal(run_sql(WORLD, "SELECT count(*) FROM contents"),
                     run_sql(WORLD, "SELECT count(*) FROM entries WHERE kind < 3"));
}

TEST(chunks_are_listed_by_x_then_z_then_y_with_their_summaries) {
    enum { SIDE = 9, COUNT = SIDE * SIDE * SIDE };
    karst_record *records = test_memory(COUNT * sizeof *records);
    for (int32_t i = 0; i < COUNT; i++) {
        const karst_int3 chunk = {i / SIDE / SIDE - 4, i % SIDE - 4, i / SIDE % SIDE - 4};
        records[COUNT - 1 - i] = (karst_record){{.chunk = chunk}, "a", 1, ~(uint32_t)i, false};
    }
    opened file = must_open(WORLD, KARST_SAVE_CREATE);
    assert_ok(file.desc.store.write(file.desc.store.context, records, COUNT, NULL));
    assert_ok(write_noise(&file, keys[1], 10, 0));
    snapshot list;
    assert_ok(list_records(&file, &list));
    assert_int_equal(list.size, COUNT * sizeof(karst_stored_chunk));
    for (size_t i = 0; i < COUNT; i++) {
        const karst_record *record = &records[COUNT - 1 - i];
        const karst_stored_chunk expected = {record->key.chunk, record->summary};
        assert_memory_equal(list.bytes + i * sizeof expected, &expected, sizeof expected);
    }
    karst_save_close(file.save);
    free(list.bytes);
    free(records);
}

TEST(a_bad_record_is_refused_with_its_whole_batch) {
    opened file = must_open(WORLD, KARST_SAVE_CREATE);
    const karst_store store = file.desc.store;
    karst_record records[] = {{keys[0], "a", 1, 0, false},
                              {{.kind = 3, .name = "blocks"}, "a", 1, 0, false}};
    assert_fails(store.write(store.context, records, 2, &file.error), KARST_ERROR_ARGUMENT,
                 file.error, "kind");
    assert_holds_noise(&file, keys[0], 0, 0);
    assert_fails(write_noise(&file, (karst_record_key){.kind = KARST_RECORD_BLOB}, 1, 0),
                 KARST_ERROR_ARGUMENT, file.error, "name");
    assert_fails(write_noise(&file, keys[0], KARST_CHUNK_BYTES_LIMIT + 1, 0), KARST_ERROR_LIMIT,
                 file.error, "too large");
    karst_save_close(file.save);
}

TEST(the_room_of_old_records_is_reused_or_given_back) {
    opened file = must_open(WORLD, KARST_SAVE_CREATE);
    const size_t empty = size_of_file();
    for (uint32_t seed = 0; seed < 10; seed++) {
        assert_ok(write_noise(&file, keys[0], 20000, seed));
    }
    assert_in_range(size_of_file() - empty, 19000, 42000);
    assert_ok(write_noise(&file, keys[3], 1000000, 0));
    assert_ok(write_noise(&file, keys[3], 0, 0));
    assert_in_range(size_of_file() - empty, 19000, 24000);
    assert_holds_noise(&file, keys[0], 20000, 9);
    karst_save_close(file.save);
}

TEST(a_write_to_a_full_disk_keeps_nothing_and_works_once_there_is_room) {
    opened file = must_open(WORLD, KARST_SAVE_CREATE);
    assert_ok(write_noise(&file, keys[0], 9000, 1));
    const size_t size = size_of_file();
    // The first limits stop the journal, the next ones the rollback too, and the last only growth.
    for (size_t limit = 0; limit < size + 4000; limit += 1500) {
        limit_file_size(limit);
        const karst_result result = write_noise(&file, keys[0], 30000, 2);
        lift_file_size_limit();
        assert_fails(result, KARST_ERROR_SYSTEM, file.error, WORLD ": cannot write it");
        assert_holds_noise(&file, keys[0], 9000, 1);
    }
    assert_ok(write_noise(&file, keys[0], 30000, 2));
    assert_holds_noise(&file, keys[0], 30000, 2);
    assert_ok(report_of(&file).first_fault.code);
    opened second;
    assert_fails(try_open(WORLD, KARST_SAVE_OPEN, &second), KARST_ERROR_SYSTEM, second.error,
                 "another writer");
    karst_save_close(file.save);
}

static karst_result create_and_use(allocation_log *log, const char *path) {
    karst_save_desc desc = karst_save_defaults();
    desc.allocator = logging_allocator(log);
    opened file = {.desc = karst_world_defaults()};
    karst_result result = karst_save_open(path, &desc, &file.desc, &file.save, &file.error);
    for (uint32_t i = 0; i < 2 && result == KARST_OK; i++) {
        result = write_noise(&file, keys[0], 100, i);
    }
    karst_save_report report;
    if (result == KARST_OK) {
        result = karst_save_check(file.save, &report, &file.error);
    }
    karst_save_close(file.save);
    return result;
}

TEST(every_failed_allocation_is_reported_and_leaks_nothing) {
    karst_result result = KARST_ERROR_MEMORY;
    for (size_t call = 1; result != KARST_OK; call++) {
        allocation_log log = {.failing_call = call};
        result = create_and_use(&log, WORLD);
        assert_int_equal(result, log.calls < call ? KARST_OK : KARST_ERROR_MEMORY);
        assert_int_equal(log.bytes, 0);
        assert_in_range(count_files(), 0, 1);
    }
    assert_int_equal(run_sql(WORLD, "SELECT count(*) FROM damaged"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(records_are_added_replaced_and_removed_for_good),
        TEST_IN_FOLDER(chunks_are_listed_by_x_then_z_then_y_with_their_summaries),
        TEST_IN_FOLDER(a_bad_record_is_refused_with_its_whole_batch),
        TEST_IN_FOLDER(the_room_of_old_records_is_reused_or_given_back),
        TEST_IN_FOLDER(a_write_to_a_full_disk_keeps_nothing_and_works_once_there_is_room),
        TEST_IN_FOLDER(every_failed_allocation_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
