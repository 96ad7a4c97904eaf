// Comparing a patch with a chunk's light, and copying it there.
#include "light/patch.h"
#include "base/simd/words.h"

// Where a patch and a chunk's light meet.
typedef struct meeting {
    int32_t bottom, top; // The patch's slabs.
    uint32_t rows;       // Bit z of the patch.
    size_t first, width; // Along the patch's rows.
    ptrdiff_t offset;    // In the chunk's light, of cell `first` of the patch's first row.
} meeting;

ALWAYS_INLINE meeting meet(const light_patch *patch, int32_t neighbour) {
    const karst_box box = patch_in_neighbour(patch, neighbour);
    const karst_int3 start = patch->bounds.min, corner = box_of_neighbour(neighbour).min;
    return (meeting){
        .bottom = box.min.y - start.y,
        .top = box.max.y - start.y,
        .rows = (uint32_t)bits_between(box.min.z - start.z, box.max.z - start.z),
        .first = (size_t)(box.min.x - start.x),
        .width = (size_t)box_size(box).x,
        .offset = karst_light_index(box.min.x - corner.x, start.y - corner.y, start.z - corner.z),
    };
}

// Runs a statement for each row of a meeting that may have changed.
#define FOR_EACH_ROW(y, z, patch, met)                                                             \
    for (ptrdiff_t y = (met).bottom; (y) < (met).top; (y)++)                                       \
    FOR_EACH_BIT(z, (patch)->rows[y] & (met).rows)

ALWAYS_INLINE size_t patch_row(ptrdiff_t y, size_t z) {
    return (size_t)y * PATCH_WIDTH + z;
}

ALWAYS_INLINE size_t in_patch(meeting met, ptrdiff_t y, size_t z) {
    return patch_row(y, z) * PATCH_WIDTH + met.first;
}

ALWAYS_INLINE size_t in_chunk(meeting met, ptrdiff_t y, size_t z) {
    return (size_t)(met.offset + y * RESULT_AREA) + z * KARST_LIGHT_SIZE;
}

// With no `old` cells, they are all 0.
ALWAYS_INLINE bool cells_differ(const light_patch *patch, meeting met, const void *fresh,
                                const void *old, size_t cell_size) {
    static const karst_glow zeros[PATCH_WIDTH];
    FOR_EACH_ROW(y, z, patch, met) {
        const void *row =
            old ? (const char *)old + in_chunk(met, y, z) * cell_size : (const void *)zeros;
        if (memcmp((const char *)fresh + in_patch(met, y, z) * cell_size, row,
                   met.width * cell_size) != 0) {
            return true;
        }
    }
    return false;
}

bool KERNEL(sun_differs)(const light_patch *patch, int32_t neighbour, karst_light light) {
    const meeting met = meet(patch, neighbour);
    if (light.sun || !light.uniform_sun) {
        return cells_differ(patch, met, patch->sun, light.sun, sizeof *light.sun);
    }
    uint32_t shade = 0;
    FOR_EACH_ROW(y, z, patch, met) {
        shade |= patch->shade[patch_row(y, z)];
    }
    return shade & bits_between((int32_t)met.first, (int32_t)(met.first + met.width));
}

bool KERNEL(lamps_differ)(const light_patch *patch, int32_t neighbour, karst_light light) {
    return cells_differ(patch, meet(patch, neighbour), patch->lamps, light.lamps,
                        sizeof *light.lamps);
}

ALWAYS_INLINE void copy_cells(const light_patch *patch, meeting met, const void *fresh, void *old,
                              size_t cell_size) {
    FOR_EACH_ROW(y, z, patch, met) {
        memcpy((char *)old + in_chunk(met, y, z) * cell_size,
               (const char *)fresh + in_patch(met, y, z) * cell_size, met.width * cell_size);
    }
}

void KERNEL(write_patch)(const light_patch *patch, int32_t neighbour, uint8_t *sun,
                         karst_glow *lamps) {
    if (sun && patch->relit.sun >> neighbour & 1) {
        copy_cells(patch, meet(patch, neighbour), patch->sun, sun, sizeof *sun);
    }
    if (lamps && patch->relit.lamps >> neighbour & 1) {
        copy_cells(patch, meet(patch, neighbour), patch->lamps, lamps, sizeof *lamps);
    }
}
