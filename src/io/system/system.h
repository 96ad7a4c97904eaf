// All that karst-io asks of the operating system, which posix.c or windows.c answers.
// Paths are UTF-8. A call that fails returns false or -1, and leaves its cause in errno.
#ifndef KARST_IO_SYSTEM_SYSTEM_H
#define KARST_IO_SYSTEM_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PATH_BYTES = 4096 }; // Room for the longest path and its final zero.

typedef enum file_kind {
    FILE_IS_ORDINARY,
    FILE_IS_FOLDER,
    FILE_IS_SPECIAL,
    FILE_IS_BROKEN_LINK,
} file_kind;

typedef struct file_status {
    file_kind kind;
    uint64_t size;
    uint32_t permissions;
} file_status;

typedef enum open_mode {
    OPEN_TO_READ,
    OPEN_NEW,     // To read and write. Fails with EEXIST if the name is taken.
    OPEN_SCRATCH, // Likewise, but the file is gone once it is closed.
} open_mode;

// The length of the start of a path that names its folder, with the last separator.
size_t karst_system_folder_length(const char *path);

// Follows a symbolic link, unless it leads to nothing.
bool karst_system_status(const char *path, file_status *status);

// The absolute path, past any symbolic link, of a file that may be written.
bool karst_system_resolve_writable(const char *path, char resolved[PATH_BYTES]);

// Replaces whatever file `to` names.
bool karst_system_rename(const char *from, const char *to);

// Fails with EEXIST if `to` is taken, and otherwise returns once the new name is on the disk.
bool karst_system_rename_to_new(const char *from, const char *to);

bool karst_system_remove(const char *path);

// Child processes do not inherit the file.
int karst_system_open(const char *path, open_mode mode);
bool karst_system_close(int file);

// These return how many bytes were moved, which may be fewer than `size`.
ptrdiff_t karst_system_read(int file, uint64_t offset, void *bytes, size_t size);
ptrdiff_t karst_system_write(int file, uint64_t offset, const void *bytes, size_t size);

bool karst_system_resize(int file, uint64_t size);

// Returns once all that was written is on the disk.
bool karst_system_sync(int file);

// Does nothing where files keep no such permissions.
void karst_system_set_permissions(int file, uint32_t permissions);

// The bytes free on a file's disk, or UINT64_MAX if it gives no figure.
uint64_t karst_system_free_space(int file);

uint32_t karst_system_process_id(void);

// An errno in words.
void karst_system_describe(int cause, char *text, size_t size);

#endif
