// How the surface crosses the face of a cell, for the tables of cases and for seams alike.
//
// It cuts off every run of open corners. That depends on the face alone, so the two cells that
// share it agree; and solid corners that touch diagonally stay joined, as they do for light.
#ifndef KARST_MESH_SMOOTH_FACES_H
#define KARST_MESH_SMOOTH_FACES_H

#include <stdint.h>

enum { MOST_CUTS = 2 }; // In a face of four or five corners.

// Side i of a face runs from corner i to the next. If they go counter-clockwise, the open corners
// are on the left of a cut.
typedef struct face_cut {
    int from_side, to_side;
} face_cut;

// `solids` has a bit for each solid corner. Returns the number of cuts.
static inline int cut_face(uint32_t solids, int corner_count, face_cut cuts[MOST_CUTS]) {
    // With the corners twice in a row, a run that passes the last one needs no wrapping.
    const uint32_t twice_round = solids | solids << corner_count;
    int count = 0;
    for (uint32_t starts = solids & ~(twice_round >> 1); starts; starts &= starts - 1) {
        const int start = __builtin_ctz(starts);
        const int end = start + __builtin_ctz(twice_round >> (start + 1));
        cuts[count++] = (face_cut){end < corner_count ? end : end - corner_count, start};
    }
    return count;
}

#endif
