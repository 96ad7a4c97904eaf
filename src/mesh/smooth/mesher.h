// The smooth mesher's working memory and its stages.
//
// A slab is the samples at one height, with a border of one, and a layer is the cells between two
// slabs. Both are flat arrays in which an offset is z * row + x, so a kernel never meets the end of
// a row, and any size costs the same. layer.simd.c runs these stages for each layer, going up:
//
//     cells      finds the cases, lists the cells with a surface, and from them the crossed edges
//     vertices   makes a vertex on each of those edges
//     triangles  turns each listed cell's case into indices
//
// A cell owns three edges: those that meet at its top corner of lowest X and Z. So that every edge
// has an owner there are flat cells, which give no triangles: one past the end of each row, a row
// of them past the last, and a layer of them below the first.
#ifndef KARST_MESH_SMOOTH_MESHER_H
#define KARST_MESH_SMOOTH_MESHER_H

#include "base/axes.h"
#include "base/dispatch.h"
#include "base/memory.h"
#include "base/simd/byte_rows.h"
#include "base/simd/lists.h"
#include "karst/smooth_mesh.h"

// Arrays have this many items past their end, which vectors may read and write.
enum { SMOOTH_SPARE = 128 };

enum { MOST_INDICES_PER_CELL = 15 };

// What is being meshed.
typedef struct smooth_field {
    karst_int3 size;     // In samples, without the border. At least 2 on each axis.
    ptrdiff_t row, slab; // The samples from one to the next.
    float spacing;       // In voxels.
    uint8_t last_solid;  // The greatest density that is solid.
    karst_light light;   // Has arrays only if the field is a chunk.
} smooth_field;

// The vertices that a layer makes on one axis. They are numbered in the order of their edges.
typedef struct vertex_run {
    uint32_t first, count;
    uint32_t first_row_count; // Those at Z = 0.
} vertex_run;

// A listed cell has its case times 16 in its low half, and in its high half the same or, if it is
// flat, 0. A listed edge is its low end's offset times 2, plus 1 if that end is open.
enum { CASE_SHIFT = 4, DRAWN_CASE_SHIFT = 16 + CASE_SHIFT };

typedef enum slab_content { SLAB_MIXED, SLAB_SOLID, SLAB_OPEN } slab_content;

// The caller's samples that are worth prefetching: from `next` up to `end`.
typedef struct read_ahead {
    const karst_ground *samples;
    size_t next, end;
} read_ahead;

// How far a mesh has come.
typedef struct smooth_progress {
    slab_content content; // Of the last slab.
    size_t group_count, cell_count;
    vertex_run runs[3], runs_below[3];
    uint64_t vertex_count, index_count;
    uint64_t index_room; // What the layers so far might have written.
    read_ahead ahead;
} smooth_progress;

struct karst_smooth_mesher {
    smooth_field field;
    smooth_progress progress;

    // These grow on demand.
    karst_ground *window; // A few slabs of a grid, given a border.
    uint8_t *solids;      // For each sample of a slab, 255 or 0.
    uint8_t *cases;       // For each cell of a layer.
    byte_group *groups;   // The cells that have a surface.
    uint32_t *offsets;    // Of the listed cells.
    uint32_t *cells;
    uint32_t *edges[3];
    karst_smooth_vertex *vertices;
    uint32_t *indices;
    uint16_t *seam_numbers;       // For each edge of a seam, that of its vertex.
    struct seam_edge *seam_edges; // For each vertex of a seam.

    karst_allocator allocator;
    karst_simd simd;
};

// Makes room for what the progress has counted. Returns false when memory runs out.
static inline bool reserve_mesh(karst_smooth_mesher *mesher) {
    const smooth_progress *progress = &mesher->progress;
    return MEMORY_RESERVE(&mesher->allocator, mesher->vertices,
                          progress->vertex_count + SMOOTH_SPARE) &&
           MEMORY_RESERVE(&mesher->allocator, mesher->indices, progress->index_room + SMOOTH_SPARE);
}

static inline karst_smooth_triangles finished_mesh(const karst_smooth_mesher *mesher) {
    return (karst_smooth_triangles){mesher->vertices, mesher->indices,
                                    (uint32_t)mesher->progress.vertex_count,
                                    (uint32_t)mesher->progress.index_count};
}

// Takes the layer below the slab at height y, whose sample (0, 0) is at `top`. Reads that slab, the
// one above, and two below or as many as the border allows. If it is `counting`, it adds to the
// counts but writes no mesh. Returns false when memory runs out.
DECLARE_KERNEL(bool, mesh_layer, karst_smooth_mesher *mesher, const karst_ground *top, int32_t y,
               bool counting);

// Fills `cases` and `groups`, and counts the groups and their cells.
DECLARE_KERNEL(void, find_cells, karst_smooth_mesher *mesher, const karst_ground *top, int32_t y);
// Fills `offsets`, `cells` and `edges`, and counts each run.
DECLARE_KERNEL(void, list_cells, karst_smooth_mesher *mesher);

// Listed edges along one axis. Both they and their vertices have a vector's worth to spare.
typedef struct edge_run {
    const karst_ground *slab; // That has their low ends,
    int32_t y;                // at this height.
    int axis;
    const uint32_t *edges;
    size_t count;
} edge_run;

DECLARE_KERNEL(void, make_vertices, const smooth_field *field, const edge_run *run,
               read_ahead *ahead, karst_smooth_vertex *vertices);

// These return the number of the layer's indices.
DECLARE_KERNEL(size_t, make_indices, const karst_smooth_mesher *mesher);
DECLARE_KERNEL(size_t, count_indices, const karst_smooth_mesher *mesher);

#endif
