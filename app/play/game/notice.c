#include "play/game/notice.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define SHOWN_SECONDS 3

void notice_post(notice *n, const char *format, ...) {
    notice next = {.seconds_left = SHOWN_SECONDS};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next.text, sizeof next.text, format, arguments);
    va_end(arguments);
    next.is_new = n->is_new || n->seconds_left <= 0 || strcmp(next.text, n->text) != 0;
    *n = next;
}

void notice_failure(notice *n, karst_result result, const karst_error *error) {
    if (result < 0) {
        notice_post(n, "%s", error->message);
    }
}
