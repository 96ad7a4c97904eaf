#include "source/stock.h"

#include "names.h"

#include <string.h>

static const char *const material_names[] = {
    [KARST_MATERIAL_ROCK] = "rock",           [KARST_MATERIAL_DIRT] = "dirt",
    [KARST_MATERIAL_GRASS] = "grass",         [KARST_MATERIAL_SAND] = "sand",
    [KARST_MATERIAL_SNOW] = "snow",           [KARST_MATERIAL_GRAVEL] = "gravel",
    [KARST_MATERIAL_SANDSTONE] = "sandstone", [KARST_MATERIAL_CLAY] = "clay",
    [KARST_MATERIAL_DRY_GRASS] = "dry grass", [KARST_MATERIAL_TUNDRA] = "tundra",
    [KARST_MATERIAL_PODZOL] = "podzol",       [KARST_MATERIAL_ICE] = "ice",
    [KARST_MATERIAL_COAL_ORE] = "coal ore",   [KARST_MATERIAL_IRON_ORE] = "iron ore",
    [KARST_MATERIAL_GOLD_ORE] = "gold ore",   [KARST_MATERIAL_MOSS] = "moss",
};

static void add_default_blocks(stock *s, bool lamps) {
    const karst_block_table *defaults = karst_default_blocks();
    uint32_t spare = 1;
    for (uint32_t block = 1; block < defaults->count; block++) {
        while (spare < s->blocks.count && s->has_block[spare]) {
            spare++;
        }
        if (spare < s->blocks.count && (defaults->types[block].glow != 0) == lamps) {
            s->blocks.types[spare] = defaults->types[block];
            s->has_block[spare] = true;
        }
    }
}

void stock_make(stock *s, const source *terrain) {
    const uint8_t *used = terrain->colours_used;
    const bool colours_blocks = used && terrain->layer == KARST_LAYER_BLOCKS;
    const bool colours_ground = used && terrain->layer == KARST_LAYER_GROUND;
    const bool is_free = !terrain->saved;
    *s = (stock){.blocks = colours_ground && is_free ? *karst_default_blocks() : *terrain->blocks,
                 .palette = colours_blocks && is_free ? *karst_default_palette() : terrain->palette,
                 .are_materials_named = !colours_ground};
    for (uint32_t block = 1; block < s->blocks.count; block++) {
        s->has_block[block] = !colours_blocks || used[block];
    }
    for (uint32_t material = 0; material < KARST_MATERIAL_LIMIT; material++) {
        s->has_material[material] =
            colours_ground ? used[material] != 0 : material < COUNT_OF(material_names);
    }
    if (colours_blocks && is_free) {
        add_default_blocks(s, true);
        add_default_blocks(s, false);
    }
    for (uint32_t block = 1; block < karst_default_blocks()->count; block++) {
        const karst_block found = stock_find_block(s, (karst_block)block);
        s->has_block[found] = found != KARST_AIR;
    }
}

int stock_block_named(const stock *s, const char *text, size_t length) {
    for (uint32_t block = 0; block < s->blocks.count; block++) {
        if (names_match(s->blocks.types[block].name, text, length)) {
            return (int)block;
        }
    }
    return -1;
}

int stock_material_named(const stock *s, const char *text, size_t length) {
    for (size_t i = 0; s->are_materials_named && i < COUNT_OF(material_names); i++) {
        if (names_match(material_names[i], text, length)) {
            return (int)i;
        }
    }
    return -1;
}

karst_block stock_find_block(const stock *s, karst_block default_block) {
    const char *name = karst_default_blocks()->types[default_block].name;
    const int block = stock_block_named(s, name, strlen(name));
    return block < 0 ? KARST_AIR : (karst_block)block;
}

karst_block stock_next_block(const stock *s, karst_block block, int direction) {
    const bool is_lamp = s->blocks.types[block].glow != 0;
    karst_block next = block;
    do {
        next = (karst_block)(next + direction);
    } while (next != block &&
             !(s->has_block[next] && (s->blocks.types[next].glow != 0) == is_lamp));
    return next;
}

uint8_t stock_next_material(const stock *s, uint8_t material, int direction) {
    uint8_t next = material;
    do {
        next = (uint8_t)(next + direction);
    } while (next != material && !s->has_material[next]);
    return next;
}

label stock_block_name(const stock *s, karst_block block) {
    label name;
    snprintf(name.text, sizeof name.text, "%s", s->blocks.types[block].name);
    for (char *gap = name.text; (gap = strchr(gap, '_'));) {
        *gap = ' ';
    }
    return name;
}

label stock_material_name(const stock *s, uint8_t material) {
    label name;
    if (s->are_materials_named && material < COUNT_OF(material_names)) {
        snprintf(name.text, sizeof name.text, "%s", material_names[material]);
    } else {
        snprintf(name.text, sizeof name.text, "material %u", material);
    }
    return name;
}
