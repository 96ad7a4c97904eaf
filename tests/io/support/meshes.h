// Meshes to export, and measures of what was exported.
#ifndef IO_SUPPORT_MESHES_H
#define IO_SUPPORT_MESHES_H

#include "io/support/mesh_reader.h"
#include "karst/export.h"
#include "karst/volume.h"

// Runs a statement with `path` set to a file name of each format.
#define FOR_EACH_MESH_PATH                                                                         \
    for (const char *const *each = mesh_paths, *path; (path = *each) != NULL; each++)

extern const char *const mesh_paths[];

// Triangles with every attribute random, and positions in 64ths. Release them with free_triangles.
karst_block_triangles random_triangles(uint64_t seed, uint32_t vertices, uint32_t triangles);
void free_triangles(karst_block_triangles triangles);

// Exports all of a world's map, or of a model or a volume. `desc` may be NULL.
void export_world(karst_world_desc settings, const char *path, const karst_export_desc *desc);
void export_volume(const karst_volume *volume, const char *path);
void export_model(const karst_model *model, const char *path, const karst_export_desc *desc);

typedef struct triangle_measures {
    double area, normal[3];
    double six_volumes; // Of its tetrahedron with a point. Six, to keep sums over blocks whole.
} triangle_measures;

triangle_measures measure_triangle(const corner *corners, const double *point);

typedef struct measures {
    double volume, area;
    karst_box bounds;
    double centroid[3]; // From the lowest corner of the bounds.
} measures;

// Also checks that each triangle is counter-clockwise as seen against its normals.
measures measure_mesh(const char *path);

#endif
