// What one request has worked out about its columns, kept for the requests above and below it. Each
// part says which columns it is of, so whatever it holds, it changes no result.
#ifndef KARST_TERRAIN_PATCHES_SURVEY_MEMO_H
#define KARST_TERRAIN_PATCHES_SURVEY_MEMO_H

#include "terrain/patches/patch.h"

enum {
    MEMO_PATCHES = (PATCH_WIDTH + PATCH_DEPTH - 1) / PATCH_DEPTH,
    BANDS_SIZE = sizeof(strata) - offsetof(strata, cover),
};

struct survey_memo {
    flat_grid surveyed, banded[MEMO_PATCHES]; // Each is empty until its array is set.
    float heights[SURFACE_WIDTH][SURFACE_WIDTH];
    uint8_t bands[MEMO_PATCHES][BANDS_SIZE]; // Of patches at step 1.
};

void karst_forget_survey(survey_memo *memo);

// These accept NULL, which knows nothing.
bool karst_recall_bands(const survey_memo *memo, const flat_grid *grid, strata *columns);
void karst_keep_bands(survey_memo *memo, const flat_grid *grid, const strata *columns);

bool karst_knows_heights(const survey_memo *memo, const flat_grid *grid);

// The memo must know them.
void karst_recall_heights(const survey_memo *memo, const flat_grid *grid, surface *ground);

#endif
