// The structures that one request has found, kept for others over the same columns. It says which
// those are, so whatever it holds, it changes no result.
#ifndef KARST_TERRAIN_STRUCTURES_ROSTER_H
#define KARST_TERRAIN_STRUCTURES_ROSTER_H

#include "terrain/structures/canvas.h"
#include "terrain/structures/rules.h"

enum { ROSTER_LIMIT = 2048 }; // A chunk of thick forest at step 4, past which trees are canopy.

typedef struct roster {
    entry_set entries; // Those that were looked for. With none, the rest is not set.
    karst_box area;
    int32_t step;
    size_t count; // If it is past the limit, the list is incomplete.
    placed items[ROSTER_LIMIT];
} roster;

#endif
