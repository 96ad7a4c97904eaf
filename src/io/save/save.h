// An open save file.
#ifndef KARST_IO_SAVE_SAVE_H
#define KARST_IO_SAVE_SAVE_H

#include "io/save/rows.h"
#include "io/save/terrain/terrain.h"

#include <pthread.h>

struct karst_save {
    framer framing;       // With the allocator.
    pthread_mutex_t lock; // Of `db`. Compressing and decompressing go on outside it.
    database db;
    saved_terrain *terrain;
    karst_save_info info;
    atomic_bool is_claimed; // By a world that writes.
    int64_t first_version;  // Of the file's contents, when it was opened.
    char path[];
};

// store.c. Messages of the first three have no path in front. `bytes` may be NULL, to check a
// record. Reading gives KARST_DONE if there is none.
karst_result karst_save_read_record(karst_save *save, const karst_record_key *key,
                                    const karst_receiver *bytes, karst_error *error);
karst_result karst_save_next_key(karst_save *save, row_cursor *cursor, karst_error *error);
karst_result karst_save_write_records(void *context, const karst_record *records, size_t count,
                                      karst_error *error);
karst_store karst_save_store(karst_save *save, bool writes);

// parts.c. Keeps the terrain's strings as records, in the transaction that is open.
typedef struct part_keeper {
    karst_save *save;
    byte_string last; // Release it when done.
} part_keeper;

terrain_parts karst_save_parts(part_keeper *keeper);

#endif
