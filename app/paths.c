#include "paths.h"

#include <sys/stat.h>

bool file_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
