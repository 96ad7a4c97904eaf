#include "world/record.h"

#include "voxel/blocks_range.h"

#include <string.h>

enum { RECORD_TAG = 'C', RECORD_VERSION = 1 };

typedef struct record_header {
    uint8_t tag, version, layers, zero;
    karst_int3 chunk;
    uint32_t blocks_size;
} record_header;

_Static_assert(sizeof(record_header) == 20, "the header has no padding");

static cell_layout whole_layout(layer_index layer) {
    return layout_of(layer, layer_box(layer, (karst_int3){0}));
}

size_t karst_record_write(const voxels *contents, karst_int3 chunk, uint32_t layers,
                          karst_simd simd, const karst_allocator *allocator, uint8_t **spare,
                          uint8_t *bytes) {
    record_header header = {RECORD_TAG, RECORD_VERSION, (uint8_t)layers, 0, chunk, 0};
    size_t size = sizeof header;
    for (layer_index layer = 0; layer < LAYERS; layer++) {
        if (!(layers >> layer & 1)) {
            continue;
        }
        const void *cells = karst_cells_whole(contents, layer, allocator, spare);
        if (!cells) {
            return 0;
        }
        size += karst_encode_cells(cells, whole_layout(layer), bytes + size, simd);
        if (layer == LAYER_BLOCKS) {
            header.blocks_size = (uint32_t)(size - sizeof header);
        }
    }
    memcpy(bytes, &header, sizeof header);
    return size;
}

bool karst_record_split(const void *bytes, size_t size, record_parts *parts) {
    record_header header;
    if (size <= sizeof header || size > KARST_CHUNK_BYTES_LIMIT) {
        return false;
    }
    memcpy(&header, bytes, sizeof header);
    const uint8_t *body = (const uint8_t *)bytes + sizeof header;
    const size_t blocks = header.blocks_size, both = size - sizeof header;
    const uint32_t layers = (blocks > 0 ? 1U : 0) | (blocks < both ? 2U : 0);
    if (header.tag != RECORD_TAG || header.version != RECORD_VERSION || header.zero != 0 ||
        blocks > both || header.layers != layers) {
        return false;
    }
    *parts = (record_parts){header.chunk, layers, {body, body + blocks}, {blocks, both - blocks}};
    return true;
}

bool karst_record_decode(const record_parts *parts, layer_index layer, void *cells,
                         karst_simd simd) {
    return karst_decode_cells(parts->bytes[layer], parts->sizes[layer], whole_layout(layer), cells,
                              simd);
}

bool karst_record_load(const record_parts *parts, layer_index layer, void *cells,
                       const karst_world_desc *desc) {
    return karst_record_decode(parts, layer, cells, desc->simd) &&
           (layer == LAYER_GROUND ||
            karst_block_ranges(cells, desc->simd).whole.highest < desc->blocks->count);
}
