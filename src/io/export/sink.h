// Buffered writing, with records built in place in the page.
#ifndef KARST_IO_EXPORT_SINK_H
#define KARST_IO_EXPORT_SINK_H

#include "io/export/scribe.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are written as memory has them");

// After a failure a sink drops what it is given, so a caller need only check now and then.
typedef struct sink {
    int file;
    uint64_t offset; // In the file, of the start of the page.
    size_t used;     // Under PAGE_BYTES between records.
    karst_error failure;
    scribe *helper; // If there is one, it writes the pages, which are its own.
    char *page;
} sink;

// `out` is zeros. Release it even after a failure.
karst_result karst_sink_start(sink *out, int file, bool with_thread,
                              const karst_allocator *allocator, karst_error *error);

// Drops what is not yet written. The file is then the caller's to close.
void karst_sink_release(sink *out, const karst_allocator *allocator);

// Has the page written, and starts the next with whatever ran past its end.
void karst_sink_turn_page(sink *out);

// Returns once everything is in the file, or with the first failure.
karst_result karst_sink_complete(sink *out, karst_error *error);

void karst_sink_write(sink *out, const void *bytes, size_t size);

// Repeats a byte up to `end` in the file.
void karst_sink_pad(sink *out, char byte, uint64_t end);

// Writes completed bytes of a file, first to last. Within its own file, the two places may overlap
// only if the bytes move towards the start.
void karst_sink_copy(sink *out, int file, uint64_t from, uint64_t size);

void karst_sink_seek(sink *out, uint64_t offset);

// The first failure, if there has been one.
karst_result karst_sink_check(const sink *out, karst_error *error);

static inline uint64_t sink_position(const sink *out) {
    return out->offset + out->used;
}

// Room for a record of up to RECORD_LIMIT bytes. Pass the record's end to sink_end.
static inline char *sink_begin(const sink *out) {
    return out->page + out->used;
}

static inline void sink_end(sink *out, const char *end) {
    out->used = (size_t)(end - out->page);
    if (out->used >= PAGE_BYTES) {
        karst_sink_turn_page(out);
    }
}

// How many items of at most `size` bytes, of `count` that are left, to put in the next record.
static inline size_t items_in_record(size_t count, size_t size) {
    return count < RECORD_LIMIT / size ? count : RECORD_LIMIT / size;
}

// Copies bytes into a record, and gives the place after them.
static inline char *put_bytes(char *at, const void *bytes, size_t size) {
    return (char *)memcpy(at, bytes, size) + size;
}

#endif
