#include "io/system/system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

_Static_assert(PATH_BYTES >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

enum { ANYONE_READS_AND_WRITES = 0666, PERMISSION_BITS = 0777 };

size_t karst_system_folder_length(const char *path) {
    const char *last_slash = strrchr(path, '/');
    return last_slash ? (size_t)(last_slash + 1 - path) : 0;
}

// Keeps errno.
static bool is_link(const char *path) {
    const int cause = errno;
    struct stat found;
    const bool is_one = lstat(path, &found) == 0 && S_ISLNK(found.st_mode);
    errno = cause;
    return is_one;
}

bool karst_system_status(const char *path, file_status *status) {
    struct stat found;
    if (stat(path, &found) != 0) {
        *status = (file_status){.kind = FILE_IS_BROKEN_LINK};
        return errno == ENOENT && is_link(path);
    }
    *status = (file_status){.kind = S_ISREG(found.st_mode)   ? FILE_IS_ORDINARY
                                    : S_ISDIR(found.st_mode) ? FILE_IS_FOLDER
                                                             : FILE_IS_SPECIAL,
                            .size = (uint64_t)found.st_size,
                            .permissions = found.st_mode & PERMISSION_BITS};
    return true;
}

bool karst_system_resolve_writable(const char *path, char resolved[PATH_BYTES]) {
    return access(path, W_OK) == 0 && realpath(path, resolved);
}

bool karst_system_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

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
    char name[PATH_BYTES];
    (void)snprintf(name, sizeof name, "%.*s.", (int)karst_system_folder_length(path), path);
    const int folder = open(name, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        (void)fsync(folder);
        close(folder);
    }
}

bool karst_system_rename_to_new(const char *from, const char *to) {
    if (!move_to_new_path(from, to)) {
        return false;
    }
    sync_folder_of(to);
    return true;
}

bool karst_system_remove(const char *path) {
    return unlink(path) == 0;
}

int karst_system_open(const char *path, open_mode mode) {
    const int flags = mode == OPEN_TO_READ ? O_RDONLY : O_RDWR | O_CREAT | O_EXCL;
    const int file = open(path, flags | O_CLOEXEC, ANYONE_READS_AND_WRITES);
    if (file >= 0 && mode == OPEN_SCRATCH) {
        unlink(path);
    }
    return file;
}

bool karst_system_close(int file) {
    return close(file) == 0;
}

// New memory is quicker to fault in all at once than a page at a time.
static void prepare_to_fill(char *bytes, size_t size) {
#ifdef MADV_POPULATE_WRITE
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), before = -(uintptr_t)bytes % page;
    if (size >= 8 * page) {
        (void)madvise(bytes + before, (size - before) / page * page, MADV_POPULATE_WRITE);
    }
#else
    (void)bytes, (void)size;
#endif
}

ptrdiff_t karst_system_read(int file, uint64_t offset, void *bytes, size_t size) {
    prepare_to_fill(bytes, size);
    return pread(file, bytes, size, (off_t)offset);
}

ptrdiff_t karst_system_write(int file, uint64_t offset, const void *bytes, size_t size) {
    return pwrite(file, bytes, size, (off_t)offset);
}

bool karst_system_resize(int file, uint64_t size) {
    return ftruncate(file, (off_t)size) == 0;
}

bool karst_system_sync(int file) {
    return fsync(file) == 0;
}

void karst_system_set_permissions(int file, uint32_t permissions) {
    (void)fchmod(file, (mode_t)permissions);
}

uint64_t karst_system_free_space(int file) {
    struct statvfs disk;
    const bool is_known = fstatvfs(file, &disk) == 0 && disk.f_blocks > 0;
    return is_known ? (uint64_t)disk.f_bfree * disk.f_frsize : UINT64_MAX;
}

uint32_t karst_system_process_id(void) {
    return (uint32_t)getpid();
}

void karst_system_describe(int cause, char *text, size_t size) {
    (void)strerror_r(cause, text, size);
}
