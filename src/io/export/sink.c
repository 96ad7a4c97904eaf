#include "io/export/sink.h"

#include "base/memory.h"
#include "io/file.h"

karst_result karst_sink_start(sink *out, int file, bool with_thread,
                              const karst_allocator *allocator, karst_error *error) {
    out->file = file;
    if (with_thread) {
        return karst_scribe_create(file, allocator, &out->helper, &out->page, error);
    }
    out->page = memory_allocate(allocator, PAGE_ROOM);
    return out->page ? KARST_OK : out_of_memory(error);
}

void karst_sink_release(sink *out, const karst_allocator *allocator) {
    if (out->helper) {
        karst_scribe_destroy(out->helper, allocator);
    } else {
        memory_release(allocator, out->page);
    }
}

void karst_sink_turn_page(sink *out) {
    const size_t size = out->used < PAGE_BYTES ? out->used : PAGE_BYTES;
    if (size == 0) {
        return;
    }
    const char *overrun = out->page + size;
    if (out->helper) {
        out->page = karst_scribe_turn_page(out->helper, out->offset, size, &out->failure);
    } else if (out->failure.code == KARST_OK) {
        karst_file_write(out->file, out->offset, out->page, size, &out->failure);
    }
    out->offset += size;
    out->used -= size;
    memcpy(out->page, overrun, out->used);
}

karst_result karst_sink_complete(sink *out, karst_error *error) {
    karst_sink_turn_page(out);
    if (out->helper) {
        karst_scribe_wait(out->helper, &out->failure);
    }
    return karst_sink_check(out, error);
}

static size_t as_much_as_fits(const sink *out, uint64_t size) {
    const size_t room = PAGE_BYTES - out->used;
    return size < room ? (size_t)size : room;
}

void karst_sink_write(sink *out, const void *bytes, size_t size) {
    for (size_t done = 0, piece; done < size; done += piece) {
        piece = as_much_as_fits(out, size - done);
        sink_end(out, put_bytes(sink_begin(out), (const char *)bytes + done, piece));
    }
}

void karst_sink_pad(sink *out, char byte, uint64_t end) {
    while (sink_position(out) < end) {
        const size_t piece = as_much_as_fits(out, end - sink_position(out));
        sink_end(out, (char *)memset(sink_begin(out), byte, piece) + piece);
    }
}

void karst_sink_copy(sink *out, int file, uint64_t from, uint64_t size) {
    for (uint64_t done = 0; done < size && out->failure.code == KARST_OK;) {
        const size_t piece = as_much_as_fits(out, size - done);
        karst_file_read(file, from + done, sink_begin(out), piece, &out->failure);
        sink_end(out, sink_begin(out) + piece);
        done += piece;
    }
}

void karst_sink_seek(sink *out, uint64_t offset) {
    karst_sink_turn_page(out);
    out->offset = offset;
}

karst_result karst_sink_check(const sink *out, karst_error *error) {
    if (out->failure.code != KARST_OK && error) {
        *error = out->failure;
    }
    return out->failure.code;
}
