#include "terrain/patches/survey_memo.h"

#include <string.h>

void karst_forget_survey(survey_memo *memo) {
    memo->surveyed = (flat_grid){0};
    memset(memo->banded, 0, sizeof memo->banded);
}

// Whether `count` samples, `offset` voxels past the first of `known` others, are among those.
static bool is_among(int64_t offset, int32_t count, int32_t known, int32_t step) {
    return offset >= 0 && offset % step == 0 && offset / step + count <= known;
}

bool karst_knows_heights(const survey_memo *memo, const flat_grid *grid) {
    return memo->surveyed.step == grid->step &&
           is_among(grid->x - memo->surveyed.x, grid->width, memo->surveyed.width, grid->step) &&
           is_among(grid->z - memo->surveyed.z, grid->depth, memo->surveyed.depth, grid->step);
}

void karst_recall_heights(const survey_memo *memo, const flat_grid *grid, surface *ground) {
    const int64_t x = (grid->x - memo->surveyed.x) / grid->step;
    const int64_t z = (grid->z - memo->surveyed.z) / grid->step;
    for (int32_t row = 0; row < grid->depth; row++) {
        memcpy(ground->heights[row], &memo->heights[z + row][x],
               (size_t)grid->width * sizeof(float));
    }
}

// The patches of a request are PATCH_DEPTH apart, so no two of them have the same place.
static size_t place_of(const flat_grid *grid) {
    return (size_t)(floor_divide(grid->z, PATCH_DEPTH) + (int64_t)MEMO_PATCHES * INT32_MAX) %
           MEMO_PATCHES;
}

bool karst_recall_bands(const survey_memo *memo, const flat_grid *grid, strata *columns) {
    if (!memo) {
        return false;
    }
    const flat_grid *known = &memo->banded[place_of(grid)];
    if (known->x != grid->x || known->z != grid->z || known->width != grid->width ||
        known->depth != grid->depth) {
        return false;
    }
    memcpy((char *)columns + offsetof(strata, cover), memo->bands[place_of(grid)], BANDS_SIZE);
    return true;
}

void karst_keep_bands(survey_memo *memo, const flat_grid *grid, const strata *columns) {
    if (memo) {
        memo->banded[place_of(grid)] = *grid;
        memcpy(memo->bands[place_of(grid)], (const char *)columns + offsetof(strata, cover),
               BANDS_SIZE);
    }
}
