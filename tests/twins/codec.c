#include "twins/codec.h"

#include <string.h>

enum { GROUP = 64, VERBATIM = 3 };

size_t twin_layout_bytes(cell_layout layout) {
    return (size_t)(layout.size.x * layout.size.y * layout.size.z) * layout.cell_bytes;
}

static size_t distance_of(cell_layout layout, int source) {
    const size_t step = (size_t)layout.size.x * (size_t)(source == 2 ? layout.size.z : 1);
    size_t distance = 0;
    while (source > 0 && distance < GROUP) {
        distance += step * layout.cell_bytes;
    }
    return distance;
}

static uint8_t predicted(const uint8_t *cell, size_t distance) {
    return distance ? *(cell - distance) : 0;
}

static int count_wrong(const uint8_t *group, size_t distance) {
    int wrong = 0;
    for (int i = 0; i < GROUP; i++) {
        wrong += group[i] != predicted(group + i, distance);
    }
    return wrong;
}

static int best_source(const uint8_t *cells, size_t at, cell_layout layout) {
    int best = 0;
    for (int source = 1; source < VERBATIM; source++) {
        const size_t distance = distance_of(layout, source);
        if (distance <= at && count_wrong(cells + at, distance) <
                                  count_wrong(cells + at, distance_of(layout, best))) {
            best = source;
        }
    }
    return best;
}

static size_t write_differences(const uint8_t *group, size_t distance, uint8_t *bytes) {
    uint8_t mask[8] = {0};
    for (int i = 0; i < GROUP; i++) {
        mask[i / 8] |= (uint8_t)((group[i] != predicted(group + i, distance)) << i % 8);
    }
    size_t size = 1;
    bytes[0] = 0;
    for (int i = 0; i < 8; i++) {
        if (mask[i]) {
            bytes[0] |= (uint8_t)(1 << i);
            bytes[size++] = mask[i];
        }
    }
    for (int i = 0; i < GROUP; i++) {
        if (group[i] != predicted(group + i, distance)) {
            bytes[size++] = (uint8_t)(group[i] - predicted(group + i, distance));
        }
    }
    return size;
}

size_t twin_encode_cells(const uint8_t *cells, cell_layout layout, uint8_t *bytes) {
    const size_t total = twin_layout_bytes(layout);
    size_t size = 0, at = 0, token = 0;
    for (; at + GROUP <= total; at += GROUP) {
        const int source = best_source(cells, at, layout);
        const int last = size ? bytes[token] : 0;
        const bool is_run = last >> 6 != VERBATIM && last % 64 > 0;
        uint8_t differences[2 * GROUP];
        const size_t length =
            write_differences(cells + at, distance_of(layout, source), differences);
        if (is_run && last % 64 < 63 && !count_wrong(cells + at, distance_of(layout, last >> 6))) {
            bytes[token]++;
        } else if (length < GROUP) {
            token = size++;
            bytes[token] = (uint8_t)(source << 6 | (length == 1));
            memcpy(bytes + size, differences, length == 1 ? 0 : length);
            size += length == 1 ? 0 : length;
        } else {
            if (last >> 6 == VERBATIM && last % 64 < 63) {
                bytes[token]++;
            } else {
                token = size++;
                bytes[token] = VERBATIM << 6;
            }
            memcpy(bytes + size, cells + at, GROUP);
            size += GROUP;
        }
    }
    memcpy(bytes + size, cells + at, total - at);
    return size + total - at;
}

// Gives zeros past the end, and goes on counting.
typedef struct reader {
    const uint8_t *bytes;
    size_t size, taken;
} reader;

static uint8_t take(reader *from) {
    return from->taken++ < from->size ? from->bytes[from->taken - 1] : 0;
}

static void read_group(reader *from, int token, size_t distance, uint8_t *group) {
    const int stored = token >> 6 != VERBATIM && token % 64 == 0 ? take(from) : 0;
    uint8_t mask[8];
    for (int i = 0; i < 8; i++) {
        mask[i] = stored >> i & 1 ? take(from) : 0;
    }
    for (int i = 0; i < GROUP; i++) {
        const bool follows = token >> 6 == VERBATIM || mask[i / 8] >> i % 8 & 1;
        group[i] = (uint8_t)(predicted(group + i, distance) + (follows ? take(from) : 0));
    }
}

bool twin_decode_cells(const uint8_t *bytes, size_t size, cell_layout layout, uint8_t *cells) {
    const size_t total = twin_layout_bytes(layout);
    reader from = {bytes, size, 0};
    size_t at = 0;
    while (at + GROUP <= total && from.taken <= size) {
        const int token = take(&from);
        const size_t distance = token >> 6 == VERBATIM ? 0 : distance_of(layout, token >> 6);
        for (int left = token % 64 + (token >> 6 == VERBATIM || token % 64 == 0); left; left--) {
            if (distance > at || at + GROUP > total) {
                return false;
            }
            read_group(&from, token, distance, cells + at);
            at += GROUP;
        }
    }
    while (at < total && from.taken <= size) {
        cells[at++] = take(&from);
    }
    return from.taken == size;
}
