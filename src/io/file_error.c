#include "io/file_error.h"

#include "io/system/system.h"

#include <errno.h>
#include <string.h>

enum { SHOWN_PATH_LIMIT = 300 };

void karst_name_file(karst_error *error, const char *path) {
    if (!error) {
        return;
    }
    const size_t length = strlen(path);
    const char *shown = length > SHOWN_PATH_LIMIT ? path + length - SHOWN_PATH_LIMIT : path;
    while (shown != path && ((unsigned char)*shown & 0xC0) == 0x80) {
        shown++; // To the start of a UTF-8 character.
    }
    karst_fail(error, error->code, "%s%s: %s", shown == path ? "" : "...", shown, error->message);
}

void karst_describe_errno(karst_error *error, const char *action) {
    char cause[128] = "unknown cause";
    karst_system_describe(errno, cause, sizeof cause);
    karst_fail(error, KARST_ERROR_SYSTEM, "cannot %s: %s", action, cause);
}
