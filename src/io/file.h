// Whole reads and writes on open files. Messages leave the path for the caller to add.
#ifndef KARST_IO_FILE_H
#define KARST_IO_FILE_H

#include "io/system/system.h"
#include "karst/base.h"

// Refuses folders, pipes and devices.
karst_result karst_file_check_kind(const file_status *status, karst_error *error);

// Looks for an ordinary file without opening it, since closing one drops the process's locks on it.
karst_result karst_file_find(const char *path, bool *exists, karst_error *error);

// Opens an ordinary file for reading. The caller closes it with karst_system_close.
karst_result karst_file_open(const char *path, int *file, uint64_t *size, karst_error *error);

karst_result karst_file_read(int file, uint64_t offset, void *bytes, size_t size,
                             karst_error *error);

karst_result karst_file_write(int file, uint64_t offset, const void *bytes, size_t size,
                              karst_error *error);

#endif
