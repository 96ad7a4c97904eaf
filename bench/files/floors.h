// The least that a job on files can cost, in seconds by the wall clock.
#ifndef BENCH_FILES_FLOORS_H
#define BENCH_FILES_FLOORS_H

#include <stdint.h>

// Reads a file through one small buffer. A PNG file is decoded too, by the library that Karst uses.
double seconds_to_read(const char *path);

// Writes a new file from one small buffer, without waiting for the disk, and removes it.
double seconds_to_write(const char *path, uint64_t size);

#endif
