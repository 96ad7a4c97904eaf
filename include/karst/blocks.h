// Block types: what each value of a block means.
#ifndef KARST_BLOCKS_H
#define KARST_BLOCKS_H

#include "karst/base.h"

/// An index into a block table. 0 is always air.
typedef uint8_t karst_block;

/// The blocks of the default table. The built-in generators use some of them.
enum {
    KARST_AIR,
    KARST_STONE,
    KARST_DIRT,
    KARST_GRASS,
    KARST_SAND,
    KARST_SNOW,
    KARST_BRICK,
    KARST_PLANKS,
    KARST_LAMP, ///< Warm white.
    KARST_RED_LAMP,
    KARST_GREEN_LAMP,
    KARST_BLUE_LAMP,
    KARST_GRAVEL,
    KARST_SANDSTONE,
    KARST_CLAY,
    KARST_COBBLESTONE,
    KARST_MOSSY_COBBLESTONE,
    KARST_COAL_ORE,
    KARST_IRON_ORE,
    KARST_GOLD_ORE,
    KARST_CRYSTAL, ///< Glows cyan.
    KARST_DRY_GRASS,
    KARST_TUNDRA,
    KARST_PODZOL,
    KARST_OAK_LOG,
    KARST_BIRCH_LOG,
    KARST_PINE_LOG,
    KARST_CACTUS,
    KARST_OAK_LEAVES, ///< Leaves are cut out.
    KARST_BIRCH_LEAVES,
    KARST_PINE_LEAVES,
    KARST_TALL_GRASS, ///< This and the next four are plants.
    KARST_RED_FLOWER,
    KARST_YELLOW_FLOWER,
    KARST_DEAD_BUSH,
    KARST_GLOWING_MUSHROOM,
    KARST_GLASS, ///< Translucent, like ice.
    KARST_ICE,
    KARST_WATER,
};

/// The sides of a block, by the way they face.
enum {
    KARST_SIDE_NEG_X,
    KARST_SIDE_POS_X,
    KARST_SIDE_NEG_Y,
    KARST_SIDE_POS_Y,
    KARST_SIDE_NEG_Z,
    KARST_SIDE_POS_Z,
    KARST_SIDE_COUNT,
};

/// The layers of the renderer's default textures.
enum {
    KARST_TEXTURE_NONE, ///< In any set of textures: the side is drawn in its flat colour.
    KARST_TEXTURE_STONE,
    KARST_TEXTURE_DIRT,
    KARST_TEXTURE_GRASS_TOP,
    KARST_TEXTURE_GRASS_SIDE,
    KARST_TEXTURE_SAND,
    KARST_TEXTURE_SNOW,
    KARST_TEXTURE_BRICK,
    KARST_TEXTURE_PLANKS,
    KARST_TEXTURE_LAMP,
    KARST_TEXTURE_RED_LAMP,
    KARST_TEXTURE_GREEN_LAMP,
    KARST_TEXTURE_BLUE_LAMP,
    KARST_TEXTURE_GRAVEL,
    KARST_TEXTURE_SANDSTONE,
    KARST_TEXTURE_CLAY,
    KARST_TEXTURE_COBBLESTONE,
    KARST_TEXTURE_MOSSY_COBBLESTONE,
    KARST_TEXTURE_COAL_ORE,
    KARST_TEXTURE_IRON_ORE,
    KARST_TEXTURE_GOLD_ORE,
    KARST_TEXTURE_CRYSTAL,
    KARST_TEXTURE_DRY_GRASS_TOP,
    KARST_TEXTURE_DRY_GRASS_SIDE,
    KARST_TEXTURE_TUNDRA_TOP,
    KARST_TEXTURE_TUNDRA_SIDE,
    KARST_TEXTURE_PODZOL_TOP,
    KARST_TEXTURE_PODZOL_SIDE,
    KARST_TEXTURE_OAK_LOG_TOP,
    KARST_TEXTURE_OAK_LOG_SIDE,
    KARST_TEXTURE_BIRCH_LOG_TOP,
    KARST_TEXTURE_BIRCH_LOG_SIDE,
    KARST_TEXTURE_PINE_LOG_TOP,
    KARST_TEXTURE_PINE_LOG_SIDE,
    KARST_TEXTURE_CACTUS_TOP,
    KARST_TEXTURE_CACTUS_SIDE,
    KARST_TEXTURE_OAK_LEAVES,
    KARST_TEXTURE_BIRCH_LEAVES,
    KARST_TEXTURE_PINE_LEAVES,
    KARST_TEXTURE_TALL_GRASS,
    KARST_TEXTURE_RED_FLOWER,
    KARST_TEXTURE_YELLOW_FLOWER,
    KARST_TEXTURE_DEAD_BUSH,
    KARST_TEXTURE_GLOWING_MUSHROOM,
    KARST_TEXTURE_GLASS,
    KARST_TEXTURE_ICE,
    KARST_TEXTURE_WATER,
    KARST_TEXTURE_COUNT,
};

/// How a block type behaves.
enum {
    KARST_BLOCK_HIDES_FACES = 1 << 0, ///< Hides the faces it touches and casts ambient occlusion.
    KARST_BLOCK_STOPS_LIGHT = 1 << 1, ///< No light enters it.
    KARST_BLOCK_STOPS_SUN = 1 << 2,   ///< Casts a shadow, though light may spread through it.
    KARST_BLOCK_COLLIDES = 1 << 3,    ///< Bodies cannot enter it.
    KARST_BLOCK_SOLID = 15,           ///< All of these: an ordinary block.

    // A clear block has one of these four. It neither hides faces nor stops light, and has no face
    // towards a block with the same flag.
    KARST_BLOCK_CUT_OUT = 1 << 4,     ///< A cube with holes where its alpha is under a half.
    KARST_BLOCK_PLANT = 1 << 5,       ///< Two crossed quads, cut out likewise. It cannot collide.
    KARST_BLOCK_TRANSLUCENT = 1 << 6, ///< A cube that is blended by its alpha.
    /// Blended likewise. It cannot collide, and characters swim in it. It does not flow.
    KARST_BLOCK_LIQUID = 1 << 7,
    KARST_BLOCK_CLEAR = 15 << 4, ///< A mask of the four.
};

/// The light of lamps: a level from 0 to 15 for red in bits 0-3, green in 4-7 and blue in 8-11.
typedef uint16_t karst_glow;

#define KARST_GLOW(red, green, blue) ((karst_glow)((red) | (green) << 4 | (blue) << 8))

enum { KARST_RED, KARST_GREEN, KARST_BLUE, KARST_COLOUR_COUNT };

static inline uint32_t karst_glow_level(karst_glow glow, uint32_t colour) {
    return (uint32_t)glow >> 4 * colour & 15;
}

#define KARST_BLOCK_TYPE_LIMIT 256

typedef struct karst_block_type {
    char name[32];                        ///< UTF-8 with a terminating zero.
    uint32_t flags;                       ///< KARST_BLOCK_* bits.
    karst_rgba colours[KARST_SIDE_COUNT]; ///< Each side's colour wherever no texture is drawn.
    uint16_t textures[KARST_SIDE_COUNT];  ///< Each side's layer in the renderer's textures.
    karst_glow glow;                      ///< The light it gives: 0 unless it is a lamp.
} karst_block_type;

/// Plain data: copy it and change it freely.
typedef struct karst_block_table {
    uint32_t count; ///< Types in use, air included: 1 to 256.
    karst_block_type types[KARST_BLOCK_TYPE_LIMIT];
} karst_block_table;

/// The default table, in static storage.
KARST_API const karst_block_table *karst_default_blocks(void);

/// A solid, untextured type of one colour. A name longer than 31 bytes is cut between characters.
KARST_API karst_block_type karst_solid_block(const char *name, karst_rgba colour);

/// Appends a type and gives its index. Fails with KARST_ERROR_LIMIT when the table is full.
KARST_API karst_result karst_block_table_add(karst_block_table *table, const karst_block_type *type,
                                             karst_block *block, karst_error *error);

/// Fails with KARST_ERROR_ARGUMENT, naming the entry, if the table makes no sense.
KARST_API karst_result karst_block_table_check(const karst_block_table *table, karst_error *error);

#endif
