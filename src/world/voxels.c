#include "world/voxels.h"

voxels karst_voxels_from_span(const karst_world_desc *desc, karst_span span, karst_int3 chunk) {
    const karst_box box = box_of_chunk(chunk);
    const bool below = box.max.y <= span.bottom;
    if (box.min.y >= span.top || box_is_empty(box_intersection(box, generated_box(desc))) ||
        (below && !span.solid_below)) {
        return air_voxels;
    }
    if (below && box_encloses(desc->map, has_ground(desc) ? with_ground_border(box) : box)) {
        const karst_bits *full = karst_bits_full();
        const karst_bits *blocks = has_ground(desc) ? NULL : full;
        return (voxels){.detail = VOXELS_BITS, .bits = {blocks, blocks, full, full}};
    }
    return (voxels){0};
}

static const karst_bits *buffer_of(const karst_bits *bits) {
    return bits == karst_bits_full() ? NULL : bits;
}

const karst_bits *karst_bits_share(const karst_bits *bits) {
    karst_buffer_retain(buffer_of(bits));
    return bits;
}

void karst_bits_release(heap *memory, const karst_bits *bits) {
    karst_buffer_release(memory, buffer_of(bits));
}

voxels karst_voxels_share(const voxels *contents) {
    karst_buffer_retain(contents->blocks);
    karst_buffer_retain(contents->ground);
    karst_buffer_retain(contents->lamps.items);
    for (bits_role role = 0; role < BITS_ROLES; role++) {
        karst_bits_share(contents->bits[role]);
    }
    return *contents;
}

void karst_voxels_drop_arrays(heap *memory, voxels *contents) {
    if (voxels_have_arrays(contents)) {
        karst_buffer_release(memory, contents->blocks);
        karst_buffer_release(memory, contents->ground);
        contents->blocks = NULL;
        contents->ground = NULL;
        contents->detail = VOXELS_BITS;
    }
}

void karst_voxels_release(heap *memory, voxels *contents) {
    karst_voxels_drop_arrays(memory, contents);
    for (bits_role role = 0; role < BITS_ROLES; role++) {
        karst_bits_release(memory, contents->bits[role]);
    }
    karst_buffer_release(memory, contents->lamps.items);
    *contents = (voxels){0};
}

packed_layers karst_packed_share(const packed_layers *layers) {
    karst_buffer_retain(layers->record);
    karst_buffer_retain(layers->digest);
    return *layers;
}

void karst_packed_release(heap *memory, packed_layers *layers) {
    karst_buffer_release(memory, layers->record);
    karst_buffer_release(memory, layers->digest);
    *layers = (packed_layers){0};
}
