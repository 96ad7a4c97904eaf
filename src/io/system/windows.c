// The C library's own calls would take paths in the local code page, so these go to Windows itself.
#include "io/system/system.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

// A file is its handle, of which Windows promises that only the low 32 bits matter.
static HANDLE handle_of(int file) {
    return LongToHandle(file);
}

static int errno_of(DWORD cause) {
    switch (cause) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_FILE_TOO_LARGE: return EFBIG;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION: return EILSEQ;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME: return EINVAL;
    case ERROR_TOO_MANY_OPEN_FILES: return EMFILE;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: return ENOMEM;
    default: return EIO;
    }
}

// Passes on whether a call succeeded, and sets errno if not.
static bool checked(bool succeeded) {
    if (!succeeded) {
        errno = errno_of(GetLastError());
    }
    return succeeded;
}

// Passes on whether a call that returns a path's length, or the room that it needs, succeeded.
static bool checked_length(DWORD length) {
    if (length >= PATH_BYTES) {
        SetLastError(ERROR_FILENAME_EXCED_RANGE);
    }
    return checked(length > 0 && length < PATH_BYTES);
}

#define LONG_PREFIX L"\\\\?\\"
#define LONG_NETWORK_PREFIX LONG_PREFIX L"UNC"

typedef struct wide_path {
    wchar_t text[sizeof LONG_NETWORK_PREFIX + PATH_BYTES];
} wide_path;

// Windows takes a path of MAX_PATH or more only if it is absolute and has a prefix.
static bool widen(const char *path, wide_path *wide) {
    wchar_t full[PATH_BYTES];
    if (!checked(
            MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, PATH_BYTES)) ||
        !checked_length(GetFullPathNameW(wide->text, PATH_BYTES, full, NULL))) {
        return false;
    }
    const bool is_on_drive = full[1] == L':';
    const bool has_prefix = !is_on_drive && (full[2] == L'?' || full[2] == L'.');
    if (wcslen(full) >= MAX_PATH && !has_prefix) {
        wcscpy(wide->text, is_on_drive ? LONG_PREFIX : LONG_NETWORK_PREFIX);
        wcscat(wide->text, is_on_drive ? full : full + 1);
    }
    return true;
}

// Others may read, write and delete the file meanwhile, as on other systems.
static int open_handle(const char *path, DWORD access, DWORD creation, DWORD flags) {
    wide_path wide;
    if (!widen(path, &wide)) {
        return -1;
    }
    const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    HANDLE handle = CreateFileW(wide.text, access, sharing, NULL, creation, flags, NULL);
    return checked(handle != INVALID_HANDLE_VALUE) ? HandleToLong(handle) : -1;
}

static bool path_of(int file, wchar_t path[PATH_BYTES]) {
    return checked_length(GetFinalPathNameByHandleW(handle_of(file), path, PATH_BYTES, 0));
}

size_t karst_system_folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && !strchr("/\\:", path[length - 1])) {
        length--;
    }
    return length;
}

static bool is_link(const char *path) {
    wide_path wide;
    const DWORD found = widen(path, &wide) ? GetFileAttributesW(wide.text) : 0;
    return found != INVALID_FILE_ATTRIBUTES && (found & FILE_ATTRIBUTE_REPARSE_POINT);
}

bool karst_system_status(const char *path, file_status *status) {
    const int file =
        open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (file < 0) {
        *status = (file_status){.kind = FILE_IS_BROKEN_LINK};
        return errno == ENOENT && is_link(path);
    }
    BY_HANDLE_FILE_INFORMATION found = {0};
    const bool is_special = GetFileType(handle_of(file)) != FILE_TYPE_DISK;
    const bool is_known =
        is_special || checked(GetFileInformationByHandle(handle_of(file), &found));
    CloseHandle(handle_of(file));
    const bool is_folder = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    *status = (file_status){.kind = is_special  ? FILE_IS_SPECIAL
                                    : is_folder ? FILE_IS_FOLDER
                                                : FILE_IS_ORDINARY,
                            .size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow};
    return is_known;
}

bool karst_system_resolve_writable(const char *path, char resolved[PATH_BYTES]) {
    const int file = open_handle(path, GENERIC_WRITE, OPEN_EXISTING, 0);
    if (file < 0) {
        return false;
    }
    wide_path wide;
    // Some virtual drives cannot give a file's final path.
    const bool is_resolved = (path_of(file, wide.text) || widen(path, &wide)) &&
                             checked(WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide.text,
                                                         -1, resolved, PATH_BYTES, NULL, NULL));
    CloseHandle(handle_of(file));
    return is_resolved;
}

static bool move(const char *from, const char *to, DWORD flags) {
    wide_path wide_from, wide_to;
    return widen(from, &wide_from) && widen(to, &wide_to) &&
           checked(MoveFileExW(wide_from.text, wide_to.text, flags));
}

bool karst_system_rename(const char *from, const char *to) {
    return move(from, to, MOVEFILE_REPLACE_EXISTING);
}

bool karst_system_rename_to_new(const char *from, const char *to) {
    return move(from, to, MOVEFILE_WRITE_THROUGH);
}

bool karst_system_remove(const char *path) {
    wide_path wide;
    return widen(path, &wide) && checked(DeleteFileW(wide.text));
}

int karst_system_open(const char *path, open_mode mode) {
    if (mode == OPEN_TO_READ) {
        return open_handle(path, GENERIC_READ, OPEN_EXISTING, 0);
    }
    return open_handle(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                       mode == OPEN_SCRATCH ? FILE_FLAG_DELETE_ON_CLOSE : FILE_ATTRIBUTE_NORMAL);
}

bool karst_system_close(int file) {
    return checked(CloseHandle(handle_of(file)));
}

static OVERLAPPED place_at(uint64_t offset) {
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

static DWORD one_call_of(size_t size) {
    enum { MOST = 1 << 24 };
    return size < MOST ? (DWORD)size : MOST;
}

ptrdiff_t karst_system_read(int file, uint64_t offset, void *bytes, size_t size) {
    OVERLAPPED place = place_at(offset);
    DWORD count = 0;
    const bool is_read = ReadFile(handle_of(file), bytes, one_call_of(size), &count, &place) ||
                         GetLastError() == ERROR_HANDLE_EOF;
    return checked(is_read) ? (ptrdiff_t)count : -1;
}

ptrdiff_t karst_system_write(int file, uint64_t offset, const void *bytes, size_t size) {
    OVERLAPPED place = place_at(offset);
    DWORD count = 0;
    const bool is_written = WriteFile(handle_of(file), bytes, one_call_of(size), &count, &place);
    return checked(is_written) ? (ptrdiff_t)count : -1;
}

bool karst_system_resize(int file, uint64_t size) {
    FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = (LONGLONG)size};
    return checked(
        SetFileInformationByHandle(handle_of(file), FileEndOfFileInfo, &end, sizeof end));
}

bool karst_system_sync(int file) {
    return checked(FlushFileBuffers(handle_of(file)));
}

// A new file inherits the rights of its folder.
void karst_system_set_permissions(int file, uint32_t permissions) {
    (void)file;
    (void)permissions;
}

uint64_t karst_system_free_space(int file) {
    wchar_t folder[PATH_BYTES];
    wchar_t *last_separator = path_of(file, folder) ? wcsrchr(folder, L'\\') : NULL;
    if (!last_separator) {
        return UINT64_MAX;
    }
    last_separator[1] = 0;
    ULARGE_INTEGER space;
    return GetDiskFreeSpaceExW(folder, &space, NULL, NULL) ? space.QuadPart : UINT64_MAX;
}

uint32_t karst_system_process_id(void) {
    return GetCurrentProcessId();
}

void karst_system_describe(int cause, char *text, size_t size) {
    (void)strerror_s(text, size, cause);
}
