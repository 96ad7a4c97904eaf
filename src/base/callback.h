// Calling the host's generators and hooks, whose results cannot be taken on trust. Inline, so
// that karst-io can use it too.
#ifndef KARST_BASE_CALLBACK_H
#define KARST_BASE_CALLBACK_H

#include "base/result.h"

#include <stdio.h>

// Passes on a callback's failure with the message that it wrote to `said`, or one that gives its
// `name` and the `region`, if any, that it was asked about. A positive result is a failure too:
// terrain that is "not ready" would otherwise stay as air for good.
static inline karst_result karst_callback_result(const char *name, const karst_region *region,
                                                 karst_result result, const karst_error *said,
                                                 karst_error *error) {
    if (result == KARST_OK) {
        return KARST_OK;
    }
    if (result < 0 && said->message[0]) {
        return FAIL(error, result, "%.*s", (int)sizeof said->message - 1, said->message);
    }
    char place[48] = "";
    if (region) {
        (void)snprintf(place, sizeof place, " near x %d, z %d", region->origin.x, region->origin.z);
    }
    if (result > 0) {
        return FAIL(error, KARST_ERROR_GENERATOR,
                    "%s returned %d%s, which is neither KARST_OK nor a failure", name, result,
                    place);
    }
    return FAIL(error, result, "%s failed%s with code %d (%s)", name, place, result,
                karst_result_text(result));
}

// TRY for a call of `callback` with the other arguments, and then a karst_error of its own.
#define TRY_CALLBACK(name, region, error, callback, ...)                                           \
    do {                                                                                           \
        karst_error said = {0};                                                                    \
        TRY(karst_callback_result((name), (region), (callback)(__VA_ARGS__, &said), &said,         \
                                  (error)));                                                       \
    } while (0)

#endif
