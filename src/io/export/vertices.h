// From the meshers' vertices to those that formats take.
#ifndef KARST_IO_EXPORT_VERTICES_H
#define KARST_IO_EXPORT_VERTICES_H

#include "io/export/format.h"
#include "karst/export.h"
#include "mesh/tints.h"

// Converts one mesher's vertices. Fails with KARST_ERROR_ARGUMENT at one that makes no sense.
typedef karst_result vertex_converter(const void *vertices, uint32_t count,
                                      const tint_tables *tints, mesh_vertex *converted,
                                      karst_error *error);

vertex_converter karst_convert_block_vertices, karst_convert_smooth_vertices;

#endif
