#include "base/result.h"
#include "base/text.h"
#include "karst/blocks.h"

#include <string.h>

// Each colour is the mean of the default texture of the same name.
// clang-format off
#define SIDES(wall, bottom, top) {wall, wall, bottom, top, wall, wall}
#define STONE {126, 125, 123, 255}
#define DIRT {125, 94, 67, 255}
#define GRASS_TOP {99, 143, 64, 255}
#define GRASS_SIDE {108, 120, 63, 255}
#define SAND {212, 196, 150, 255}
#define SNOW {230, 236, 244, 255}
#define BRICK {157, 111, 95, 255}
#define PLANKS {162, 127, 83, 255}
#define LAMP {223, 209, 141, 255}
#define RED_LAMP {222, 101, 77, 255}
#define GREEN_LAMP {114, 215, 114, 255}
#define BLUE_LAMP {107, 158, 222, 255}
#define GRAVEL {126, 120, 114, 255}
#define SANDSTONE {201, 171, 121, 255}
#define CLAY {168, 108, 76, 255}
#define COBBLESTONE {117, 116, 114, 255}
#define MOSSY_COBBLESTONE {104, 116, 94, 255}
#define COAL_ORE {117, 116, 114, 255}
#define IRON_ORE {142, 128, 120, 255}
#define GOLD_ORE {149, 140, 116, 255}
#define CRYSTAL {107, 201, 214, 255}
#define DRY_GRASS_TOP {159, 151, 82, 255}
#define DRY_GRASS_SIDE {140, 125, 73, 255}
#define TUNDRA_TOP {124, 134, 100, 255}
#define TUNDRA_SIDE {120, 115, 84, 255}
#define PODZOL_TOP {98, 87, 51, 255}
#define PODZOL_SIDE {108, 87, 57, 255}
#define OAK_LOG_TOP {160, 126, 83, 255}
#define OAK_LOG_SIDE {104, 80, 54, 255}
#define BIRCH_LOG_TOP {204, 185, 148, 255}
#define BIRCH_LOG_SIDE {202, 199, 186, 255}
#define PINE_LOG_TOP {146, 108, 70, 255}
#define PINE_LOG_SIDE {90, 64, 47, 255}
#define CACTUS_TOP {106, 149, 83, 255}
#define CACTUS_SIDE {93, 134, 75, 255}
#define OAK_LEAVES {66, 112, 47, 255}
#define BIRCH_LEAVES {108, 141, 60, 255}
#define PINE_LEAVES {51, 90, 63, 255}
#define TALL_GRASS {96, 139, 62, 255}
#define RED_FLOWER {154, 95, 51, 255}
#define YELLOW_FLOWER {178, 166, 58, 255}
#define DEAD_BUSH {131, 100, 64, 255}
#define GLOWING_MUSHROOM {126, 213, 192, 255}
#define GLASS {197, 220, 227, 85}
#define ICE {167, 200, 231, 206}
#define WATER {41, 103, 161, 176}
#define FOLIAGE (KARST_BLOCK_CUT_OUT | KARST_BLOCK_STOPS_SUN | KARST_BLOCK_COLLIDES)
#define PANE (KARST_BLOCK_TRANSLUCENT | KARST_BLOCK_COLLIDES)
#define SEA (KARST_BLOCK_LIQUID | KARST_BLOCK_STOPS_SUN)
#define PLAIN(name, look, glow) {name, KARST_BLOCK_SOLID, {look, look, look, look, look, look},    \
    SIDES(KARST_TEXTURE_##look, KARST_TEXTURE_##look, KARST_TEXTURE_##look), glow}
#define CLEAR(name, look, flags, glow) {name, flags, {look, look, look, look, look, look},         \
    SIDES(KARST_TEXTURE_##look, KARST_TEXTURE_##look, KARST_TEXTURE_##look), glow}
#define CAPPED(name, wall, bottom, top) {name, KARST_BLOCK_SOLID,                                  \
    {wall, wall, bottom, top, wall, wall},                                                         \
    SIDES(KARST_TEXTURE_##wall, KARST_TEXTURE_##bottom, KARST_TEXTURE_##top), 0}

static const karst_block_table default_blocks = {
    .count = KARST_WATER + 1,
    .types = {
        [KARST_AIR] = {.name = "air"},
        [KARST_STONE] = PLAIN("stone", STONE, 0),
        [KARST_DIRT] = PLAIN("dirt", DIRT, 0),
        [KARST_GRASS] = CAPPED("grass", GRASS_SIDE, DIRT, GRASS_TOP),
        [KARST_SAND] = PLAIN("sand", SAND, 0),
        [KARST_SNOW] = PLAIN("snow", SNOW, 0),
        [KARST_BRICK] = PLAIN("brick", BRICK, 0),
        [KARST_PLANKS] = PLAIN("planks", PLANKS, 0),
        [KARST_LAMP] = PLAIN("lamp", LAMP, KARST_GLOW(15, 14, 12)),
        [KARST_RED_LAMP] = PLAIN("red_lamp", RED_LAMP, KARST_GLOW(15, 4, 3)),
        [KARST_GREEN_LAMP] = PLAIN("green_lamp", GREEN_LAMP, KARST_GLOW(4, 15, 5)),
        [KARST_BLUE_LAMP] = PLAIN("blue_lamp", BLUE_LAMP, KARST_GLOW(4, 8, 15)),
        [KARST_GRAVEL] = PLAIN("gravel", GRAVEL, 0),
        [KARST_SANDSTONE] = PLAIN("sandstone", SANDSTONE, 0),
        [KARST_CLAY] = PLAIN("clay", CLAY, 0),
        [KARST_COBBLESTONE] = PLAIN("cobblestone", COBBLESTONE, 0),
        [KARST_MOSSY_COBBLESTONE] = PLAIN("mossy_cobblestone", MOSSY_COBBLESTONE, 0),
        [KARST_COAL_ORE] = PLAIN("coal_ore", COAL_ORE, 0),
        [KARST_IRON_ORE] = PLAIN("iron_ore", IRON_ORE, 0),
        [KARST_GOLD_ORE] = PLAIN("gold_ore", GOLD_ORE, 0),
        [KARST_CRYSTAL] = PLAIN("crystal", CRYSTAL, KARST_GLOW(5, 12, 14)),
        [KARST_DRY_GRASS] = CAPPED("dry_grass", DRY_GRASS_SIDE, DIRT, DRY_GRASS_TOP),
        [KARST_TUNDRA] = CAPPED("tundra", TUNDRA_SIDE, DIRT, TUNDRA_TOP),
        [KARST_PODZOL] = CAPPED("podzol", PODZOL_SIDE, DIRT, PODZOL_TOP),
        [KARST_OAK_LOG] = CAPPED("oak_log", OAK_LOG_SIDE, OAK_LOG_TOP, OAK_LOG_TOP),
        [KARST_BIRCH_LOG] = CAPPED("birch_log", BIRCH_LOG_SIDE, BIRCH_LOG_TOP, BIRCH_LOG_TOP),
        [KARST_PINE_LOG] = CAPPED("pine_log", PINE_LOG_SIDE, PINE_LOG_TOP, PINE_LOG_TOP),
        [KARST_CACTUS] = CAPPED("cactus", CACTUS_SIDE, CACTUS_TOP, CACTUS_TOP),
        [KARST_OAK_LEAVES] = CLEAR("oak_leaves", OAK_LEAVES, FOLIAGE, 0),
        [KARST_BIRCH_LEAVES] = CLEAR("birch_leaves", BIRCH_LEAVES, FOLIAGE, 0),
        [KARST_PINE_LEAVES] = CLEAR("pine_leaves", PINE_LEAVES, FOLIAGE, 0),
        [KARST_TALL_GRASS] = CLEAR("tall_grass", TALL_GRASS, KARST_BLOCK_PLANT, 0),
        [KARST_RED_FLOWER] = CLEAR("red_flower", RED_FLOWER, KARST_BLOCK_PLANT, 0),
        [KARST_YELLOW_FLOWER] = CLEAR("yellow_flower", YELLOW_FLOWER, KARST_BLOCK_PLANT, 0),
        [KARST_DEAD_BUSH] = CLEAR("dead_bush", DEAD_BUSH, KARST_BLOCK_PLANT, 0),
        [KARST_GLOWING_MUSHROOM] = CLEAR("glowing_mushroom", GLOWING_MUSHROOM, KARST_BLOCK_PLANT, KARST_GLOW(4, 10, 8)),
        [KARST_GLASS] = CLEAR("glass", GLASS, PANE, 0),
        [KARST_ICE] = CLEAR("ice", ICE, PANE, 0),
        [KARST_WATER] = CLEAR("water", WATER, SEA, 0),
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

static karst_result check_flags(const karst_block_type *type, uint32_t index, karst_error *error) {
    const uint32_t flags = type->flags;
    const uint32_t clear = flags & KARST_BLOCK_CLEAR;
    REQUIRE(flags <= (KARST_BLOCK_SOLID | KARST_BLOCK_CLEAR), error,
            "block %u (%s) has unknown flags", index, type->name);
    REQUIRE((clear & (clear - 1)) == 0, error,
            "block %u (%s) can be only one of cut out, a plant, translucent and a liquid", index,
            type->name);
    REQUIRE(!clear || !(flags & (KARST_BLOCK_HIDES_FACES | KARST_BLOCK_STOPS_LIGHT)), error,
            "block %u (%s) is clear, so it can neither hide faces nor stop light", index,
            type->name);
    REQUIRE(!(clear & (KARST_BLOCK_PLANT | KARST_BLOCK_LIQUID)) || !(flags & KARST_BLOCK_COLLIDES),
            error, "block %u (%s) is a plant or a liquid, so it cannot collide", index, type->name);
    return KARST_OK;
}

static karst_result check_type(const karst_block_type *type, uint32_t index, karst_error *error) {
    REQUIRE(memchr(type->name, 0, sizeof type->name), error,
            "the name of block %u has no terminating zero", index);
    TRY(check_flags(type, index, error));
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
