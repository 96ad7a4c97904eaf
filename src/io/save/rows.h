// Records, as frames, in the file's tables.
#ifndef KARST_IO_SAVE_ROWS_H
#define KARST_IO_SAVE_ROWS_H

#include "io/save/database.h"
#include "io/save/frames.h"

// What becomes of the record that a new one replaces.
typedef enum replacement {
    OVERWRITE,
    SET_ASIDE,
    // Also puts the new one before all the others, for when the pages after them are damaged.
    SET_ASIDE_AND_PREPEND,
} replacement;

karst_result karst_rows_list(database *db, const karst_receiver *chunks, karst_error *error);

// Copies a record's frame to a new block. Gives KARST_DONE if there is no such record.
karst_result karst_rows_fetch(database *db, const karst_record_key *key,
                              const karst_allocator *allocator, byte_string *frame,
                              uint32_t *summary, karst_error *error);

// An empty frame removes the record. Call it in a transaction.
karst_result karst_rows_put(database *db, const karst_record *record, byte_string frame,
                            replacement old, karst_error *error);

// A place in the order of keys. A kind of -1 is before the first.
typedef struct row_cursor {
    karst_record_key key;
    char name[KARST_BLOB_NAME_LIMIT + 1];
} row_cursor;

// Moves to the next key, or gives KARST_DONE. No lock is held in between.
karst_result karst_rows_next(database *db, row_cursor *cursor, karst_error *error);

#endif
