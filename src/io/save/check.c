// Checking a whole file.
#include "base/result.h"
#include "io/file_error.h"
#include "io/save/save.h"
#include "io/save/schema.h"

#include <string.h>

// Damage goes in the report, and any other failure is passed on.
static karst_result note(karst_result result, const karst_error *cause, karst_save_report *report,
                         karst_error *error) {
    if (result < 0 && result != KARST_ERROR_FORMAT) {
        return FAIL(error, result, "%s", cause->message);
    }
    if (result < 0 && report->first_fault.code == KARST_OK) {
        report->first_fault = *cause;
    }
    return KARST_OK;
}

static karst_result check_records(karst_save *save, karst_save_report *report, karst_error *error) {
    row_cursor cursor = {.key.kind = -1};
    karst_error cause;
    for (;;) {
        karst_result result = karst_save_next_key(save, &cursor, &cause);
        if (result != KARST_OK) {
            return note(result, &cause, report, error);
        }
        report->edited_chunks += cursor.key.kind == KARST_RECORD_VOXELS;
        report->blobs += cursor.key.kind == KARST_RECORD_BLOB;
        result = karst_save_read_record(save, &cursor.key, NULL, &cause);
        report->damaged += result == KARST_ERROR_FORMAT;
        TRY(note(result, &cause, report, error));
    }
}

static karst_result check_pages(database *db, karst_save_report *report, karst_error *error) {
    int64_t set_aside;
    TRY(karst_database_number(db, QUERY_COUNT_SET_ASIDE, &set_aside, error));
    report->set_aside = (uint64_t)set_aside;
    // Checking a further table would evaluate its constraints and indexes, which may take for ever.
    int64_t objects;
    TRY(karst_database_number(db, QUERY_COUNT_SCHEMA, &objects, error));
    sqlite3_stmt *statement;
    const query check = objects == OWN_TABLES ? QUERY_INTEGRITY : QUERY_OWN_INTEGRITY;
    TRY(karst_database_query(db, check, &statement, error));
    TRY(karst_database_step(db, statement, error));
    const char *verdict = (const char *)sqlite3_column_text(statement, 0);
    karst_result result = verdict ? KARST_OK : out_of_memory(error);
    if (verdict && strcmp(verdict, "ok") != 0) {
        const char *heading_end = strchr(verdict, '\n');
        result = FAIL(error, KARST_ERROR_FORMAT, "pages of the file are damaged: %s",
                      heading_end ? heading_end + 1 : verdict);
    }
    sqlite3_reset(statement);
    return result;
}

static karst_result check_file(karst_save *save, karst_save_report *report, karst_error *error) {
    TRY(check_records(save, report, error));
    karst_error cause;
    pthread_mutex_lock(&save->lock);
    const karst_result result = check_pages(&save->db, report, &cause);
    pthread_mutex_unlock(&save->lock);
    return note(result, &cause, report, error);
}

karst_result karst_save_check(karst_save *save, karst_save_report *report, karst_error *error) {
    REQUIRE(save && report, error, "the save or the report is NULL");
    *report = (karst_save_report){0};
    TRY(about_file(check_file(save, report, error), save->path, error));
    (void)about_file(report->first_fault.code, save->path, &report->first_fault);
    return KARST_OK;
}
