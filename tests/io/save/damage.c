// Damaged records are found, kept, and hide no others.
#include "io/save/support.h"

#include <stdio.h>

#define ENTRY_1 " WHERE kind = 0 AND x = 1"
#define CONTENT_1 " WHERE id = (SELECT content FROM entries" ENTRY_1 ")"

enum { PAGE = 1024 };

// A new file, since some file systems sync one that is emptied and written again.
static void replace_world(snapshot bytes) {
    assert_int_equal(remove(WORLD), 0);
    write_file(WORLD, bytes.bytes, bytes.size);
}

static void create_chunks(int32_t count, size_t size) {
    (void)remove(WORLD);
    opened file = must_open(WORLD, KARST_SAVE_CREATE);
    for (int32_t x = 0; x < count; x++) {
        assert_ok(write_noise(&file, chunk_key(x), size, (uint32_t)x));
    }
    karst_save_close(file.save);
}

static void assert_is_damaged(opened *file, int32_t x, const char *cause) {
    snapshot record;
    assert_fails(read_record(file, chunk_key(x), &record), KARST_ERROR_FORMAT, file->error, cause);
    assert_int_equal(record.size, 0);
}

TEST(every_truncation_of_a_chunks_bytes_is_found) {
    create_chunks(3, 300);
    opened file = must_open(WORLD, KARST_SAVE_READ);
    while (run_sql(WORLD,
                   "UPDATE contents SET frame = substr(frame, 1, length(frame) - 1)" CONTENT_1
                   "; SELECT length(frame) FROM contents" CONTENT_1) > 0) {
        assert_is_damaged(&file, 1, WORLD ": chunk 1, -1, 2 is damaged");
    }
    assert_is_damaged(&file, 1, "missing");
    assert_holds_noise(&file, chunk_key(2), 300, 2);
    karst_save_close(file.save);
}

TEST(the_checksum_covers_bytes_key_and_summary) {
    static const char *const cases[][2] = {
        {"UPDATE contents SET frame = CAST(substr(frame, 1, 99) || zeroblob(8) || substr(frame, "
         "108) "
         "AS BLOB)" CONTENT_1,
         "checksum"},
        {"UPDATE contents SET frame = CAST(frame || x'00' AS BLOB)" CONTENT_1, "malformed"},
        {"UPDATE contents SET frame = 'text'" CONTENT_1, "missing"},
        {"UPDATE contents SET frame = zeroblob(2000000)" CONTENT_1, "too many"},
        // A frame that claims to hold a terabyte.
        {"UPDATE contents SET frame = x'28b52ffde400000000000100000b00000000000000'" CONTENT_1,
         "malformed"},
        {"DELETE FROM contents" CONTENT_1, "missing"},
        {"UPDATE entries SET summary = 7" ENTRY_1, "do not belong"},
        {"UPDATE entries SET content = content + 1, summary = 2" ENTRY_1, "do not belong"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        create_chunks(3, 300);
        run_sql(WORLD, cases[i][0]);
        opened file = must_open(WORLD, KARST_SAVE_READ);
        assert_is_damaged(&file, 1, cases[i][1]);
        assert_holds_noise(&file, chunk_key(2), 300, 2);
        const karst_save_report report = report_of(&file);
        assert_true(report.edited_chunks == 3 && report.damaged == 1);
        assert_fails(report.first_fault.code, KARST_ERROR_FORMAT, report.first_fault,
                     WORLD ": chunk 1,");
        karst_save_close(file.save);
    }
}

TEST(a_damaged_record_is_set_aside_whether_or_not_the_writer_knows) {
    create_chunks(3, 300);
    run_sql(WORLD, "UPDATE contents SET frame = x'0102'" CONTENT_1);
    opened file = must_open(WORLD, KARST_SAVE_OPEN);
    assert_ok(write_noise(&file, chunk_key(1), 200, 5));
    const karst_record removal = {chunk_key(2), .replaces_damaged = true};
    assert_ok(file.desc.store.write(file.desc.store.context, &removal, 1, NULL));
    assert_holds_noise(&file, chunk_key(1), 200, 5);
    assert_holds_noise(&file, chunk_key(2), 0, 0);
    const karst_save_report report = report_of(&file);
    assert_true(report.edited_chunks == 2 && report.damaged == 0 && report.set_aside == 2);
    karst_save_close(file.save);
    assert_int_equal(run_sql(WORLD, "SELECT group_concat(x || (length(frame) > 300), '') "
                                    "FROM damaged JOIN contents ON id = content"),
                     1021);
}

TEST(a_key_of_the_wrong_type_is_reported) {
    create_chunks(2, 10);
    run_sql(WORLD, "UPDATE entries SET y = 'up'" ENTRY_1);
    opened file = must_open(WORLD, KARST_SAVE_READ);
    const karst_error fault = report_of(&file).first_fault;
    assert_fails(fault.code, KARST_ERROR_FORMAT, fault, "list of its records");
    karst_save_close(file.save);
}

// Gives how many of the chunks are damaged. All the others must be right.
static uint64_t count_damaged(opened *file, int32_t count, size_t size) {
    uint64_t damaged = 0;
    for (int32_t x = 0; x < count; x++) {
        snapshot record;
        if (read_record(file, chunk_key(x), &record) == KARST_ERROR_FORMAT) {
            damaged++;
        } else {
            assert_holds_noise(file, chunk_key(x), size, (uint32_t)x);
        }
        free(record.bytes);
    }
    return damaged;
}

// The pages from `first` on hold only chunks.
TEST(a_ruined_page_of_chunks_hides_no_others_and_stops_no_write) {
    enum { COUNT = 6, SIZE = 2900 };
    create_chunks(1, SIZE);
    const size_t first = (size_t)run_sql(WORLD, "PRAGMA page_count");
    create_chunks(COUNT, SIZE);
    const snapshot sound = take_snapshot(WORLD);
    assert_true(sound.size / PAGE >= first + 2 * (COUNT - 1));
    int prepended = 0;
    for (size_t page = first; page < sound.size / PAGE; page++) {
        char saved[PAGE], *bytes = sound.bytes + page * PAGE;
        memcpy(saved, bytes, PAGE);
        memset(bytes, page % 2 ? 0 : 0xA5, PAGE);
        replace_world(sound);
        memcpy(bytes, saved, PAGE);

        opened file = must_open(WORLD, KARST_SAVE_OPEN);
        assert_int_equal(count_damaged(&file, COUNT, SIZE), 1);
        assert_int_equal(report_of(&file).damaged, 1);
        for (int32_t x = 0; x <= COUNT; x++) {
            assert_ok(write_noise(&file, chunk_key(x), SIZE / 2, (uint32_t)x));
        }
        assert_int_equal(count_damaged(&file, COUNT + 1, SIZE / 2), 0);
        assert_true(report_of(&file).set_aside >= 1);
        karst_save_close(file.save);
        prepended += run_sql(WORLD, "SELECT min(content) FROM entries") < 1;
    }
    assert_true(prepended > 0); // When the page that new records would join was the ruined one.
    free(sound.bytes);
}

TEST(no_changed_byte_anywhere_gives_a_wrong_record) {
    enum { COUNT = 4, SIZE = 700 };
    create_chunks(COUNT, SIZE);
    const snapshot sound = take_snapshot(WORLD);
    uint64_t seed = 1;
    for (int trial = 0; trial < 300; trial++) {
        uint8_t *byte = (uint8_t *)sound.bytes + random_bits(&seed) % sound.size;
        const uint8_t change = (uint8_t)random_between(&seed, 1, 255);
        *byte ^= change;
        replace_world(sound);
        *byte ^= change;
        opened file;
        if (try_open(WORLD, KARST_SAVE_READ, &file) != KARST_OK) {
            assert_int_equal(file.error.code, KARST_ERROR_FORMAT);
        } else if (report_of(&file).first_fault.code == KARST_OK) {
            assert_int_equal(count_damaged(&file, COUNT, SIZE), 0);
        }
        karst_save_close(file.save);
    }
    free(sound.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(every_truncation_of_a_chunks_bytes_is_found),
        TEST_IN_FOLDER(the_checksum_covers_bytes_key_and_summary),
        TEST_IN_FOLDER(a_damaged_record_is_set_aside_whether_or_not_the_writer_knows),
        TEST_IN_FOLDER(a_key_of_the_wrong_type_is_reported),
        TEST_IN_FOLDER(a_ruined_page_of_chunks_hides_no_others_and_stops_no_write),
        TEST_IN_FOLDER(no_changed_byte_anywhere_gives_a_wrong_record),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
