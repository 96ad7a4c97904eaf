// Comparing a patch with a chunk's light, and copying it there.
#include "light/patch.h"
#include "base/simd/short_runs.h"
#include "base/simd/words.h"

// Where a patch and a chunk's light meet, in the patch's coordinates.
typedef struct meeting {
    karst_box box, changed;
    int32_t width;    // Of the patch.
    uint32_t rows;    // Bit z.
    ptrdiff_t offset; // In the chunk's light, of the patch's first cell.
} meeting;

ALWAYS_INLINE meeting meet(const light_patch *patch, int32_t neighbour) {
    const karst_int3 start = patch->bounds.min, corner = box_of_neighbour(neighbour).min;
    const karst_int3 back = {-start.x, -start.y, -start.z};
    const karst_box box = box_moved(patch_in_neighbour(patch, neighbour), back);
    return (meeting){
        .box = box,
        .changed = box_moved(patch->changed, back),
        .width = box_size(patch->bounds).x,
        .rows = (uint32_t)bits_between(box.min.z, box.max.z),
        .offset = karst_light_index(start.x - corner.x, start.y - corner.y, start.z - corner.z),
    };
}

// The rows of a slab with cells in the meeting that are within reach of the change.
ALWAYS_INLINE uint32_t rows_met(const meeting *met, int32_t y) {
    const karst_box changed = met->changed;
    const int32_t along_x = max_i32(
        0, max_i32(met->box.min.x - (changed.max.x - 1), changed.min.x - (met->box.max.x - 1)));
    const int32_t spare =
        KARST_LIGHT_REACH - along_x - steps_to_span(y, changed.min.y, changed.max.y);
    return spare < 0
               ? 0
               : met->rows & (uint32_t)bits_between(changed.min.z - spare, changed.max.z + spare);
}

// Runs a statement for each row of a meeting that may have changed.
#define FOR_EACH_ROW(y, z, rows, met)                                                              \
    for (int32_t y = (met).box.min.y; (y) < (met).box.max.y; (y)++)                                \
    FOR_EACH_BIT(z, (rows)->slabs[y] & rows_met(&(met), y))

// The cells of such a row.
typedef struct span {
    size_t row, first, count; // In the patch.
    size_t in_chunk;
    size_t room; // From `first` on, both the patch and the chunk's light have this many cells.
} span;

ALWAYS_INLINE span span_at(const meeting *met, int32_t y, int32_t z) {
    const int32_t cut = steps_to_span(y, met->changed.min.y, met->changed.max.y) +
                        steps_to_span(z, met->changed.min.z, met->changed.max.z);
    const int32_t first = max_i32(met->box.min.x, cut);
    const int32_t count = min_i32(met->box.max.x, met->width - cut) - first;
    const int32_t row = y * PATCH_WIDTH + z, place = y * RESULT_AREA + z * KARST_LIGHT_SIZE + first;
    const int32_t in_chunk = (int32_t)met->offset + place;
    const int32_t room =
        min_i32(KARST_LIGHT_VOLUME - in_chunk, (PATCH_ROWS - row) * PATCH_WIDTH - first);
    return (span){(size_t)row, (size_t)first, (size_t)count, (size_t)in_chunk, (size_t)room};
}

ALWAYS_INLINE const void *in_patch(const void *cells, span part, size_t cell_size) {
    return (const char *)cells + (part.row * PATCH_WIDTH + part.first) * cell_size;
}

// With no `old` cells, they are all 0.
ALWAYS_INLINE bool cells_differ(const patch_rows *rows, meeting met, const void *fresh,
                                const char *old, size_t cell_size) {
    static const char zeros[sizeof(karst_glow) * PATCH_WIDTH]; // No less than a vector.
    FOR_EACH_ROW(y, z, rows, met) {
        const span part = span_at(&met, y, (int32_t)z);
        if (runs_differ(in_patch(fresh, part, cell_size),
                        old ? old + part.in_chunk * cell_size : zeros, part.count * cell_size,
                        part.room * cell_size)) {
            return true;
        }
    }
    return false;
}

static bool sun_is_brighter(const light_patch *patch, meeting met, const uint8_t *old) {
    FOR_EACH_ROW(y, z, &patch->sun_rows, met) {
        const span part = span_at(&met, y, (int32_t)z);
        if (run_exceeds(in_patch(patch->sun, part, 1), old + part.in_chunk, part.count,
                        part.room)) {
            return true;
        }
    }
    return false;
}

bool KERNEL(sun_differs)(const light_patch *patch, int32_t neighbour, karst_light light) {
    const meeting met = meet(patch, neighbour);
    if (patch->form == SUN_ADDED && (light.sun || light.uniform_sun)) {
        return light.sun && sun_is_brighter(patch, met, light.sun);
    }
    if (light.sun || !light.uniform_sun) {
        return cells_differ(&patch->sun_rows, met, patch->sun, (const char *)light.sun,
                            sizeof *light.sun);
    }
    uint64_t shade = 0;
    FOR_EACH_ROW(y, z, &patch->sun_rows, met) {
        const span part = span_at(&met, y, (int32_t)z);
        shade |= patch->shade[part.row] >> part.first & ((UINT64_C(1) << part.count) - 1);
    }
    return shade != 0;
}

bool KERNEL(lamps_differ)(const light_patch *patch, int32_t neighbour, karst_light light) {
    return cells_differ(&patch->lamp_rows, meet(patch, neighbour), patch->lamps,
                        (const char *)light.lamps, sizeof *light.lamps);
}

ALWAYS_INLINE void copy_cells(const patch_rows *rows, meeting met, const void *fresh, char *old,
                              size_t cell_size) {
    FOR_EACH_ROW(y, z, rows, met) {
        const span part = span_at(&met, y, (int32_t)z);
        copy_run(old + part.in_chunk * cell_size, in_patch(fresh, part, cell_size),
                 part.count * cell_size, part.room * cell_size);
    }
}

static void write_sun(const light_patch *patch, int32_t neighbour, uint8_t *sun) {
    const meeting met = meet(patch, neighbour);
    switch (patch->form) {
    case SUN_IN_ROWS:
        copy_cells(&patch->sun_rows, met, patch->sun, (char *)sun, sizeof *sun);
        break;
    case SUN_ADDED:
        FOR_EACH_ROW(y, z, &patch->sun_rows, met) {
            const span part = span_at(&met, y, (int32_t)z);
            raise_run(sun + part.in_chunk, in_patch(patch->sun, part, 1), part.count, part.room);
        }
        break;
    case SUN_MENDED: karst_mend_write(&patch->mend, neighbour, sun); break;
    }
}

void KERNEL(write_patch)(const light_patch *patch, int32_t neighbour, uint8_t *sun,
                         karst_glow *lamps) {
    if (sun && patch->relit.sun >> neighbour & 1) {
        write_sun(patch, neighbour, sun);
    }
    if (lamps && patch->relit.lamps >> neighbour & 1) {
        copy_cells(&patch->lamp_rows, meet(patch, neighbour), patch->lamps, (char *)lamps,
                   sizeof *lamps);
    }
}
