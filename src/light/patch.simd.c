// Comparing a patch with a chunk's light, and copying it there. Both take a patch's rows whole and
// as bytes, whatever the size of a cell, and mask off the cells that do not count.
#include "light/patch.h"
#include "base/simd/bit_planes.h"
#include "base/simd/short_runs.h"

enum { SUN_ROW = PATCH_WIDTH, LAMP_ROW = PATCH_WIDTH * sizeof(karst_glow) };

// Where a patch and a chunk's light meet, in the patch's coordinates.
typedef struct meeting {
    karst_box box, changed;
    int32_t steps_x;   // From the change to the nearest of its cells.
    int32_t offset;    // In the chunk's light, of the patch's first cell.
    int32_t row_bytes; // SUN_ROW or LAMP_ROW.
} meeting;

// For each byte of a row, and of a row's length on either side, the steps that light has left once
// it has come that far along X. It is negative outside the meeting.
typedef struct spare_steps {
    int8_t bytes[3 * LAMP_ROW];
} spare_steps;

ALWAYS_INLINE meeting meet(const light_patch *patch, int32_t neighbour, int32_t row_bytes,
                           spare_steps *spare) {
    const karst_int3 start = patch->bounds.min, corner = box_of_neighbour(neighbour).min;
    const karst_int3 back = {-start.x, -start.y, -start.z};
    const karst_box box = box_moved(patch_in_neighbour(patch, neighbour), back);
    const karst_box changed = box_moved(patch->changed, back);
    memset(spare, -1, sizeof *spare);
    for (int32_t i = 0; i < row_bytes; i++) {
        const int32_t x = i / (row_bytes / PATCH_WIDTH);
        const int32_t left = KARST_LIGHT_REACH - steps_to_span(x, changed.min.x, changed.max.x);
        const bool is_met = (x >= box.min.x) & (x < box.max.x);
        spare->bytes[LAMP_ROW + i] = (int8_t)(is_met ? left : -1);
    }
    return (meeting){
        .box = box,
        .changed = changed,
        .steps_x = steps_between(box.min.x, box_size(box).x, changed.min.x, changed.max.x),
        .offset = karst_light_index(start.x - corner.x, start.y - corner.y, start.z - corner.z),
        .row_bytes = row_bytes,
    };
}

// The rows of a slab that may have changed, and have cells in the meeting within reach of the
// change.
ALWAYS_INLINE uint64_t rows_met(const meeting *met, const patch_rows *rows, int32_t y) {
    const karst_box changed = met->changed;
    const int32_t spare =
        KARST_LIGHT_REACH - met->steps_x - steps_to_span(y, changed.min.y, changed.max.y);
    const uint64_t near = bits_between(max_i32(changed.min.z - spare, met->box.min.z),
                                       min_i32(changed.max.z + spare, met->box.max.z));
    return spare < 0 ? 0 : rows->slabs[y] & near;
}

// The bytes of such a row.
typedef struct span {
    int32_t in_patch, in_chunk, in_spare;
    int8_t steps; // From the change, along Y and Z.
} span;

// A span that would pass an end of the chunk's array slides back in, and still has all its cells.
ALWAYS_INLINE span span_at(const meeting *met, int32_t y, int32_t z) {
    const int32_t cell_size = met->row_bytes / PATCH_WIDTH;
    const int32_t first = met->offset + y * RESULT_AREA + z * KARST_LIGHT_SIZE;
    const int32_t slide = clamp_i32(first, 0, KARST_LIGHT_VOLUME - PATCH_WIDTH) - first;
    return (span){
        .in_patch = (row_in_patch(y, z) * PATCH_WIDTH + slide) * cell_size,
        .in_chunk = (first + slide) * cell_size,
        .in_spare = LAMP_ROW + slide * cell_size,
        .steps = (int8_t)(steps_to_span(y, met->changed.min.y, met->changed.max.y) +
                          steps_to_span(z, met->changed.min.z, met->changed.max.z)),
    };
}

// One kind of light in a patch.
typedef struct patch_layer {
    const uint8_t *bytes;
    const patch_rows *rows;
    int32_t row_bytes;
    bool is_added; // The brighter of the old and the new wins.
} patch_layer;

ALWAYS_INLINE patch_layer sun_layer(const light_patch *patch, bool is_added) {
    return (patch_layer){(const uint8_t *)patch->sun, &patch->sun_rows, SUN_ROW, is_added};
}

ALWAYS_INLINE patch_layer lamp_layer(const light_patch *patch) {
    return (patch_layer){(const uint8_t *)patch->lamps, &patch->lamp_rows, LAMP_ROW, false};
}

// The bits that the patch flips in a span's `old` bytes from `first` on.
ALWAYS_INLINE vu8 flipped_bits(patch_layer layer, const spare_steps *spare, span part,
                               int32_t first, vu8 old) {
    const size_t size = (size_t)layer.row_bytes;
    const vu8 fresh = load_from_run(layer.bytes + part.in_patch + first, size);
    const vi8 left = (vi8)load_from_run(spare->bytes + part.in_spare + first, size);
    return (old ^ (layer.is_added ? max_u8(old, fresh) : fresh)) & ~(vu8)(left < part.steps);
}

// With no `old` bytes, they are all 0.
ALWAYS_INLINE bool layer_differs(const light_patch *patch, int32_t neighbour, patch_layer layer,
                                 const uint8_t *old) {
    spare_steps spare;
    const meeting met = meet(patch, neighbour, layer.row_bytes, &spare);
    vu8 flipped = {0};
    for (int32_t y = met.box.min.y; y < met.box.max.y && !any_bit((vu64)flipped); y++) {
        FOR_EACH_BIT(z, rows_met(&met, layer.rows, y)) {
            const span part = span_at(&met, y, (int32_t)z);
            for (int32_t i = 0; i < layer.row_bytes; i += LANES_8) {
                const vu8 had =
                    old ? load_from_run(old + part.in_chunk + i, (size_t)layer.row_bytes)
                        : splat_u8(0);
                flipped |= flipped_bits(layer, &spare, part, i, had);
            }
        }
    }
    return any_bit((vu64)flipped);
}

ALWAYS_INLINE void write_layer(const light_patch *patch, int32_t neighbour, patch_layer layer,
                               uint8_t *restrict old) {
    spare_steps spare;
    const meeting met = meet(patch, neighbour, layer.row_bytes, &spare);
    for (int32_t y = met.box.min.y; y < met.box.max.y; y++) {
        FOR_EACH_BIT(z, rows_met(&met, layer.rows, y)) {
            const span part = span_at(&met, y, (int32_t)z);
            for (int32_t i = 0; i < layer.row_bytes; i += LANES_8) {
                const vu8 had = load_from_run(old + part.in_chunk + i, (size_t)layer.row_bytes);
                store_in_run(old + part.in_chunk + i,
                             had ^ flipped_bits(layer, &spare, part, i, had),
                             (size_t)layer.row_bytes);
            }
        }
    }
}

static bool has_shade(const light_patch *patch, int32_t neighbour) {
    spare_steps spare;
    const meeting met = meet(patch, neighbour, SUN_ROW, &spare);
    uint64_t shade = 0;
    for (int32_t y = met.box.min.y; y < met.box.max.y && !shade; y++) {
        FOR_EACH_BIT(z, rows_met(&met, &patch->sun_rows, y)) {
            const int8_t steps = span_at(&met, y, (int32_t)z).steps;
            shade |= patch->shade[row_in_patch(y, (int32_t)z)] &
                     ~less_in_row(spare.bytes + LAMP_ROW, steps);
        }
    }
    return shade != 0;
}

bool KERNEL(sun_differs)(const light_patch *patch, int32_t neighbour, karst_light light) {
    const bool is_added = patch->form == SUN_ADDED;
    if (!light.sun && light.uniform_sun) {
        return !is_added && has_shade(patch, neighbour);
    }
    return layer_differs(patch, neighbour, sun_layer(patch, is_added), light.sun);
}

bool KERNEL(lamps_differ)(const light_patch *patch, int32_t neighbour, karst_light light) {
    return layer_differs(patch, neighbour, lamp_layer(patch), (const uint8_t *)light.lamps);
}

void KERNEL(write_patch)(const light_patch *patch, int32_t neighbour, uint8_t *sun,
                         karst_glow *lamps) {
    if (sun && patch->relit.sun >> neighbour & 1) {
        switch (patch->form) {
        case SUN_IN_ROWS: write_layer(patch, neighbour, sun_layer(patch, false), sun); break;
        case SUN_ADDED: write_layer(patch, neighbour, sun_layer(patch, true), sun); break;
        case SUN_MENDED: karst_mend_write(&patch->mend, neighbour, sun); break;
        }
    }
    if (lamps && patch->relit.lamps >> neighbour & 1) {
        write_layer(patch, neighbour, lamp_layer(patch), (uint8_t *)lamps);
    }
}
