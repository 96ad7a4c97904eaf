// Marching cubes a cell at a time, and checks on smooth meshes.
#ifndef TWINS_SMOOTH_MESH_H
#define TWINS_SMOOTH_MESH_H

#include "karst/smooth_mesh.h"

// Release their meshes with twin_smooth_free. They abort if memory runs out.
karst_smooth_triangles twin_mesh_ground(const karst_ground_input *input);
karst_smooth_triangles twin_mesh_grid(const karst_grid *grid, float iso);

void twin_smooth_free(karst_smooth_triangles *mesh);

// The checks return NULL if all is well, and otherwise say what is wrong.

// Whether the meshes have the same triangles with the same winding, in any order and however their
// vertices are shared. `step` is the voxels between samples. Components of normals may differ by
// `tolerance` and one unit more. All else must be equal.
const char *smooth_mesh_difference(const karst_smooth_triangles *a, const karst_smooth_triangles *b,
                                   int32_t step, float tolerance);

// Whether the mesh is closed, manifold and consistently wound, with no unused vertex, no triangle
// without area, and unit normals. Vertices are told apart by index.
const char *smooth_mesh_flaw(const karst_smooth_triangles *mesh);

double smooth_mesh_area(const karst_smooth_triangles *mesh);

// Positive for a closed mesh that is counter-clockwise from outside.
double smooth_mesh_volume(const karst_smooth_triangles *mesh);

#endif
