// From the block mesher's vertices to those that formats take.
#ifndef KARST_IO_EXPORT_BLOCK_VERTICES_H
#define KARST_IO_EXPORT_BLOCK_VERTICES_H

#include "io/export/format.h"
#include "karst/export.h"

enum { OCCLUSION_LEVELS = 4, SUN_LEVELS = KARST_FULL_SUN + 1 };

typedef struct block_shading {
    float brightness[OCCLUSION_LEVELS][SUN_LEVELS];
} block_shading;

block_shading karst_block_shading(const karst_export_desc *desc);

// Fails with KARST_ERROR_ARGUMENT at a vertex that makes no sense.
karst_result karst_convert_block_vertices(const karst_block_triangles *triangles,
                                          const block_shading *shading,
                                          const colour_tables *colours, mesh_vertex *converted,
                                          karst_error *error);

#endif
