#include "values.h"

#include "failure.h"

#include <ctype.h>
#include <stdlib.h>

static bool read_numbers(const char *text, const number_format *format, double *numbers) {
    for (int i = 0; i < format->count; i++) {
        char *end;
        // Base 10, or a size that starts "0x" would be read as hexadecimal.
        numbers[i] = format->whole ? (double)strtoll(text, &end, 10) : strtod(text, &end);
        const bool in_range = numbers[i] >= format->least && numbers[i] <= format->most;
        const int follower = i + 1 < format->count ? format->separator : '\0';
        if (end == text || !in_range || tolower((unsigned char)*end) != follower) {
            return false;
        }
        text = end + 1;
    }
    return true;
}

karst_result values_read(const char *option, const char *text, const number_format *format,
                         double *numbers, karst_error *error) {
    if (read_numbers(text, format, numbers)) {
        return KARST_OK;
    }
    const char *whole = format->whole ? "whole " : "";
    if (format->count == 1) {
        return karst_fail(error, WRONG_USAGE, "--%s takes a %snumber from %.10g to %.10g, not '%s'",
                          option, whole, format->least, format->most, text);
    }
    return karst_fail(error, WRONG_USAGE,
                      "--%s takes %d %snumbers from %.10g to %.10g with '%c' between, not '%s'",
                      option, format->count, whole, format->least, format->most, format->separator,
                      text);
}
