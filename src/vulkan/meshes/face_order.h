// Translucent faces from back to front. Merged quads have no such order, so a chunk whose
// translucent quads lie in several planes also keeps them as lone faces. A ray from the eye only
// ever enters cells that are further along the grid, so sorting by that distance is exact.
#ifndef KARST_VULKAN_FACE_ORDER_H
#define KARST_VULKAN_FACE_ORDER_H

#include "karst/block_mesh.h"

// In a karst_quad's shape: it is one face, and has its side in place of its width.
#define QUAD_LONE_FACE (1u << 31)

// The corners of a quad's two triangles.
enum { QUAD_INDICES = 6 };
static const uint8_t QUAD_CORNERS[QUAD_INDICES] = {0, 1, 2, 2, 1, 3};

// Lists the translucent faces of a mesh, unless `faces` is NULL, and gives their number.
uint64_t karst_lone_faces_list(const karst_quad_mesh *packed, karst_quad *faces);

// Writes QUAD_INDICES for each face, furthest first. `eye` is a cell, from the chunk's corner.
// `order` is room for `count` numbers, since `indices` may be slow to write out of order.
void karst_lone_faces_sort(const karst_quad *faces, uint32_t count, karst_int3 eye, uint32_t *order,
                           uint32_t *indices);

#endif
