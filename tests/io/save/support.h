// Save files for tests: their records, other processes, and tampering.
#ifndef IO_SAVE_SUPPORT_H
#define IO_SAVE_SUPPORT_H

#include "io/support/folder.h"
#include "karst/save_file.h"

#include <sys/types.h>

#define WORLD "world.karst"

// A save of hills, and the settings of a world on it that has no threads and no meshes.
typedef struct opened {
    karst_save *save;
    karst_world_desc desc;
    karst_error error;
} opened;

karst_result try_open(const char *path, karst_save_access access, opened *file);
opened must_open(const char *path, karst_save_access access);

// Opening fails, names the file and the cause, and changes neither the file nor its folder.
void assert_refused(const char *path, karst_save_access access, karst_result expected,
                    const char *cause);

// A file's bytes at one time. Taking them drops this process's locks on it.
typedef struct snapshot {
    char *bytes;
    size_t size;
} snapshot;

snapshot take_snapshot(const char *path);
void assert_unchanged(const char *path, snapshot before); // Releases it.

static inline karst_record_key chunk_key(int32_t x) {
    return (karst_record_key){.chunk = {x, -x, 2 * x}};
}

// Bytes that do not compress, the same for the same seed. Release them with free.
uint8_t *noise_of(size_t size, uint32_t seed);

// Writes a record of noise, with its seed for a summary.
karst_result write_noise(opened *file, karst_record_key key, size_t size, uint32_t seed);

// Gives a record's bytes, to be released with free.
karst_result read_record(opened *file, karst_record_key key, snapshot *record);
karst_result list_records(opened *file, snapshot *chunks);

// A size of 0 is no record.
void assert_holds_noise(opened *file, karst_record_key key, size_t size, uint32_t seed);

karst_save_report report_of(const opened *file);

// Runs statements as any other program could. Gives the last number that they select.
int64_t run_sql(const char *path, const char *sql);

// As fork, but a failed assertion ends the child.
pid_t start_child(void);

// Gives the signal that ended a child, or 0 if it exited with success.
int finish_child(pid_t child);

#endif
