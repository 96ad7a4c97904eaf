// From the meshers' vertices to those that formats take.
#ifndef KARST_IO_EXPORT_VERTICES_H
#define KARST_IO_EXPORT_VERTICES_H

#include "io/export/format.h"
#include "karst/export.h"

enum { OCCLUSION_LEVELS = 4, LIGHT_LEVELS = KARST_FULL_SUN + 1 };

typedef struct shading {
    const colour_tables *colours;
    float brightness[OCCLUSION_LEVELS][LIGHT_LEVELS]
                    [LIGHT_LEVELS];           // By sun, then a colour's lamps.
    float materials[KARST_MATERIAL_LIMIT][3]; // Linear, as `colours` has it.
} shading;

// `colours` must outlive the shading.
void karst_shading_fill(shading *shade, const karst_export_desc *desc,
                        const colour_tables *colours);

// Converts one mesher's vertices. Fails with KARST_ERROR_ARGUMENT at one that makes no sense.
typedef karst_result vertex_converter(const void *vertices, uint32_t count, const shading *shade,
                                      mesh_vertex *converted, karst_error *error);

vertex_converter karst_convert_block_vertices, karst_convert_smooth_vertices;

#endif
