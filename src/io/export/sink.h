// Buffered writing, with records built in place in the buffer.
#ifndef KARST_IO_EXPORT_SINK_H
#define KARST_IO_EXPORT_SINK_H

#include "karst/base.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are written as memory has them");

enum { SINK_CAPACITY = 1 << 18 };

// After a failure a sink drops what it is given, so a caller need only check now and then.
typedef struct sink {
    int file;
    uint64_t offset; // In the file, of the start of the buffer.
    size_t used;
    karst_error failure;
    char buffer[SINK_CAPACITY];
} sink;

void karst_sink_flush(sink *out);

void karst_sink_write(sink *out, const void *bytes, size_t size);

// Flushes, and goes on writing at `offset`.
void karst_sink_seek(sink *out, uint64_t offset);

// Copies flushed bytes from a file to `to` in the sink's own. The two places may overlap.
void karst_sink_copy(sink *out, uint64_t to, int file, uint64_t from, uint64_t size);

// The first failure, if there has been one.
karst_result karst_sink_check(const sink *out, karst_error *error);

static inline uint64_t sink_position(const sink *out) {
    return out->offset + out->used;
}

// Room for a record of at most `size` bytes. Pass the record's end to sink_end.
static inline char *sink_begin(sink *out, size_t size) {
    if (size > SINK_CAPACITY - out->used) {
        karst_sink_flush(out);
    }
    return out->buffer + out->used;
}

static inline void sink_end(sink *out, const char *end) {
    out->used = (size_t)(end - out->buffer);
}

// Copies bytes into a record, and gives the place after them.
static inline char *put_bytes(char *at, const void *bytes, size_t size) {
    return (char *)memcpy(at, bytes, size) + size;
}

#endif
