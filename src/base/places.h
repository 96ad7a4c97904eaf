// Sorted lists of things that stand on a grid, and finding those that lie in a box.
#ifndef KARST_BASE_PLACES_H
#define KARST_BASE_PLACES_H

#include "base/coordinates.h"

// Y comes last in both, which keeps each column together.
typedef enum place_order { BY_Z_X_Y, BY_X_Z_Y } place_order;

// Items that each start with their place, a karst_int3.
typedef struct sorted_places {
    const void *items;
    size_t count, item_size;
    place_order order;
} sorted_places;

// The place that stands by Z, X and Y where this one does in its own order.
static inline karst_int3 with_z_first(karst_int3 place, place_order order) {
    return order == BY_Z_X_Y ? place : (karst_int3){place.z, place.y, place.x};
}

// By Z, then X, then Y.
static inline int compare_places(karst_int3 a, karst_int3 b) {
    if (a.z != b.z) {
        return a.z < b.z ? -1 : 1;
    }
    if (a.x != b.x) {
        return a.x < b.x ? -1 : 1;
    }
    return (a.y > b.y) - (a.y < b.y);
}

// The same for qsort, over items that start with their place.
static inline int compare_placed(const void *a, const void *b) {
    return compare_places(*(const karst_int3 *)a, *(const karst_int3 *)b);
}

// The first item from index `from` on that lies in a box; else the count.
size_t karst_next_place_in(sorted_places list, karst_box box, size_t from);

#endif
