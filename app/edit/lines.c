#include "edit/lines.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATE_BITS = 0x3ff };

// A script starts with a byte order mark or with ASCII, whose other half in UTF-16 is zero.
static encoding encoding_of(uint8_t first, uint8_t second) {
    if ((first == 0xff && second == 0xfe) || (first != 0 && second == 0)) {
        return ENCODING_LITTLE;
    }
    return (first == 0xfe && second == 0xff) || first == 0 ? ENCODING_BIG : ENCODING_UTF8;
}

static bool take_unit(lines *in, uint32_t *unit) {
    const uint8_t *next = in->bytes + in->taken;
    const size_t left = in->size - in->taken;
    if (in->form == ENCODING_UNKNOWN && left >= 2) {
        in->form = encoding_of(next[0], next[1]);
    }
    if (left >= 2 && in->form != ENCODING_UTF8) {
        const bool is_big = in->form == ENCODING_BIG;
        *unit = (uint32_t)next[!is_big] << 8 | next[is_big];
        in->taken += 2;
        return true;
    }
    if (left >= 1 && (in->form == ENCODING_UTF8 || in->has_ended)) {
        *unit = in->bytes[in->taken++];
        return true;
    }
    return false;
}

static void append_as_utf8(lines *in, uint32_t letter) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int followers = (letter >= 0x80) + (letter >= 0x800) + (letter >= 0x10000);
    in->text[in->length++] = (char)(leads[followers] | letter >> 6 * followers);
    while (followers-- > 0) {
        in->text[in->length++] = (char)(0x80 | (letter >> 6 * followers & 0x3f));
    }
}

static void append(lines *in, uint32_t unit, uint32_t previous) {
    const uint32_t half = unit & ~(uint32_t)SURROGATE_BITS;
    if (in->form == ENCODING_UTF8) {
        in->text[in->length++] = (char)unit;
    } else if (half == LOW_SURROGATE) {
        append_as_utf8(in, 0x10000 + ((previous & SURROGATE_BITS) << 10 | (unit & SURROGATE_BITS)));
    } else if (half != HIGH_SURROGATE) {
        append_as_utf8(in, unit);
    }
}

static karst_result end_line(lines *in) {
    in->is_whole = true;
    in->number++;
    return KARST_OK;
}

karst_result lines_next(lines *in, karst_error *error) {
    if (in->is_whole) {
        in->is_whole = false;
        in->length = 0;
    }
    for (uint32_t unit; take_unit(in, &unit);) {
        const uint32_t previous = in->previous;
        in->previous = unit;
        if (unit == '\r' || (unit == '\n' && previous != '\r')) {
            return end_line(in);
        }
        if (unit != '\n') {
            append(in, unit, previous);
        }
        if (in->length > LINE_LIMIT) {
            return karst_fail(error, KARST_ERROR_LIMIT, "line %llu: it is over %d bytes long",
                              (unsigned long long)in->number + 1, LINE_LIMIT);
        }
    }
    return !in->has_ended ? KARST_NOT_READY : in->length > 0 ? end_line(in) : KARST_DONE;
}

karst_result lines_read(lines *in, double seconds, karst_error *error) {
    in->size -= in->taken;
    memmove(in->bytes, in->bytes + in->taken, in->size);
    in->taken = 0;
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    const int ready = poll(&input, 1, (int)(seconds * 1000));
    const ssize_t count =
        ready > 0 ? read(STDIN_FILENO, in->bytes + in->size, sizeof in->bytes - in->size) : -1;
    if (count >= 0) {
        in->size += (size_t)count;
        in->has_ended = count == 0;
        return KARST_OK;
    }
    return ready == 0 || errno == EINTR || errno == EAGAIN
               ? KARST_NOT_READY
               : karst_fail(error, KARST_ERROR_SYSTEM, "standard input: %s", strerror(errno));
}
