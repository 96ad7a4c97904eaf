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
    KARST_TEXTURE_COUNT,
};

/// How a block type behaves.
enum {
    KARST_BLOCK_HIDES_FACES = 1 << 0, ///< Hides the faces it touches and casts ambient occlusion.
    KARST_BLOCK_STOPS_LIGHT = 1 << 1, ///< No light enters it.
    KARST_BLOCK_STOPS_SUN = 1 << 2,   ///< Casts a shadow, though light may spread through it.
    KARST_BLOCK_COLLIDES = 1 << 3,    ///< Bodies cannot enter it.
    KARST_BLOCK_SOLID = 15,           ///< All of these: an ordinary block.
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
