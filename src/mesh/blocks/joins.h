// Which faces of a side may join their neighbours, a strip at a time.
#ifndef KARST_MESH_BLOCKS_JOINS_H
#define KARST_MESH_BLOCKS_JOINS_H

#include "mesh/blocks/mesher.h"

// The cells around the one in front of each face, as seen along U or V.
typedef struct surroundings {
    vu64 before[2], after[2]; // The diagonal ones.
    vu64 next;                // The one straight after.
    vu64 in_line, across;     // Either of the two that touch it on this axis, and on the other.
} surroundings;

#define ODD(a, b, c) ((a) ^ (b) ^ (c))
#define ANY(a, b, c) ((a) | (b) | (c))
#define EITHER_DIFFERS(a, b, from) (((a) ^ (from)) | ((b) ^ (from)))
#define AND_EITHER(a, b, c) ((a) & ((b) | (c)))

// The faces whose occlusion changes along an axis. With no hiding cell in line, it is constant if
// the diagonal cells before are like those after. With one, it is constant only if the two diagonal
// cells opposite hide and no others do. A face with two has no neighbour to join.
ALWAYS_INLINE vu64 uneven_along(surroundings cells) {
    const vu64 misplaced = BITWISE(EITHER_DIFFERS, cells.before[0], cells.before[1], cells.next);
    return BITWISE(ANY, BITWISE(ODD, cells.before[0], cells.after[0], cells.in_line),
                   BITWISE(ODD, cells.before[1], cells.after[1], cells.in_line),
                   BITWISE(AND_EITHER, cells.in_line, misplaced, cells.across));
}

// A bit for each face on each axis.
typedef struct by_axis {
    vu64 along_u, along_v;
} by_axis;

// Neighbours share corners, so two are shaded alike exactly when neither is uneven on their axis.
ALWAYS_INLINE by_axis uneven_occlusion(const uint64_t *front, ptrdiff_t step) {
    const uint64_t *left = front + HIDES_BEFORE;
    const uint64_t *right = front + HIDES_AFTER;
    const vu64 corners[4] = {load_u64(left - step), load_u64(right - step), load_u64(left + step),
                             load_u64(right + step)};
    const vu64 on_u = load_u64(left) | load_u64(right);
    const vu64 on_v = load_u64(front - step) | load_u64(front + step);
    const surroundings along_u = {
        {corners[0], corners[2]}, {corners[1], corners[3]}, load_u64(right), on_u, on_v};
    const surroundings along_v = {
        {corners[0], corners[1]}, {corners[2], corners[3]}, load_u64(front + step), on_v, on_u};
    return (by_axis){uneven_along(along_u), uneven_along(along_v)};
}

typedef struct strip_joins {
    vu64 visible;
    vu64 joined;   // To the face before along U.
    vu64 uneven_v; // It can join no face along V.
    vu64 same_v;   // It matches the face before along V, if there is one.
} strip_joins;

ALWAYS_INLINE strip_joins joins_of(side_faces faces, side_matches same, size_t strip,
                                   merge_policy policy, bool wall) {
    const vu64 all = splat_u64(UINT64_MAX);
    const vu64 visible = visible_faces(faces, strip);
    const by_axis uneven = policy == MERGE_OCCLUSION
                               ? uneven_occlusion(faces.front + strip, padded_v_step(wall))
                               : (by_axis){0};
    const by_axis alike = policy == MERGE_GEOMETRY ? (by_axis){all, all}
                                                   : (by_axis){load_u64(same.along_u + strip),
                                                               load_u64(same.along_v + strip)};
    const vu64 joinable = visible & ~uneven.along_u;
    return (strip_joins){visible, joinable & joinable << 1 & alike.along_u, uneven.along_v,
                         alike.along_v};
}

#endif
