#include "base/result.h"
#include "base/text.h"
#include "karst/blocks.h"

#include <string.h>

// clang-format off
#define SIDES(wall, bottom, top) {wall, wall, bottom, top, wall, wall}
#define STONE {128, 126, 124, 255}
#define DIRT {128, 92, 62, 255}
#define GRASS {98, 152, 58, 255}
#define TURF {118, 110, 60, 255}
#define SAND {216, 200, 150, 255}
#define SNOW {238, 242, 248, 255}
#define BRICK {156, 86, 68, 255}
#define PLANKS {168, 130, 80, 255}
#define LAMP {255, 226, 164, 255}
#define RED_LAMP {255, 84, 68, 255}
#define GREEN_LAMP {104, 240, 112, 255}
#define BLUE_LAMP {88, 148, 255, 255}
#define PLAIN(name, look, glow) {name, KARST_BLOCK_SOLID, {look, look, look, look, look, look},    \
    SIDES(KARST_TEXTURE_##look, KARST_TEXTURE_##look, KARST_TEXTURE_##look), glow}

static const karst_block_table default_blocks = {
    .count = KARST_BLUE_LAMP + 1,
    .types = {
        [KARST_AIR] = {.name = "air"},
        [KARST_STONE] = PLAIN("stone", STONE, 0),
        [KARST_DIRT] = PLAIN("dirt", DIRT, 0),
        [KARST_GRASS] = {"grass", KARST_BLOCK_SOLID, {TURF, TURF, DIRT, GRASS, TURF, TURF},
                         SIDES(KARST_TEXTURE_GRASS_SIDE, KARST_TEXTURE_DIRT, KARST_TEXTURE_GRASS_TOP), 0},
        [KARST_SAND] = PLAIN("sand", SAND, 0),
        [KARST_SNOW] = PLAIN("snow", SNOW, 0),
        [KARST_BRICK] = PLAIN("brick", BRICK, 0),
        [KARST_PLANKS] = PLAIN("planks", PLANKS, 0),
        [KARST_LAMP] = PLAIN("lamp", LAMP, KARST_GLOW(15, 14, 12)),
        [KARST_RED_LAMP] = PLAIN("red_lamp", RED_LAMP, KARST_GLOW(15, 4, 3)),
        [KARST_GREEN_LAMP] = PLAIN("green_lamp", GREEN_LAMP, KARST_GLOW(4, 15, 5)),
        [KARST_BLUE_LAMP] = PLAIN("blue_lamp", BLUE_LAMP, KARST_GLOW(4, 8, 15)),
    },
};
// clang-format on

const karst_block_table *karst_default_blocks(void) {
    return &default_blocks;
}

karst_block_type karst_solid_block(const char *name, karst_rgba colour) {
    karst_block_type type = {.flags = KARST_BLOCK_SOLID};
    if (name) {
        memcpy(type.name, name, text_length_within(name, sizeof type.name - 1));
    }
    for (int side = 0; side < KARST_SIDE_COUNT; side++) {
        type.colours[side] = colour;
    }
    return type;
}

static karst_result check_type(const karst_block_type *type, uint32_t index, karst_error *error) {
    REQUIRE(memchr(type->name, 0, sizeof type->name), error,
            "the name of block %u has no terminating zero", index);
    REQUIRE(type->flags <= KARST_BLOCK_SOLID, error, "block %u (%s) has unknown flags", index,
            type->name);
    REQUIRE(index != KARST_AIR || type->flags == 0, error, "block 0 is air and can have no flags");
    REQUIRE(type->glow <= KARST_GLOW(15, 15, 15), error,
            "the glow of block %u (%s) has more than 12 bits", index, type->name);
    REQUIRE(index != KARST_AIR || type->glow == 0, error, "block 0 is air and cannot glow");
    return KARST_OK;
}

karst_result karst_block_table_check(const karst_block_table *table, karst_error *error) {
    REQUIRE(table, error, "the block table is NULL");
    REQUIRE(table->count >= 1 && table->count <= KARST_BLOCK_TYPE_LIMIT, error,
            "a block table holds 1 to %d types, air included, not %u", KARST_BLOCK_TYPE_LIMIT,
            table->count);
    for (uint32_t index = 0; index < table->count; index++) {
        TRY(check_type(&table->types[index], index, error));
    }
    return KARST_OK;
}

karst_result karst_block_table_add(karst_block_table *table, const karst_block_type *type,
                                   karst_block *block, karst_error *error) {
    REQUIRE(type && block, error, "the block type or the place for its index is NULL");
    TRY(karst_block_table_check(table, error));
    TRY(check_type(type, table->count, error));
    if (table->count == KARST_BLOCK_TYPE_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "no room for %s: the table has its 255 block types",
                    type->name);
    }
    *block = (karst_block)table->count;
    table->types[table->count++] = *type;
    return KARST_OK;
}
