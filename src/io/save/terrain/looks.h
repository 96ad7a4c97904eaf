// The block table and the palette in a file: the parts that a game's update may change.
#ifndef KARST_IO_SAVE_TERRAIN_LOOKS_H
#define KARST_IO_SAVE_TERRAIN_LOOKS_H

#include "io/save/terrain/fields.h"

#include <string.h>

extern const layout karst_blocks_layout;  // Of a karst_block_table.
extern const layout karst_palette_layout; // Of a karst_palette.

void karst_walk_palette(walker *walk, void *palette);

static inline bool same_palette(const karst_palette *a, const karst_palette *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

// Replaces `saved` with `asked`, unless a saved block would then be missing, be another block or
// behave otherwise. Sets whether that changed it.
karst_result karst_blocks_update(shelf *from, karst_block_table *saved,
                                 const karst_block_table *asked, bool *is_changed,
                                 karst_error *error);

#endif
