#include "io/save/terrain/looks.h"

#include "base/result.h"

void karst_walk_palette(walker *walk, void *palette) {
    for (int index = 0; index < KARST_MATERIAL_LIMIT; index++) {
        karst_walk_rgba(walk, &((karst_palette *)palette)->colours[index]);
    }
}

// What saved chunks rely on. Their sunlight and distant levels were worked out from the flags.
static void walk_meaning(walker *walk, void *item) {
    karst_block_type *type = item;
    karst_walk_text(walk, "name", type->name, sizeof type->name);
    karst_walk_u32(walk, "set of flags", &type->flags);
}

static void walk_blocks(walker *walk, void *item) {
    karst_block_table *table = item;
    karst_walk_count(walk, "number of block types", &table->count, KARST_BLOCK_TYPE_LIMIT);
    for (uint32_t index = 0; index < table->count; index++) {
        karst_block_type *type = &table->types[index];
        walk_meaning(walk, type);
        for (int side = 0; side < KARST_SIDE_COUNT; side++) {
            karst_walk_rgba(walk, &type->colours[side]);
            karst_walk_u16(walk, "texture", &type->textures[side]);
        }
        karst_walk_u16(walk, "glow", &type->glow);
    }
}

const layout karst_blocks_layout = {"blocks", walk_blocks};
const layout karst_palette_layout = {"palette", karst_walk_palette};

// The first types of a table.
typedef struct block_run {
    const karst_block_table *table;
    uint32_t count;
} block_run;

static void walk_meanings(walker *walk, void *item) {
    const block_run *run = item;
    for (uint32_t index = 0; index < run->count; index++) {
        const karst_block_type *type = &run->table->types[index];
        walk->entry = (table_entry){"block", index, type->name};
        walk_meaning(walk, (void *)type);
    }
}

karst_result karst_blocks_update(shelf *from, karst_block_table *saved,
                                 const karst_block_table *asked, bool *is_changed,
                                 karst_error *error) {
    TRY(karst_block_table_check(asked, error));
    REQUIRE(asked->count >= saved->count, error,
            "the block table has %u types in the file, but only %u were given: block %u (%s) is "
            "missing",
            saved->count, asked->count, asked->count, saved->types[asked->count].name);
    TRY(karst_fields_compare(from, (layout){"blocks", walk_meanings},
                             &(block_run){saved, saved->count}, &(block_run){asked, saved->count},
                             error));
    *is_changed = karst_fields_compare(from, karst_blocks_layout, saved, asked, NULL) != KARST_OK;
    *saved = *asked;
    return KARST_OK;
}
