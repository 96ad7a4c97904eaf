// A file that appears whole or not at all. Messages leave the path for the caller to add.
#ifndef KARST_IO_OUTPUT_H
#define KARST_IO_OUTPUT_H

#include "io/system/system.h"
#include "karst/base.h"

typedef struct output {
    int file; // Open for reading and writing.
    bool replaces;
    char path[PATH_BYTES]; // Past any symbolic link, which therefore survives.
    char temporary_path[PATH_BYTES];
} output;

// Creates a temporary file beside `path`. If that succeeds, commit it or discard it.
karst_result karst_output_open(output *out, const char *path, karst_error *error);

// Creates a nameless file on the same disk, which vanishes when the caller closes it.
karst_result karst_output_open_scratch(const output *out, int *file, karst_error *error);

// Closes the file and moves it to its path, or else discards it.
karst_result karst_output_commit(output *out, karst_error *error);

// Likewise, but durably, and never in place of another file: that gives KARST_DONE.
karst_result karst_output_commit_new(output *out, karst_error *error);

void karst_output_discard(output *out);

#endif
