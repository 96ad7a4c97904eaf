// The height of terrain, read straight from its generator before there is a world.
#ifndef APP_VIEW_HEIGHTS_H
#define APP_VIEW_HEIGHTS_H

#include "source/source.h"

// Sets the Y of `point` to the top of the highest thing in its column, or in the map's nearest.
// Plants do not count. The top is firm if it is neither liquid nor leaves.
karst_result height_of_top(const source *terrain, karst_simd simd, karst_vec3 *point, bool *is_firm,
                           karst_error *error);

#endif
