// What a mesh format is given, whichever mesher made the triangles.
#ifndef KARST_IO_EXPORT_FORMAT_H
#define KARST_IO_EXPORT_FORMAT_H

#include "io/export/colour.h"
#include "io/export/sink.h"
#include "io/output.h"
#include "karst/block_mesh.h"

typedef struct mesh_vertex {
    float position[3];  // From the part's origin; within KARST_EXPORT_POSITION_LIMIT.
    float normal[3];    // Of unit length.
    uint16_t colour[4]; // Linear, with alpha.
} mesh_vertex;

// Empty for a part that has no name.
typedef struct part_name {
    char text[64];
} part_name;

// One chunk's triangles: at least one, with every index in range.
typedef struct mesh_part {
    karst_int3 origin;
    const mesh_vertex *vertices;
    const uint32_t *indices;
    uint32_t vertex_count;
    uint32_t index_count;
    part_name name;
    karst_clear_counts clear; // Of its indices, in whole triangles.
} mesh_part;

static inline const char *pass_name(int32_t pass) {
    static const char *const names[KARST_PASS_COUNT] = {"opaque", "cut_out", "translucent"};
    return names[pass];
}

typedef struct mesh_file {
    karst_allocator allocator;
    void *state;             // The format's own, which starts as zeros.
    uint32_t vertex_count;   // In the parts written so far.
    uint64_t triangle_count; // Likewise.
    output output;
    colour_tables colours;
    sink sink;
} mesh_file;

// The caller checks the file's sink after each step, and completes it after the last.
typedef struct mesh_format {
    const char *extension;
    size_t state_size;
    // In bytes; where that varies, a low figure for a large mesh.
    uint32_t vertex_size, triangle_size;
    uint64_t size_limit;
    karst_result (*begin)(mesh_file *file, karst_error *error);
    karst_result (*add)(mesh_file *file, const mesh_part *part, karst_error *error);
    karst_result (*finish)(mesh_file *file, karst_error *error); // May be NULL.
    void (*release)(mesh_file *file);                            // Follows even a failed `begin`.
} mesh_format;

extern const mesh_format karst_glb_format, karst_obj_format, karst_ply_format;

#endif
