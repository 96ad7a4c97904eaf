// Ground as it differs from the generator's. A sample that is the same holds a mark, and any other
// holds its own value, so that no edit depends on what lay there before.
#ifndef KARST_WORLD_DIFFERENCES_H
#define KARST_WORLD_DIFFERENCES_H

#include "world/cells.h"

enum { AS_GENERATED = 0xFEFE };

// Turns a box of the generator's ground into the differences of a chunk's, which has no edits
// outside it. False if there are too many, or they would not give that ground back.
bool karst_take_differences(const cell_array *ground, const cell_array *edited);

// Turns the generator's ground into the edited one. It encloses the differences.
void karst_lay_differences(const cell_array *ground, const cell_array *differences);

#endif
