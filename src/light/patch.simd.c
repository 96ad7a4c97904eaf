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
    int8_t to_row[PATCH_WIDTH]; // The steps along Z that it takes to each row of a slab.
} spare_steps;

ALWAYS_INLINE meeting meet(const light_patch *patch, int32_t neighbour, int32_t row_bytes,
                           spare_steps *spare) {
    const karst_int3 start = patch->bounds.min, corner = box_of_neighbour(neighbour).min;
    const karst_int3 back = {-start.x, -start.y, -start.z};
    const karst_box box = box_moved(patch_in_neighbour(patch, neighbour), back);
    const karst_box changed = box_moved(patch->changed, back);
    memset(spare->bytes, -1, sizeof spare->bytes);
    for (int32_t z = 0; z < PATCH_WIDTH; z++) {
        spare->to_row[z] = (int8_t)steps_to_span(z, changed.min.z, changed.max.z);
    }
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

ALWAYS_INLINE int8_t steps_to_slab(const meeting *met, int32_t y) {
    return (int8_t)steps_to_span(y, met->changed.min.y, met->changed.max.y);
}

// The rows of a slab that may have changed, and have cells in the meeting within reach of the
// change.
ALWAYS_INLINE uint64_t rows_met(const meeting *met, const patch_rows *rows, int32_t y) {
    const karst_box changed = met->changed;
    const int32_t spare = KARST_LIGHT_REACH - met->steps_x - steps_to_slab(met, y);
    const uint64_t near = bits_between(max_i32(changed.min.z - spare, met->box.min.z),
                                       min_i32(changed.max.z + spare, met->box.max.z));
    return spare < 0 ? 0 : rows->slabs[y] & near;
}

// The bytes of such a row.
typedef struct span {
    ptrdiff_t in_patch, in_chunk, in_spare;
} span;

// A span that would pass an end of the chunk's array slides back in, and still has all its cells.
ALWAYS_INLINE span span_at(const meeting *met, ptrdiff_t y, ptrdiff_t z, bool may_slide) {
    const ptrdiff_t cell_size = met->row_bytes / PATCH_WIDTH;
    const ptrdiff_t first = met->offset + y * RESULT_AREA + z * KARST_LIGHT_SIZE;
    const ptrdiff_t slide =
        may_slide ? clamp_i32((int32_t)first, 0, KARST_LIGHT_VOLUME - PATCH_WIDTH) - first : 0;
    return (span){
        .in_patch = ((row_in_patch((int32_t)y, 0) + z) * PATCH_WIDTH + slide) * cell_size,
        .in_chunk = (first + slide) * cell_size,
        .in_spare = LAMP_ROW + slide * cell_size,
    };
}

// Only the meeting's lowest and highest slabs can be at an end of that array.
ALWAYS_INLINE bool is_outermost(const meeting *met, int32_t y) {
    return y == met->box.min.y || y == met->box.max.y - 1;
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

// The bits that the patch flips in a slab of `old` bytes, laid on one another. With none of those,
// they are all 0. Writes the result to `updated`, unless that is NULL.
ALWAYS_INLINE vu8 flip_slab(patch_layer layer, const meeting *met, const spare_steps *spare,
                            int32_t y, bool may_slide, const uint8_t *old, uint8_t *updated) {
    const size_t size = (size_t)layer.row_bytes;
    const vi8 to_slab = splat_i8(steps_to_slab(met, y));
    vu8 all_flipped = {0};
    FOR_EACH_BIT(z, rows_met(met, layer.rows, y)) {
        const span part = span_at(met, y, (ptrdiff_t)z, may_slide);
        const vi8 steps = to_slab + spare->to_row[z];
        for (ptrdiff_t i = 0; i < layer.row_bytes; i += LANES_8) {
            const vu8 had = old ? load_from_run(old + part.in_chunk + i, size) : splat_u8(0);
            const vu8 fresh = load_from_run(layer.bytes + part.in_patch + i, size);
            const vi8 left = (vi8)load_from_run(spare->bytes + part.in_spare + i, size);
            const vu8 flipped =
                (had ^ (layer.is_added ? max_u8(had, fresh) : fresh)) & ~(vu8)(left < steps);
            all_flipped |= flipped;
            if (updated) {
                store_in_run(updated + part.in_chunk + i, had ^ flipped, size);
            }
        }
    }
    return all_flipped;
}

ALWAYS_INLINE bool layer_differs(const light_patch *patch, int32_t neighbour, patch_layer layer,
                                 const uint8_t *old) {
    spare_steps spare;
    const meeting met = meet(patch, neighbour, layer.row_bytes, &spare);
    // Differences are likeliest beside the change, so the search starts there and wraps round.
    int32_t y = max_i32(met.changed.min.y, met.box.min.y);
    for (int32_t left = box_size(met.box).y; left > 0; left--, y++) {
        y = y < met.box.max.y ? y : met.box.min.y;
        if (any_bit((vu64)(is_outermost(&met, y)
                               ? flip_slab(layer, &met, &spare, y, true, old, NULL)
                               : flip_slab(layer, &met, &spare, y, false, old, NULL)))) {
            return true;
        }
    }
    return false;
}

ALWAYS_INLINE void write_layer(const light_patch *patch, int32_t neighbour, patch_layer layer,
                               uint8_t *restrict old) {
    spare_steps spare;
    const meeting met = meet(patch, neighbour, layer.row_bytes, &spare);
    for (int32_t y = met.box.min.y; y < met.box.max.y; y++) {
        if (is_outermost(&met, y)) {
            flip_slab(layer, &met, &spare, y, true, old, old);
        } else {
            flip_slab(layer, &met, &spare, y, false, old, old);
        }
    }
}

static bool has_shade(const light_patch *patch, int32_t neighbour) {
    spare_steps spare;
    const meeting met = meet(patch, neighbour, SUN_ROW, &spare);
    uint64_t shade = 0;
    for (int32_t y = met.box.min.y; y < met.box.max.y && !shade; y++) {
        FOR_EACH_BIT(z, rows_met(&met, &patch->sun_rows, y)) {
            const int8_t steps = (int8_t)(steps_to_slab(&met, y) + spare.to_row[z]);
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
