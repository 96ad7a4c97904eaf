#include "world/network/stream.h"

#include "karst/store.h"

#include <math.h>
#include <string.h>

enum { WHOLE_REAL = 1 }; // Sixteenths are doubled, which leaves this free to announce eight bytes.

static const uint8_t *take(stream *wire, size_t size) {
    wire->has_failed |= size > wire->size - wire->at;
    if (wire->has_failed) {
        return NULL;
    }
    wire->at += size;
    return wire->in + wire->at - size;
}

void karst_stream_bytes(stream *wire, void *bytes, size_t size) {
    if (!wire->in) {
        if (wire->at + size <= wire->size) {
            memcpy(wire->out + wire->at, bytes, size);
        }
        wire->at += size;
        return;
    }
    const uint8_t *taken = take(wire, size);
    if (taken) {
        memcpy(bytes, taken, size);
    } else {
        memset(bytes, 0, size);
    }
}

// Seven bits a byte, lowest first. The top bit says that another byte follows.
void karst_stream_count(stream *wire, uint64_t *count, uint64_t limit) {
    uint64_t unwritten = wire->in ? 0 : *count, read = 0;
    uint8_t byte = 0x80;
    for (int shift = 0; byte & 0x80 && shift < 63; shift += 7, unwritten >>= 7) {
        byte = (uint8_t)((unwritten & 0x7F) | (unwritten > 0x7F ? 0x80 : 0));
        karst_stream_bytes(wire, &byte, 1);
        read |= (uint64_t)(byte & 0x7F) << shift;
    }
    wire->has_failed |= byte & 0x80 || read > limit;
    *count = wire->has_failed ? 0 : read;
}

// 0, -1, 1, -2 and so on become 0, 1, 2, 3, so that small numbers of either sign are short.
static uint64_t folded(int64_t number) {
    return number < 0 ? 2 * (uint64_t)-number - 1 : 2 * (uint64_t)number;
}

static int64_t unfolded(uint64_t count) {
    return count & 1 ? -(int64_t)(count / 2) - 1 : (int64_t)(count / 2);
}

static void stream_int(stream *wire, int32_t *number) {
    uint64_t count = folded(*number);
    karst_stream_count(wire, &count, UINT32_MAX);
    *number = (int32_t)unfolded(count);
}

void karst_stream_int3(stream *wire, karst_int3 *point) {
    stream_int(wire, &point->x);
    stream_int(wire, &point->y);
    stream_int(wire, &point->z);
}

static bool is_whole_sixteenths(double real) {
    const bool is_minus_zero = real == 0 && signbit(real);
    return fabs(real) <= KARST_COORDINATE_LIMIT && real * 16 == floor(real * 16) && !is_minus_zero;
}

void karst_stream_real(stream *wire, double *real) {
    uint64_t count = is_whole_sixteenths(*real) ? 2 * folded((int64_t)(*real * 16)) : WHOLE_REAL;
    karst_stream_count(wire, &count, 2 * folded((int64_t)KARST_COORDINATE_LIMIT * 16));
    if (count == WHOLE_REAL) {
        karst_stream_bytes(wire, real, sizeof *real);
    } else {
        wire->has_failed |= count & 1;
        *real = (double)unfolded(count / 2) / 16;
    }
}

void karst_stream_cells(stream *wire, void *cells, cell_layout layout, uint8_t *scratch,
                        karst_simd simd) {
    uint64_t size = wire->in ? 0 : karst_encode_cells(cells, layout, scratch, simd);
    karst_stream_count(wire, &size, KARST_CHUNK_BYTES_LIMIT);
    if (wire->in) {
        const uint8_t *bytes = take(wire, size);
        wire->has_failed = !bytes || !karst_decode_cells(bytes, size, layout, cells, simd);
    } else {
        karst_stream_bytes(wire, scratch, size);
    }
}
