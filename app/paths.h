// What paths name.
#ifndef APP_PATHS_H
#define APP_PATHS_H

#include <stdbool.h>

// A broken symbolic link counts.
bool file_exists(const char *path);

// Whether both exist and are one file.
bool same_file(const char *a, const char *b);

#endif
