// Reads exported meshes back, as another program would.
#ifndef IO_SUPPORT_MESH_READER_H
#define IO_SUPPORT_MESH_READER_H

#include "support/test.h"

typedef struct corner {
    double position[3], normal[3];
    double colour[3]; // From 0 to 1, as the file has it: linear in a .glb, otherwise sRGB.
    double alpha;     // 1 where the file has none.
    int32_t pass;     // By its material; opaque where it has none.
} corner;

// Three corners for each triangle.
typedef struct soup {
    corner *corners;
    size_t count;
} soup;

// Release the corners with free.
soup read_mesh(const char *path);

#endif
