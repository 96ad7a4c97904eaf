#include "voxel/codec.h"

#include "voxel/codec_groups.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the format puts low bytes first");

static size_t multiple_past_a_group(size_t bytes) {
    return bytes >= GROUP_BYTES ? bytes : (GROUP_BYTES + bytes - 1) / bytes * bytes;
}

static grouping grouping_of(cell_layout layout) {
    const size_t row = (size_t)layout.size.x * layout.cell_bytes;
    const size_t slab = row * (size_t)layout.size.z;
    const size_t total = slab * (size_t)layout.size.y;
    if (total < GROUP_BYTES) {
        return (grouping){.rest = total};
    }
    return (grouping){total - total % GROUP_BYTES,
                      total % GROUP_BYTES,
                      {0, multiple_past_a_group(row), multiple_past_a_group(slab)}};
}

size_t karst_encoded_bound(cell_layout layout) {
    const grouping groups = grouping_of(layout);
    const size_t tokens = groups.grouped / GROUP_BYTES;
    return groups.grouped + groups.rest + (tokens ? tokens + DIFFERENCES_REACH : 0);
}

size_t karst_encode_cells(const void *cells, cell_layout layout, uint8_t *bytes, karst_simd simd) {
    const grouping groups = grouping_of(layout);
    const size_t size =
        groups.grouped ? PICK_KERNEL(encode_groups, simd)(cells, &groups, bytes) : 0;
    memcpy(bytes + size, (const uint8_t *)cells + groups.grouped, groups.rest);
    return size + groups.rest;
}

bool karst_decode_cells(const uint8_t *bytes, size_t size, cell_layout layout, void *cells,
                        karst_simd simd) {
    const grouping groups = grouping_of(layout);
    if (size == 0 || size < groups.rest) {
        return false;
    }
    size -= groups.rest;
    memcpy((uint8_t *)cells + groups.grouped, bytes + size, groups.rest);
    return groups.grouped ? PICK_KERNEL(decode_groups, simd)(bytes, size, &groups, cells)
                          : size == 0;
}
