// What the commands write: the file of -o, and JSON on standard output.
#ifndef APP_OUTPUT_H
#define APP_OUTPUT_H

#include "options.h"

#include <jansson.h>

#define OUTPUT_DIGITS 6 // Of a number that is not whole.

static inline const char *output_path(const options *opts) {
    return opts->values[OPTION_OUTPUT].text;
}

// Fails unless -o is given, is not the SOURCE, has a known format and can be written.
// `extensions` lists the known formats, for messages.
karst_result output_check(const options *opts, bool (*known)(const char *path),
                          const char *extensions, karst_error *error);

// Fails if anything printed so far could not be written.
karst_result output_flush(karst_error *error);

// Prints, flushes and frees `value`. NULL is taken as memory having run out.
karst_result output_json(json_t *value, karst_error *error);

// JSON must be UTF-8, which a path need not be. One that is not keeps only its ASCII.
json_t *text_as_json(const char *text);

#endif
