// Level layers in cliffs. A column is filled with one rock, and every other layer is then replaced.
#include "terrain/biomes/stages.h"

static void layer_column(const strata *columns, int32_t column, const patch *target, size_t first) {
    const int32_t top = top_of(columns->heights[column]);
    const uint8_t rock = columns->soil[column];
    const uint8_t other = columns->layers[column];
    // The top cell of blocks keeps its cover, so that it has the same from afar.
    const int32_t end = slices_under(target, target->ground ? top : top - target->grid.step);
    for (int32_t slice = slices_under(target, top - DEEPEST_SOIL); slice < end; slice++) {
        const size_t index = first + (size_t)slice * target->slice_pitch;
        const uint8_t layer =
            CLIFF_LAYERS >> (slice_height(target, slice) >> 1 & 31) & 1 ? other : rock;
        if (!target->ground) {
            target->blocks[index] = target->blocks[index] == rock ? layer : target->blocks[index];
            continue;
        }
        const karst_ground sample = target->ground[index];
        const uint8_t material = karst_ground_material(sample);
        if (sample != KARST_GROUND_AIR && (material == rock || material == other)) {
            target->ground[index] = karst_ground_of(karst_ground_density(sample), layer);
        }
    }
}

void karst_layer_cliffs(const strata *columns, const patch *target) {
    const int32_t width = target->grid.width;
    for (int32_t z = 0; z < target->grid.depth; z++) {
        for (int32_t x = 0, column = z * width; x < width; x++, column++) {
            if (columns->layers[column] != columns->soil[column]) {
                layer_column(columns, column, target,
                             target->first + (size_t)z * target->row_pitch + (size_t)x);
            }
        }
    }
}
