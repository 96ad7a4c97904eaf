#include "output.h"

#include "failure.h"
#include "interrupt.h"
#include "karst/export.h"
#include "paths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

karst_result output_check(const options *opts, bool (*known)(const char *path),
                          const char *extensions, karst_error *error) {
    const char *path = output_path(opts);
    if (!path) {
        return karst_fail(error, WRONG_USAGE, "name a %s file to write with -o", extensions);
    }
    const char *palette = opts->values[OPTION_PALETTE].text;
    if ((opts->source && same_file(opts->source, path)) || (palette && same_file(palette, path))) {
        return karst_fail(error, WRONG_USAGE, "%s: the output would replace the input", path);
    }
    if (!known(path)) {
        return karst_fail(error, WRONG_USAGE, "%s: the output must end in %s", path, extensions);
    }
    interrupt_defer();
    const karst_result result = karst_output_check(path, error);
    interrupt_allow();
    return result;
}

karst_result output_flush(karst_error *error) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return karst_fail(error, KARST_ERROR_SYSTEM, "standard output: %s", strerror(errno));
    }
    return KARST_OK;
}

karst_result output_json(json_t *value, karst_error *error) {
    char *text = json_dumps(value, JSON_REAL_PRECISION(OUTPUT_DIGITS));
    json_decref(value);
    if (!text) {
        return out_of_memory(error);
    }
    puts(text);
    free(text);
    return output_flush(error);
}

json_t *text_as_json(const char *text) {
    json_t *string = json_string(text);
    char *ascii = string ? NULL : strdup(text);
    if (ascii) {
        for (char *letter = ascii; *letter; letter++) {
            if ((unsigned char)*letter > 127) {
                *letter = '?';
            }
        }
        string = json_string(ascii);
        free(ascii);
    }
    return string;
}
