// Most changes to a block alter the sun in only a few cells, which are quicker to find one by one
// than to flood afresh. Coordinates are the chunk's.
//
// Light is the only set of levels in which each cell follows from its neighbours. So if the old
// light was right, putting cells right until none is left wrong gives the new light.
#ifndef KARST_LIGHT_MEND_H
#define KARST_LIGHT_MEND_H

#include "light/input.h"
#include "light/relight.h"

enum {
    MEND_SIZE = KARST_RELIGHT_LIMIT + 2 * KARST_LIGHT_REACH + 2, // With a cell all round.
    MEND_LIMIT = 160,                                            // Cells tried before giving up.
};

typedef struct sun_mend {
    karst_int3 corner; // Of `levels`.
    // One more than the new level of each cell in `amended`, and otherwise 0.
    uint8_t levels[MEND_SIZE][MEND_SIZE][MEND_SIZE];
    karst_int3 amended[MEND_LIMIT];
    size_t count;
} sun_mend;

// Leaves nothing amended.
void karst_mend_forget(sun_mend *mend);

// False, with nothing amended, if it is too much work. Nothing may be amended yet, and `before`
// must be right for all but this change.
bool karst_mend_sun(sun_mend *mend, const karst_light_input *input, const karst_light *before,
                    karst_box changed);

// Whether a chunk's light lacks any of the amendments.
bool karst_mend_differs(const sun_mend *mend, const karst_light_input *input, int32_t neighbour,
                        karst_light light);

void karst_mend_write(const sun_mend *mend, int32_t neighbour, uint8_t *sun);

#endif
