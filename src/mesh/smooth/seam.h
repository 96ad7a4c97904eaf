// The stages of a seam.
//
// A seam is 64x64 cells of no thickness, each with 3x3 fine samples on one face and 2x2 coarse ones
// on the other. Its plane has the coordinates U and V, of which U runs faster in a slab.
//
//     seam_cells     finds the cells that have both solid and open samples
//     seam_loops     cuts the faces of such a cell, and links the cuts into loops
//     seam_fill      chooses a loop's triangles
//     seam_vertices  numbers the vertices that those use, and at last shades them all
#ifndef KARST_MESH_SMOOTH_SEAM_H
#define KARST_MESH_SMOOTH_SEAM_H

#include "karst/seam.h"
#include "mesh/smooth/faces.h"
#include "mesh/smooth/mesher.h"

enum { ALONG_U, ALONG_V, OUTWARD };

// One level's samples and light, from (0, 0) of the plane.
typedef struct seam_slab {
    const karst_ground *samples;
    karst_light light;
    int32_t strides[3]; // Along X, Y and Z.
    int32_t u_stride, v_stride;
} seam_slab;

typedef struct seam_plane {
    seam_slab slabs[KARST_SEAM_LEVELS];
    int axes[3];      // By ALONG_U, ALONG_V and OUTWARD.
    bool is_positive; // Whether it is the chunk's far side on that axis.
    float spacing;    // Of the fine samples, in voxels.
    uint8_t last_solid;
} seam_plane;

// `u` and `v` count fine samples, and are even if the level is the coarse one.
static inline int32_t slab_offset(const seam_plane *plane, int level, int32_t u, int32_t v) {
    const seam_slab *slab = &plane->slabs[level];
    return (u >> level) * slab->u_stride + (v >> level) * slab->v_stride;
}

// An edge runs along U or V at one level, or is a link of no length between the two levels.
enum { FINE_U, FINE_V, COARSE_U, COARSE_V, LINK, EDGE_KINDS };

// The edge that a vertex lies on. Its low end is in fine samples.
typedef struct seam_edge {
    uint8_t u, v, kind;
} seam_edge;

// Places in the plane are whole numbers, with this many to a fine step, so all tests are exact.
enum { SEAM_STEP = 1 << 13 };

typedef struct seam_point {
    int32_t u, v;
} seam_point;

// Twice a triangle's area; negative if it is clockwise.
static inline int64_t signed_area(seam_point a, seam_point b, seam_point c) {
    return (int64_t)(b.u - a.u) * (c.v - a.v) - (int64_t)(b.v - a.v) * (c.u - a.u);
}

static inline bool same_point(seam_point a, seam_point b) {
    return a.u == b.u && a.v == b.v;
}

// The contour across a square of samples, as lines that have the open ground on their left.
typedef struct seam_square {
    int cut_count;
    bool is_open; // If it has no cuts.
    seam_point from[MOST_CUTS], to[MOST_CUTS];
} seam_square;

enum { SEAM_CELL_EDGES = 20, COARSE_SQUARE = 4, SEAM_SQUARES };

// The loops in one cell. They run counter-clockwise from the open side if U, V and outward are
// right-handed.
typedef struct seam_cell {
    seam_point middle;
    seam_square squares[SEAM_SQUARES]; // The fine ones come first, U fastest.
    int loop_count;
    int loop_ends[SEAM_CELL_EDGES / 3]; // In `points` and `edges`.
    seam_point points[SEAM_CELL_EDGES];
    seam_edge edges[SEAM_CELL_EDGES];
} seam_cell;

enum { MOST_SEAM_CELL_INDICES = 3 * (SEAM_CELL_EDGES - 2) };

// Sets bit U of `rows[V]` for each cell that the surface passes through.
DECLARE_KERNEL(void, find_seam_cells, const seam_plane *plane, uint64_t rows[KARST_CHUNK_SIZE]);

void karst_seam_trace(const seam_plane *plane, int32_t cell_u, int32_t cell_v, seam_cell *cell);

// Writes the corners of the cell's triangles, as places in its `points`. Returns how many.
int karst_seam_fill(const seam_cell *cell, uint8_t corners[MOST_SEAM_CELL_INDICES]);

// Makes room for one more cell's vertices and indices. Returns false when memory runs out.
bool karst_seam_reserve_cell(karst_smooth_mesher *mesher);

// The number of the vertex on an edge. If there is none yet, adds one that has only its position.
uint32_t karst_seam_vertex(karst_smooth_mesher *mesher, const seam_plane *plane, seam_edge edge,
                           seam_point point);

// Gives every vertex its normal, materials and light. Returns false when memory runs out.
bool karst_seam_shade(karst_smooth_mesher *mesher, const seam_plane *plane);

#endif
