// Failures travel up to main as a karst_result and a karst_error, like those of the libraries.
#ifndef APP_FAILURE_H
#define APP_FAILURE_H

#include "karst/base.h"

// The command's own results, clear of the libraries'.
enum {
    WRONG_USAGE = -100, // Ends the command with status 2.
    INTERRUPTED = -101, // A signal has asked the command to stop.
};

// Returns from the calling function if `call` fails.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const karst_result tried = (call);                                                         \
        if (tried < 0) {                                                                           \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

static inline karst_result out_of_memory(karst_error *error) {
    karst_fail(error, KARST_ERROR_MEMORY, "%s", karst_result_text(KARST_ERROR_MEMORY));
    return KARST_ERROR_MEMORY;
}

#endif
