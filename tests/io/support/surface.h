// Measures an exported smooth mesh, after welding the corners whose coordinates are exactly equal.
#ifndef IO_SUPPORT_SURFACE_H
#define IO_SUPPORT_SURFACE_H

#include "io/support/mesh_reader.h"

typedef struct welded {
    size_t vertices, triangles;
    double area, volume;
} welded;

// Fails the test unless the mesh is closed and wound one way: each edge runs once in each
// direction.
welded weld_closed_mesh(const char *path);

#endif
