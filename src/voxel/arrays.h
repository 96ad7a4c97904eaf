// Arrays of cells over boxes.
#ifndef KARST_VOXEL_ARRAYS_H
#define KARST_VOXEL_ARRAYS_H

#include "base/coordinates.h"

#include <string.h>

// Fills an array over `part` from one over `whole`, which encloses it.
static inline void copy_out_part(void *to, karst_box part, const void *from, karst_box whole,
                                 size_t cell_bytes) {
    const karst_box rows = first_of_each_row(part);
    FOR_EACH_IN_BOX (start, rows) {
        memcpy((char *)to + box_index(part, start) * cell_bytes,
               (const char *)from + box_index(whole, start) * cell_bytes,
               (size_t)box_size(part).x * cell_bytes);
    }
}

#endif
