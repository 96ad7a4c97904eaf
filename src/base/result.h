// Passing failures up.
#ifndef KARST_BASE_RESULT_H
#define KARST_BASE_RESULT_H

#include "karst/base.h"

// Returns from the calling function if `call` fails.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const karst_result tried = (call);                                                         \
        if (tried < 0) {                                                                           \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

// karst_fail, written so that the compiler and the analyser see which code comes back.
#define FAIL(error, code, ...) (karst_fail((error), (code), __VA_ARGS__), (code))

// Returns KARST_ERROR_ARGUMENT with a message from the calling function unless `condition` holds.
#define REQUIRE(condition, error, ...)                                                             \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            return FAIL((error), KARST_ERROR_ARGUMENT, __VA_ARGS__);                               \
        }                                                                                          \
    } while (0)

static inline karst_result out_of_memory(karst_error *error) {
    return FAIL(error, KARST_ERROR_MEMORY, "out of memory");
}

#endif
