// Bytes that are being written or read. Each call moves a value one way or the other, so a format
// is described once for both.
#ifndef KARST_WORLD_NETWORK_STREAM_H
#define KARST_WORLD_NETWORK_STREAM_H

#include "voxel/codec.h"

typedef struct stream {
    const uint8_t *in; // NULL when writing.
    uint8_t *out;
    size_t size;
    size_t at;       // When writing it runs on past `size`, to measure what did not fit.
    bool has_failed; // What was read is malformed or ran out. From then on, all reads give zeros.
} stream;

void karst_stream_bytes(stream *wire, void *bytes, size_t size);

// Reading fails if it is above `limit`.
void karst_stream_count(stream *wire, uint64_t *count, uint64_t limit);

void karst_stream_int3(stream *wire, karst_int3 *point);

// Every bit is kept. Whole sixteenths are short.
void karst_stream_real(stream *wire, double *real);

// Writing needs karst_encoded_bound bytes of `scratch`. If reading fails, the cells are undefined.
void karst_stream_cells(stream *wire, void *cells, cell_layout layout, uint8_t *scratch,
                        karst_simd simd);

#endif
