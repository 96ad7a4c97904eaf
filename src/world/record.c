#include "world/record.h"

#include "base/memory.h"
#include "voxel/blocks_range.h"
#include "world/differences.h"

#include <string.h>

enum { RECORD_TAG = 'C', RECORD_VERSION = 1, BOX_BYTES = 6 };

typedef struct record_header {
    uint8_t tag, version, layers, has_differences;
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

size_t karst_record_join(const record_parts *parts, uint8_t *bytes) {
    const size_t blocks = parts->sizes[LAYER_BLOCKS], ground = parts->sizes[LAYER_GROUND];
    const record_header header = {
        RECORD_TAG,   RECORD_VERSION,  (uint8_t)parts->layers, has_differences(parts),
        parts->chunk, (uint32_t)blocks};
    memcpy(bytes, &header, sizeof header);
    memmove(bytes + sizeof header, parts->bytes[LAYER_BLOCKS], blocks);
    size_t size = sizeof header + blocks;
    if (has_differences(parts)) {
        const karst_box box = parts->differing;
        const int32_t corners[] = {box.min.x, box.min.y, box.min.z,
                                   box.max.x, box.max.y, box.max.z};
        for (size_t i = 0; i < BOX_BYTES; i++) {
            bytes[size++] = (uint8_t)corners[i];
        }
    }
    memmove(bytes + size, parts->bytes[LAYER_GROUND], ground);
    return size + ground;
}

// Takes the box off the front of the differences.
static bool take_box(record_parts *parts) {
    if (parts->sizes[LAYER_GROUND] <= BOX_BYTES) {
        return false;
    }
    const uint8_t *at = parts->bytes[LAYER_GROUND];
    parts->differing = (karst_box){{at[0], at[1], at[2]}, {at[3], at[4], at[5]}};
    parts->bytes[LAYER_GROUND] += BOX_BYTES;
    parts->sizes[LAYER_GROUND] -= BOX_BYTES;
    return has_differences(parts) &&
           box_encloses((karst_box){.max = whole_layout(LAYER_GROUND).size}, parts->differing);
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
    if (header.tag != RECORD_TAG || header.version != RECORD_VERSION ||
        header.has_differences > 1 || blocks > both || header.layers != layers) {
        return false;
    }
    record_parts found = {.chunk = header.chunk,
                          .layers = layers,
                          .bytes = {body, body + blocks},
                          .sizes = {blocks, both - blocks}};
    if (header.has_differences && !take_box(&found)) {
        return false;
    }
    *parts = found;
    return true;
}

bool karst_record_decode(const record_parts *parts, layer_index layer, void *cells,
                         karst_simd simd) {
    const cell_layout layout = layer == LAYER_GROUND && has_differences(parts)
                                   ? layout_of(layer, parts->differing)
                                   : whole_layout(layer);
    return karst_decode_cells(parts->bytes[layer], parts->sizes[layer], layout, cells, simd);
}

static karst_result load_differences(const record_parts *parts, const cell_array *to,
                                     karst_box wanted, heap *memory, const karst_world_desc *desc,
                                     karst_error *error) {
    const karst_box box = box_moved(parts->differing, to->box.min);
    void *differences = memory_allocate(&memory->allocator, array_bytes(LAYER_GROUND, box));
    if (!differences) {
        return out_of_memory(error);
    }
    const karst_result result = karst_record_decode(parts, LAYER_GROUND, differences, desc->simd)
                                    ? karst_cells_generate_part(desc, to, wanted, error)
                                    : RECORD_UNDECODABLE;
    if (result == KARST_OK) {
        karst_lay_differences(to, &(cell_array){differences, box, LAYER_GROUND, 0});
    }
    memory_release(&memory->allocator, differences);
    return result;
}

karst_result karst_record_load(const record_parts *parts, const cell_array *to, karst_box wanted,
                               heap *memory, const karst_world_desc *desc, karst_error *error) {
    if (to->layer == LAYER_GROUND && has_differences(parts)) {
        return load_differences(parts, to, wanted, memory, desc, error);
    }
    const bool is_sound =
        karst_record_decode(parts, to->layer, to->cells, desc->simd) &&
        (to->layer == LAYER_GROUND ||
         karst_block_ranges(to->cells, desc->simd).whole.highest < desc->blocks->count);
    return is_sound ? KARST_OK : RECORD_UNDECODABLE;
}

karst_result karst_record_expand(const record_parts *parts, heap *memory,
                                 const karst_world_desc *desc, uint8_t *bytes, size_t *size,
                                 karst_error *error) {
    const cell_layout layout = whole_layout(LAYER_GROUND);
    if (sizeof(record_header) + parts->sizes[LAYER_BLOCKS] + karst_encoded_bound(layout) >
        KARST_CHUNK_BYTES_LIMIT) {
        return RECORD_UNDECODABLE; // No sound blocks take so many bytes.
    }
    const cell_array ground = {karst_buffer_create(memory, buffer_of_layer(LAYER_GROUND)),
                               layer_box(LAYER_GROUND, parts->chunk), LAYER_GROUND, 0};
    if (!ground.cells) {
        return out_of_memory(error);
    }
    const karst_result result = load_differences(parts, &ground, ground.box, memory, desc, error);
    if (result == KARST_OK) {
        record_parts whole = *parts;
        whole.differing = (karst_box){0};
        whole.sizes[LAYER_GROUND] = 0;
        *size = karst_record_join(&whole, bytes);
        *size += karst_encode_cells(ground.cells, layout, bytes + *size, desc->simd);
    }
    karst_buffer_release(memory, ground.cells);
    return result;
}
