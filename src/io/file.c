#include "io/file.h"

#include "base/result.h"
#include "io/file_error.h"

#include <errno.h>

karst_result karst_file_check_kind(const file_status *status, karst_error *error) {
    if (status->kind == FILE_IS_ORDINARY) {
        return KARST_OK;
    }
    static const char *const nouns[] = {
        [FILE_IS_FOLDER] = "a folder, not a file",
        [FILE_IS_SPECIAL] = "a pipe or a device, not a file",
        [FILE_IS_BROKEN_LINK] = "a link to a file that does not exist",
    };
    return FAIL(error, KARST_ERROR_SYSTEM, "it is %s", nouns[status->kind]);
}

karst_result karst_file_find(const char *path, bool *exists, karst_error *error) {
    file_status status;
    *exists = karst_system_status(path, &status);
    if (*exists) {
        return karst_file_check_kind(&status, error);
    }
    return errno == ENOENT ? KARST_OK : system_failure(error, "open it");
}

karst_result karst_file_open(const char *path, int *file, uint64_t *size, karst_error *error) {
    file_status status;
    if (!karst_system_status(path, &status)) {
        return system_failure(error, "open it");
    }
    TRY(karst_file_check_kind(&status, error));
    *size = status.size;
    *file = karst_system_open(path, OPEN_TO_READ);
    return *file < 0 ? system_failure(error, "open it") : KARST_OK;
}

karst_result karst_file_read(int file, uint64_t offset, void *bytes, size_t size,
                             karst_error *error) {
    for (size_t done = 0; done < size;) {
        const ptrdiff_t count =
            karst_system_read(file, offset + done, (char *)bytes + done, size - done);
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
        const ptrdiff_t count =
            karst_system_write(file, offset + done, (const char *)bytes + done, size - done);
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno != EINTR) {
            return system_failure(error, "write it");
        }
    }
    return KARST_OK;
}
