// What the biomes generator remembers of the columns of chunks that it was last asked about. A
// world asks for a column's bound and then for each of its chunks, and all need the same heights.
#ifndef KARST_TERRAIN_BIOMES_MEMO_H
#define KARST_TERRAIN_BIOMES_MEMO_H

#include "karst/biomes.h"
#include "terrain/patches/survey_memo.h"
#include "terrain/structures/roster.h"

#include <stdatomic.h>

// What is known of one column of chunks.
typedef struct tract {
    survey_memo survey;
    roster structures;
} tract;

// The key and the time only guide the choice of a tract, so they need not agree with it.
typedef struct tract_label {
    _Atomic uint32_t key, last_use;
    atomic_bool is_borrowed;
    bool is_started; // Until then the tract's memory is untouched.
} tract_label;

enum { TRACT_COUNT = 32 }; // With twice as many, streaming finds only 2% more of what it asks for.

typedef struct biomes_memo {
    karst_biomes_desc *desc;
    _Atomic uint32_t clock;
    tract_label labels[TRACT_COUNT];
    tract tracts[TRACT_COUNT];
} biomes_memo;

void karst_start_memo(biomes_memo *memo, karst_biomes_desc *desc);

// Takes the tract of a region's columns for this thread alone, or else the one that has lain unused
// longest. It never waits: NULL means that the request must do without.
tract *karst_borrow_tract(biomes_memo *memo, const karst_region *region);

// Accepts NULL.
void karst_return_tract(biomes_memo *memo, const tract *borrowed);

#endif
