// Buffered writing, with records built in place in the buffer.
#ifndef KARST_IO_EXPORT_SINK_H
#define KARST_IO_EXPORT_SINK_H

#include "io/export/scribe.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are written as memory has them");

enum { SINK_CAPACITY = SCRIBE_PAGE_SIZE };

// After a failure a sink drops what it is given, so a caller need only check now and then.
typedef struct sink {
    int file;
    uint64_t offset; // In the file, of the start of the buffer.
    size_t used;
    karst_error failure;
    scribe *helper; // If there is one, it writes the buffers, which are its own.
    char *buffer;
} sink;

// `out` is zeros. Release it even after a failure.
karst_result karst_sink_start(sink *out, int file, bool with_thread,
                              const karst_allocator *allocator, karst_error *error);

// Drops what is not yet written. The file is then the caller's to close.
void karst_sink_release(sink *out, const karst_allocator *allocator);

void karst_sink_flush(sink *out);

// Returns once everything is in the file, or with the first failure.
karst_result karst_sink_complete(sink *out, karst_error *error);

void karst_sink_write(sink *out, const void *bytes, size_t size);

// Flushes, and goes on writing at `offset`.
void karst_sink_seek(sink *out, uint64_t offset);

// Copies completed bytes from a file to `to` in the sink's own. The two places may overlap.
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
