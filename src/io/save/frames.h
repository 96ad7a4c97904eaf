// A record as the file keeps it: one zstd frame of a label, which repeats its key and summary, and
// then its bytes. So the frame's checksum covers all three.
#ifndef KARST_IO_SAVE_FRAMES_H
#define KARST_IO_SAVE_FRAMES_H

#include "karst/store.h"

#include <stdatomic.h>
#include <zstd.h>

enum { RECORD_TERRAIN = 3 }; // The file's own kind of record, named as a blob is.

enum {
    LABEL_LIMIT = 18 + KARST_BLOB_NAME_LIMIT,
    FRAME_LIMIT = ZSTD_COMPRESSBOUND(LABEL_LIMIT + KARST_BLOB_BYTES_LIMIT),
    SPARE_DECODERS = 8,
};

// The first `size` bytes of a block from memory.h, which may be NULL.
typedef struct byte_string {
    uint8_t *bytes;
    size_t size;
} byte_string;

// Start it as zeros, with an allocator.
typedef struct framer {
    karst_allocator allocator;
    ZSTD_CCtx *encoder;
    _Atomic(ZSTD_DCtx *) decoders[SPARE_DECODERS]; // Making one costs more than most records do.
} framer;

static inline bool is_named(karst_record_kind kind) {
    return kind >= KARST_RECORD_BLOB;
}

// The most bytes that a record of this kind may have.
size_t karst_record_limit(karst_record_kind kind);

// Adds a record's frame to `frames`. One thread at a time.
karst_result karst_frame_write(framer *framing, const karst_record *record, byte_string *frames,
                               karst_error *error);

// Checks a frame, and gives its bytes to `receiver` unless that is NULL. On any thread.
karst_result karst_frame_read(framer *framing, const karst_record_key *key, uint32_t summary,
                              byte_string frame, const karst_receiver *receiver,
                              karst_error *error);

// Copies one or more bytes to a receiver.
karst_result karst_deliver(const karst_receiver *receiver, const void *bytes, size_t size,
                           karst_error *error);

void karst_framer_finish(framer *framing);

#endif
