// Choosing blocks for the colours of a model.
#include "base/result.h"
#include "voxel/edits/stamp.h"
#include "voxel/model_bricks.h"

// The "redmean" distance, squared and scaled: sRGB, with weights that follow the eye's.
static int32_t colour_distance(karst_rgba a, karst_rgba b) {
    const int32_t red = a.r - b.r, green = a.g - b.g, blue = a.b - b.b, reds = a.r + b.r;
    return (1024 + reds) * red * red + 2048 * green * green + (1534 - reds) * blue * blue;
}

static karst_rgba mean_colour(const karst_block_type *type) {
    int32_t red = 0, green = 0, blue = 0;
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        red += type->colours[side].r;
        green += type->colours[side].g;
        blue += type->colours[side].b;
    }
    return (karst_rgba){(uint8_t)(red / KARST_SIDE_COUNT), (uint8_t)(green / KARST_SIDE_COUNT),
                        (uint8_t)(blue / KARST_SIDE_COUNT), UINT8_MAX};
}

karst_result karst_match_colours(const karst_model *model, const karst_block_table *table,
                                 karst_block *block_map, karst_error *error) {
    int32_t nearest[KARST_BLOCK_TYPE_LIMIT] = {0};
    memset(block_map, KARST_AIR, KARST_BLOCK_TYPE_LIMIT);
    for (uint32_t block = 1; block < table->count; block++) {
        const karst_block_type *type = &table->types[block];
        if ((type->flags & KARST_BLOCK_SOLID) != KARST_BLOCK_SOLID || type->glow) {
            continue;
        }
        const karst_rgba colour = mean_colour(type);
        for (uint32_t entry = 1; entry <= model->highest_block; entry++) {
            const int32_t distance = colour_distance(model->info.palette.colours[entry], colour);
            if (block_map[entry] == KARST_AIR || distance < nearest[entry]) {
                nearest[entry] = distance;
                block_map[entry] = (karst_block)block;
            }
        }
    }
    REQUIRE(block_map[1] != KARST_AIR, error,
            "the model needs a block map, since the table has no solid type without a glow");
    return KARST_OK;
}
