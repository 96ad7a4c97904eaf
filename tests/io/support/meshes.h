// Meshes to export, and measures of what was exported.
#ifndef IO_SUPPORT_MESHES_H
#define IO_SUPPORT_MESHES_H

#include "io/support/mesh_reader.h"
#include "karst/export.h"

// Runs a statement with `path` set to a file name of each format.
#define FOR_EACH_MESH_PATH                                                                         \
    for (const char *const *each = mesh_paths, *path; (path = *each) != NULL; each++)

extern const char *const mesh_paths[];

// Triangles with every attribute random, and positions in 64ths. Release them with free_triangles.
karst_block_triangles random_triangles(uint64_t seed, uint32_t vertices, uint32_t triangles);
void free_triangles(karst_block_triangles triangles);

// Exports all of the mesh that a world makes of a model. `desc` may be NULL.
void export_model(const karst_model *model, const char *path, const karst_export_desc *desc);

typedef struct measures {
    double volume, area;
    karst_box bounds;
    double centroid[3]; // From the lowest corner of the bounds.
} measures;

// Also checks that each triangle is counter-clockwise as seen against its normals.
measures measure_mesh(const char *path);

#endif
