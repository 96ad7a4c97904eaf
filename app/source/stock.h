// The blocks and materials that there are to build with.
#ifndef APP_SOURCE_STOCK_H
#define APP_SOURCE_STOCK_H

#include "source/source.h"

typedef struct stock {
    karst_block_table blocks; // For the world.
    karst_palette palette;
    bool has_block[KARST_BLOCK_TYPE_LIMIT];
    bool has_material[KARST_MATERIAL_LIMIT];
    bool are_materials_named;
} stock;

// A model of blocks keeps every colour that it uses. The default blocks, lamps first, take as many
// of the entries that it leaves spare as there are. A saved world keeps the tables that it has.
void stock_make(stock *s, const source *terrain);

// The block that is named as a default one is, or air if there is none.
karst_block stock_find_block(const stock *s, karst_block default_block);

// The block or material that `length` bytes name, as names_match has it, or -1.
int stock_block_named(const stock *s, const char *text, size_t length);
int stock_material_named(const stock *s, const char *text, size_t length);

// The next block on offer in `direction`, 1 or -1, that is a lamp if `block` is one.
karst_block stock_next_block(const stock *s, karst_block block, int direction);

uint8_t stock_next_material(const stock *s, uint8_t material, int direction);

typedef struct label {
    char text[48];
} label;

label stock_block_name(const stock *s, karst_block block);
label stock_material_name(const stock *s, uint8_t material);

#endif
