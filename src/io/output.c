#include "io/output.h"

#include "base/result.h"
#include "io/file.h"
#include "io/file_error.h"
#include "karst/export.h"

#include <errno.h>
#include <stdio.h>

// Not mkstemp, whose files only their owner can read: here the umask applies as usual.
static karst_result create_beside(const char *path, open_mode mode, char *temporary_path, int *file,
                                  karst_error *error) {
    const int folder_length = (int)karst_system_folder_length(path);
    for (unsigned attempt = 0;; attempt++) {
        if (snprintf(temporary_path, PATH_BYTES, "%.*s.karst-%u-%u.tmp", folder_length, path,
                     karst_system_process_id(), attempt) >= PATH_BYTES) {
            return FAIL(error, KARST_ERROR_LIMIT, "the path is too long");
        }
        *file = karst_system_open(temporary_path, mode);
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

static karst_result open_replacement(output *out, const char *path, const file_status *existing,
                                     karst_error *error) {
    TRY(karst_file_check_kind(existing, error));
    if (!karst_system_resolve_writable(path, out->path)) {
        return system_failure(error, "replace it");
    }
    TRY(create_beside(out->path, OPEN_NEW, out->temporary_path, &out->file, error));
    karst_system_set_permissions(out->file, existing->permissions);
    return KARST_OK;
}

karst_result karst_output_open(output *out, const char *path, karst_error *error) {
    REQUIRE(*path, error, "the path is empty");
    file_status existing;
    out->replaces = karst_system_status(path, &existing);
    if (out->replaces) {
        return open_replacement(out, path, &existing, error);
    }
    if (errno != ENOENT) {
        return system_failure(error, "create it");
    }
    (void)snprintf(out->path, sizeof out->path, "%s", path);
    return create_beside(path, OPEN_NEW, out->temporary_path, &out->file, error);
}

karst_result karst_output_open_scratch(const output *out, int *file, karst_error *error) {
    char path[PATH_BYTES];
    return create_beside(out->path, OPEN_SCRATCH, path, file, error);
}

karst_result karst_output_commit(output *out, karst_error *error) {
    // An existing file gives way only to data that is on the disk. A new one has nothing to lose.
    if (out->replaces && !karst_system_sync(out->file)) {
        karst_describe_errno(error, "write it");
        karst_system_close(out->file);
    } else if (!karst_system_close(out->file) ||
               !karst_system_rename(out->temporary_path, out->path)) {
        karst_describe_errno(error, "complete it");
    } else {
        return KARST_OK;
    }
    karst_system_remove(out->temporary_path);
    return KARST_ERROR_SYSTEM;
}

karst_result karst_output_commit_new(output *out, karst_error *error) {
    if (!karst_system_sync(out->file)) {
        karst_describe_errno(error, "write it");
        karst_output_discard(out);
        return KARST_ERROR_SYSTEM;
    }
    if (karst_system_close(out->file) &&
        karst_system_rename_to_new(out->temporary_path, out->path)) {
        return KARST_OK;
    }
    const karst_result result = errno == EEXIST ? KARST_DONE : system_failure(error, "complete it");
    karst_system_remove(out->temporary_path);
    return result;
}

void karst_output_discard(output *out) {
    karst_system_close(out->file);
    karst_system_remove(out->temporary_path);
}

karst_result karst_output_check(const char *path, karst_error *error) {
    REQUIRE(path, error, "the path is NULL");
    output out;
    TRY(about_file(karst_output_open(&out, path, error), path, error));
    karst_output_discard(&out);
    return KARST_OK;
}
