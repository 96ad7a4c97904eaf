#include "io/file.h"

#include "base/result.h"
#include "io/file_error.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

karst_result karst_file_check_kind(const struct stat *status, karst_error *error) {
    if (S_ISREG(status->st_mode)) {
        return KARST_OK;
    }
    return FAIL(error, KARST_ERROR_SYSTEM, "it is %s, not a file",
                S_ISDIR(status->st_mode) ? "a folder" : "a pipe or a device");
}

karst_result karst_file_find(const char *path, bool *exists, karst_error *error) {
    struct stat status;
    *exists = stat(path, &status) == 0;
    if (*exists) {
        return karst_file_check_kind(&status, error);
    }
    return errno == ENOENT ? KARST_OK : system_failure(error, "open it");
}

karst_result karst_file_open(const char *path, int *file, uint64_t *size, karst_error *error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return system_failure(error, "open it");
    }
    TRY(karst_file_check_kind(&status, error));
    *size = (uint64_t)status.st_size;
    *file = open(path, O_RDONLY | O_CLOEXEC);
    return *file < 0 ? system_failure(error, "open it") : KARST_OK;
}

karst_result karst_file_read(int file, uint64_t offset, void *bytes, size_t size,
                             karst_error *error) {
    for (size_t done = 0; done < size;) {
        const ssize_t count =
            pread(file, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (count > 0) {
            done += (size_t)count;
        } else if (count == 0) {
            return FAIL(error, KARST_ERROR_SYSTEM, "the file shrank while it was being read");
        } else if (errno != EINTR) {
            return system_failure(error, "read it");
        }
    }
    return KARST_OK;
}

karst_result karst_file_write(int file, uint64_t offset, const void *bytes, size_t size,
                              karst_error *error) {
    for (size_t done = 0; done < size;) {
        const ssize_t count =
            pwrite(file, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno != EINTR) {
            return system_failure(error, "write it");
        }
    }
    return KARST_OK;
}
