#include "io/output.h"

#include "base/result.h"
#include "io/file.h"
#include "io/file_error.h"
#include "karst/export.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ANYONE_READS_AND_WRITES = 0666, PERMISSION_BITS = 0777 };

// With its last slash.
static int length_of_folder(const char *path) {
    const char *last_slash = strrchr(path, '/');
    return last_slash ? (int)(last_slash + 1 - path) : 0;
}

// Not mkstemp, whose files only their owner can read: here the umask applies as usual.
static karst_result create_beside(const char *path, char *temporary_path, int *file,
                                  karst_error *error) {
    const int folder_length = length_of_folder(path);
    for (unsigned attempt = 0;; attempt++) {
        if (snprintf(temporary_path, PATH_MAX, "%.*s.karst-%ld-%u.tmp", folder_length, path,
                     (long)getpid(), attempt) >= PATH_MAX) {
            return FAIL(error, KARST_ERROR_LIMIT, "the path is too long");
        }
        *file =
            open(temporary_path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, ANYONE_READS_AND_WRITES);
        if (*file >= 0) {
            return KARST_OK;
        }
        if (errno == ENOENT) {
            return FAIL(error, KARST_ERROR_SYSTEM, "its folder does not exist");
        }
        if (errno != EEXIST) {
            return system_failure(error, "create a file in its folder");
        }
    }
}

static karst_result open_replacement(output *out, const char *path, const struct stat *existing,
                                     karst_error *error) {
    TRY(karst_file_check_kind(existing, error));
    if (access(path, W_OK) != 0 || !realpath(path, out->path)) {
        return system_failure(error, "replace it");
    }
    TRY(create_beside(out->path, out->temporary_path, &out->file, error));
    // This fails only on a file system that keeps no permissions.
    (void)fchmod(out->file, existing->st_mode & PERMISSION_BITS);
    return KARST_OK;
}

karst_result karst_output_open(output *out, const char *path, karst_error *error) {
    REQUIRE(*path, error, "the path is empty");
    struct stat existing;
    out->replaces = stat(path, &existing) == 0;
    if (out->replaces) {
        return open_replacement(out, path, &existing, error);
    }
    if (errno != ENOENT) {
        return system_failure(error, "create it");
    }
    (void)snprintf(out->path, sizeof out->path, "%s", path);
    return create_beside(path, out->temporary_path, &out->file, error);
}

karst_result karst_output_open_scratch(const output *out, int *file, karst_error *error) {
    char path[PATH_MAX];
    TRY(create_beside(out->path, path, file, error));
    unlink(path);
    return KARST_OK;
}

karst_result karst_output_commit(output *out, karst_error *error) {
    // An existing file gives way only to data that is on the disk. A new one has nothing to lose.
    if (out->replaces && fsync(out->file) != 0) {
        karst_describe_errno(error, "write it");
        close(out->file);
    } else if (close(out->file) != 0 || rename(out->temporary_path, out->path) != 0) {
        karst_describe_errno(error, "complete it");
    } else {
        return KARST_OK;
    }
    unlink(out->temporary_path);
    return KARST_ERROR_SYSTEM;
}

// Unlike rename, it fails with EEXIST if `to` is taken.
static bool move_to_new_path(const char *from, const char *to) {
    if (link(from, to) == 0) {
        unlink(from);
        return true;
    }
    // A file system without links, such as FAT: an empty file holds the name for a moment.
    const int holder = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, ANYONE_READS_AND_WRITES);
    if (holder < 0) {
        return false;
    }
    close(holder);
    const bool moved = rename(from, to) == 0;
    if (!moved) {
        unlink(to);
    }
    return moved;
}

// Some file systems cannot, and then there is nothing better to do.
static void sync_folder_of(const char *path) {
    char name[PATH_MAX];
    (void)snprintf(name, sizeof name, "%.*s.", length_of_folder(path), path);
    const int folder = open(name, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        (void)fsync(folder);
        close(folder);
    }
}

karst_result karst_output_commit_new(output *out, karst_error *error) {
    if (fsync(out->file) != 0) {
        karst_describe_errno(error, "write it");
        karst_output_discard(out);
        return KARST_ERROR_SYSTEM;
    }
    if (close(out->file) == 0 && move_to_new_path(out->temporary_path, out->path)) {
        sync_folder_of(out->path);
        return KARST_OK;
    }
    const karst_result result = errno == EEXIST ? KARST_DONE : system_failure(error, "complete it");
    unlink(out->temporary_path);
    return result;
}

void karst_output_discard(output *out) {
    close(out->file);
    unlink(out->temporary_path);
}

karst_result karst_output_check(const char *path, karst_error *error) {
    REQUIRE(path, error, "the path is NULL");
    output out;
    TRY(about_file(karst_output_open(&out, path, error), path, error));
    karst_output_discard(&out);
    return KARST_OK;
}
