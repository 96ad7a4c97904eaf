// The JSON that describes the binary data of a .glb.
#ifndef KARST_IO_EXPORT_GLB_JSON_H
#define KARST_IO_EXPORT_GLB_JSON_H

#include "io/export/format.h"

// A part in the binary data: its mesh_vertex array as it is, then its indices.
typedef struct glb_part {
    karst_int3 origin;
    part_name name;
    uint32_t offset;
    uint32_t vertex_count, index_count;
    uint32_t index_size;
    karst_clear_counts clear;
    int first_accessor;
    float lowest[3], highest[3]; // Of its positions.
} glb_part;

typedef struct glb_contents {
    glb_part *parts;
    size_t part_count;
    uint64_t data_size;
    int accessor_count;
    bool has_pass[KARST_PASS_COUNT]; // Each that it has gets a material.
} glb_contents;

// Gives a part its accessors and materials. The list must have room for it.
void karst_glb_add_part(glb_contents *contents, glb_part part);

// The text has no terminating zero. The caller releases it, even after a failure.
karst_result karst_glb_describe(const glb_contents *contents, const karst_allocator *allocator,
                                char **text, size_t *length, karst_error *error);

#endif
