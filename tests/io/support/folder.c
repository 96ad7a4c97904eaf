#include "io/support/folder.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#define mkdtemp(name) (_mktemp(name) && mkdir(name) == 0)
#else
#include <sys/resource.h>
#endif

int enter_folder(void **state) {
    char name[] = "io-test-XXXXXX";
    if (!mkdtemp(name) || chdir(name) != 0) {
        return -1;
    }
    *state = strdup(name);
    return 0;
}

// Calls `visit`, if there is one, on each entry, and counts them.
static int for_each_file(int (*visit)(const char *name)) {
    DIR *folder = opendir(".");
    if (!folder) {
        return -1;
    }
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            count++;
            assert_int_equal(visit ? visit(entry->d_name) : 0, 0);
        }
    }
    closedir(folder);
    return count;
}

int remove_folder(void **state) {
#ifndef _WIN32
    lift_file_size_limit();
#endif
    for_each_file(remove);
    const int status = chdir("..") == 0 ? rmdir(*state) : -1;
    free(*state);
    return status;
}

int count_files(void) {
    return for_each_file(NULL);
}

void write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

char *read_file(const char *path, size_t *size) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    *size = (size_t)status.st_size;
    char *bytes = test_memory(*size + 1);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fread(bytes, 1, *size, file), *size);
    assert_int_equal(fclose(file), 0);
    return bytes;
}

void assert_file_says(const char *path, const char *text) {
    size_t size;
    char *contents = read_file(path, &size);
    assert_string_equal(contents, text);
    free(contents);
}

#ifndef _WIN32
void limit_file_size(size_t size) {
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    limit.rlim_cur = size < limit.rlim_max ? size : limit.rlim_max;
    assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

void lift_file_size_limit(void) {
    limit_file_size(SIZE_MAX);
}
#endif
