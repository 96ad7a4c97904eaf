// The light round a small change, and how it differs from what each chunk has.
//
// A patch is flooded from the sources alone. Old light is only compared with it, so other changes
// that are yet to be relit cannot leak into it.
#ifndef KARST_LIGHT_PATCH_H
#define KARST_LIGHT_PATCH_H

#include "light/mend.h"
#include "light/window.h"

enum {
    PATCH_WIDTH = KARST_RELIGHT_LIMIT + 2 * KARST_LIGHT_REACH,
    // Spare rows lie round each slab, so that a tile can be written whole wherever it lies.
    PATCH_SLAB = PATCH_WIDTH + TILE_ROWS,
    PATCH_ROWS = TILE_ROWS + TARGET_HEIGHT * PATCH_SLAB,
};

_Static_assert(PATCH_WIDTH == TARGET_WIDTH - 1, "a patch is a canvas");

typedef enum sun_form {
    SUN_IN_ROWS,
    SUN_ADDED, // The rows hold only the light of the changed cells, and the brighter level wins.
    SUN_MENDED,
} sun_form;

// Bit z of slabs[y]: the row may have changed. No other holds anything.
typedef struct patch_rows {
    uint32_t slabs[TARGET_HEIGHT];
} patch_rows;

// Rows run along X, from the lowest corner of `bounds`. Only the cells within KARST_LIGHT_REACH of
// `changed` count.
typedef struct light_patch {
    alignas(64) uint8_t sun[PATCH_ROWS][PATCH_WIDTH];
    karst_glow lamps[PATCH_ROWS][PATCH_WIDTH];
    // Bit x: the cell lets light in, and has less than full sun. Set only for the sake of a chunk
    // that is uniformly sunlit.
    uint32_t shade[PATCH_ROWS];
    patch_rows sun_rows, lamp_rows;
    sun_form form;
    sun_mend mend;
    karst_box changed, bounds, map;
    karst_relit relit;
} light_patch;

static inline int32_t row_in_patch(int32_t y, int32_t z) {
    return TILE_ROWS + y * PATCH_SLAB + z;
}

// The cells that a patch shares with a chunk's light. Empty if the chunk is outside the map.
static inline karst_box patch_in_neighbour(const light_patch *patch, int32_t neighbour) {
    const karst_box chunk = box_of_neighbour(neighbour);
    if (box_is_empty(box_intersection(chunk, patch->map))) {
        return (karst_box){0};
    }
    return box_intersection(box_intersection(patch->bounds, patch->map), box_grown(chunk, 1));
}

// Fills a patch. The box is one that karst_relight takes.
DECLARE_KERNEL(void, relight, light_patch *patch, light_window *window,
               const karst_light_input *input, const karst_light *before, karst_box changed,
               bool is_alone);

DECLARE_KERNEL(bool, sun_differs, const light_patch *patch, int32_t neighbour, karst_light light);
DECLARE_KERNEL(bool, lamps_differ, const light_patch *patch, int32_t neighbour, karst_light light);

// Writes each array that is not NULL and is in `relit`.
DECLARE_KERNEL(void, write_patch, const light_patch *patch, int32_t neighbour, uint8_t *sun,
               karst_glow *lamps);

#endif
