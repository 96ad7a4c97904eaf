// What the codec's kernels share. codec.h describes the format.
#ifndef KARST_VOXEL_CODEC_GROUPS_H
#define KARST_VOXEL_CODEC_GROUPS_H

#include "base/dispatch.h"

enum { FROM_ZEROS, FROM_ROWS, FROM_SLABS, VERBATIM };

enum {
    GROUP_BYTES = 64,
    SOURCE_SHIFT = 6,
    COUNT_MASK = 63,
    // The most that vectors touch after the token of a group with differences.
    DIFFERENCES_REACH = 1 + 8 + GROUP_BYTES,
};

typedef struct grouping {
    size_t grouped, rest;       // The bytes in whole groups, and those after them.
    size_t distances[VERBATIM]; // How far back each prediction lies.
} grouping;

DECLARE_KERNEL(size_t, encode_groups, const uint8_t *cells, const grouping *groups, uint8_t *bytes);

// `size` is that of the tokens and what follows each, without the bytes after the last group.
DECLARE_KERNEL(bool, decode_groups, const uint8_t *bytes, size_t size, const grouping *groups,
               uint8_t *cells);

#endif
