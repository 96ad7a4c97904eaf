// Another generator's voxels, somewhere else.
#ifndef APP_SOURCE_MOVED_H
#define APP_SOURCE_MOVED_H

#include "karst/generator.h"

typedef struct moved_generator {
    karst_generator original; // With `fill` and `bound`.
    karst_int3 from, to;      // A voxel of the original, and where it goes.
} moved_generator;

karst_int3 moved_voxel(const moved_generator *moved, karst_int3 original);

// `moved` must outlive any world made from the result.
karst_generator moved_generator_of(moved_generator *moved);

#endif
