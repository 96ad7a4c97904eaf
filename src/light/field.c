#include "light/field.h"
#include "base/coordinates.h"

#include <string.h>

// The steps from the nearest of `count` cells, from `first` on, to the result.
static int32_t distance_to_result(int32_t first, int32_t count) {
    return max_i32(0, max_i32(RESULT_START - (first + count - 1), first - (RESULT_END - 1)));
}

void karst_field_prepare(light_field *field) {
    for (int32_t tile = 0; tile < FIELD_TILES; tile++) {
        field->distances[tile] =
            (int8_t)(distance_to_result(tile / SLAB_TILES, 1) +
                     distance_to_result(tile % SLAB_TILES * TILE_ROWS, TILE_ROWS));
    }
}

void karst_field_restart(light_field *field) {
    memset(field->open_rows, 0, sizeof field->open_rows);
    memset(field->front, 0, sizeof field->front);
    memset(field->front_ends, 0, sizeof field->front_ends);
}
