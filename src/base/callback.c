#include "base/callback.h"

#include <stdio.h>

karst_result karst_callback_result(const char *name, const karst_region *region,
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
