// Calling the host's generators and hooks, whose results cannot be taken on trust.
#ifndef KARST_BASE_CALLBACK_H
#define KARST_BASE_CALLBACK_H

#include "base/result.h"

// Passes on a callback's failure with the message that it wrote to `said`, or one that gives its
// `name` and the `region`, if any, that it was asked about. A positive result is a failure too:
// terrain that is "not ready" would otherwise stay as air for good.
karst_result karst_callback_result(const char *name, const karst_region *region,
                                   karst_result result, const karst_error *said,
                                   karst_error *error);

// TRY for a call of `callback` with the other arguments, and then a karst_error of its own.
#define TRY_CALLBACK(name, region, error, callback, ...)                                           \
    do {                                                                                           \
        karst_error said = {0};                                                                    \
        TRY(karst_callback_result((name), (region), (callback)(__VA_ARGS__, &said), &said,         \
                                  (error)));                                                       \
    } while (0)

#endif
