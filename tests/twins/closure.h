// Whether a set of smooth meshes is closed, once vertices at exactly the same place are welded.
#ifndef TWINS_CLOSURE_H
#define TWINS_CLOSURE_H

#include "karst/smooth_mesh.h"

// A side of a triangle, in the direction that it runs.
typedef struct closure_edge {
    karst_vec3 from, to;
} closure_edge;

// Start it at all zeros. It aborts if memory runs out.
typedef struct closure {
    closure_edge *edges;
    size_t count, room;
    size_t triangle_count; // Of all that were added.
    double volume;         // That they enclose, if they are closed; positive if they face outward.
} closure;

// Takes what it needs of the mesh, whose positions are from `origin`.
void closure_add(closure *set, const karst_smooth_triangles *mesh, karst_int3 origin);

// Cancels each side against one that runs the other way, and returns how many are left. They are
// the first of `edges`. More meshes may be added afterwards.
size_t closure_open_edges(closure *set);

void closure_free(closure *set);

#endif
