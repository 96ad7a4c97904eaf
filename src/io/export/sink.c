#include "io/export/sink.h"

#include "base/memory.h"
#include "io/file.h"

karst_result karst_sink_start(sink *out, int file, bool with_thread,
                              const karst_allocator *allocator, karst_error *error) {
    out->file = file;
    if (with_thread) {
        return karst_scribe_create(file, allocator, &out->helper, &out->buffer, error);
    }
    out->buffer = memory_allocate(allocator, SINK_CAPACITY);
    return out->buffer ? KARST_OK : out_of_memory(error);
}

void karst_sink_release(sink *out, const karst_allocator *allocator) {
    if (out->helper) {
        karst_scribe_destroy(out->helper, allocator);
    } else {
        memory_release(allocator, out->buffer);
    }
}

void karst_sink_flush(sink *out) {
    if (out->helper && out->used > 0) {
        out->buffer = karst_scribe_turn_page(out->helper, out->offset, out->used, &out->failure);
    } else if (out->failure.code == KARST_OK) {
        karst_file_write(out->file, out->offset, out->buffer, out->used, &out->failure);
    }
    out->offset += out->used;
    out->used = 0;
}

karst_result karst_sink_complete(sink *out, karst_error *error) {
    karst_sink_flush(out);
    if (out->helper) {
        karst_scribe_wait(out->helper, &out->failure);
    }
    return karst_sink_check(out, error);
}

// It fills each buffer to the brim, since the system takes whole, aligned pages fastest.
void karst_sink_write(sink *out, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        char *at = sink_begin(out, 1);
        const size_t room = SINK_CAPACITY - out->used;
        const size_t piece = size - done < room ? size - done : room;
        sink_end(out, put_bytes(at, (const char *)bytes + done, piece));
        done += piece;
    }
}

void karst_sink_seek(sink *out, uint64_t offset) {
    karst_sink_flush(out);
    out->offset = offset;
}

void karst_sink_copy(sink *out, uint64_t to, int file, uint64_t from, uint64_t size) {
    karst_sink_complete(out, NULL);
    for (uint64_t done = 0; done < size && out->failure.code == KARST_OK;) {
        const size_t piece = size - done < SINK_CAPACITY ? (size_t)(size - done) : SINK_CAPACITY;
        // Bytes that move towards the end go last first, so that none is overwritten unread.
        const uint64_t start = to > from ? size - done - piece : done;
        karst_file_read(file, from + start, out->buffer, piece, &out->failure);
        out->offset = to + start;
        out->used = piece;
        karst_sink_flush(out);
        done += piece;
    }
    out->offset = to + size;
}

karst_result karst_sink_check(const sink *out, karst_error *error) {
    if (out->failure.code != KARST_OK && error) {
        *error = out->failure;
    }
    return out->failure.code;
}
