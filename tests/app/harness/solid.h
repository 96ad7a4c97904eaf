// Measures the solid that an exported OBJ file encloses.
#ifndef HARNESS_SOLID_H
#define HARNESS_SOLID_H

#include "harness/files.h"

typedef struct solid {
    karst_box bounds;
    double triangles;
    double volume; // Right only if the surface is closed and faces outward.
    double darkest_red;
} solid;

solid read_obj(const char *path);

#endif
