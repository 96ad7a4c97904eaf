// Failures that name a file.
#ifndef KARST_IO_FILE_ERROR_H
#define KARST_IO_FILE_ERROR_H

#include "karst/base.h"

// Puts `path` in front of the message of a failure, keeping it to one line with its cause whole.
void karst_name_file(karst_error *error, const char *path);

// Passes a result on, naming the file if it is a failure.
static inline karst_result about_file(karst_result result, const char *path, karst_error *error) {
    if (result < 0) {
        karst_name_file(error, path);
    }
    return result;
}

// Writes "cannot <action>: <errno in words>".
void karst_describe_errno(karst_error *error, const char *action);

static inline karst_result system_failure(karst_error *error, const char *action) {
    karst_describe_errno(error, action);
    return KARST_ERROR_SYSTEM;
}

#endif
