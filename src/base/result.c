#include "base/text.h"
#include "karst/base.h"

#include <stdarg.h>
#include <stdio.h>

const char *karst_result_text(karst_result result) {
    switch (result) {
    case KARST_OK: return "done";
    case KARST_NOT_READY: return "not loaded yet";
    case KARST_DONE: return "nothing left to do";
    case KARST_QUEUED: return "queued";
    case KARST_HIT: return "met terrain";
    case KARST_ERROR_ARGUMENT: return "invalid argument";
    case KARST_ERROR_MEMORY: return "out of memory";
    case KARST_ERROR_LIMIT: return "past a limit";
    case KARST_ERROR_SYSTEM: return "refused by the operating system";
    case KARST_ERROR_FORMAT: return "damaged or unsupported file";
    case KARST_ERROR_GENERATOR: return "the generator failed";
    case KARST_ERROR_DEVICE: return "the graphics device failed";
    default: return "unknown result";
    }
}

karst_result karst_fail(karst_error *error, karst_result code, const char *format, ...) {
    if (!error) {
        return code;
    }
    // An argument may be the old message. The extra byte shows whether a character is cut.
    char text[sizeof error->message + 1] = "";
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format ? format : karst_result_text(code), arguments);
    va_end(arguments);
    // A control character, from a file's name say, would break the line or steer a terminal.
    for (char *at = text; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == 0x7F) {
            *at = '?';
        }
    }
    *error = (karst_error){.code = code};
    memcpy(error->message, text, text_length_within(text, sizeof error->message - 1));
    return code;
}
