// Traces the loops in which the surface meets the faces of a seam's cell.
//
//     samples    6 7 8    11 12     edges    . 4 . 5 .     . 13 .     18 19
//     V          3 4 5                       9  10  11    14    15
//     ^          0 1 2     9 10              . 2 . 3 .     . 12 .     16 17
//     + > U                                  6   7   8
//                fine     coarse             . 0 . 1 .     coarse     links
#include "mesh/smooth/seam.h"

enum { FINE_SAMPLES = 9, SAMPLES = 13, FACES = 9 };

typedef struct cell_edge {
    uint8_t low, high; // Samples.
    uint8_t kind;
} cell_edge;

static const cell_edge cell_edges[SEAM_CELL_EDGES] = {
    {0, 1, FINE_U},     {1, 2, FINE_U}, {3, 4, FINE_U},    {4, 5, FINE_U},     {6, 7, FINE_U},
    {7, 8, FINE_U},     {0, 3, FINE_V}, {1, 4, FINE_V},    {2, 5, FINE_V},     {3, 6, FINE_V},
    {4, 7, FINE_V},     {5, 8, FINE_V}, {9, 10, COARSE_U}, {11, 12, COARSE_U}, {9, 11, COARSE_V},
    {10, 12, COARSE_V}, {0, 9, LINK},   {2, 10, LINK},     {6, 11, LINK},      {8, 12, LINK},
};

// Counter-clockwise from outside the cell, as if the coarse samples stood a little further out.
typedef struct cell_face {
    uint8_t corners[5], sides[5];
} cell_face;

// The squares, and then the four walls, which have five corners.
static const cell_face cell_faces[FACES] = {
    {{0, 3, 4, 1}, {6, 2, 7, 0}},
    {{1, 4, 5, 2}, {7, 3, 8, 1}},
    {{3, 6, 7, 4}, {9, 4, 10, 2}},
    {{4, 7, 8, 5}, {10, 5, 11, 3}},
    {{9, 10, 12, 11}, {12, 15, 13, 14}},
    {{0, 1, 2, 10, 9}, {0, 1, 17, 12, 16}},
    {{2, 5, 8, 12, 10}, {8, 11, 19, 15, 17}},
    {{8, 7, 6, 11, 12}, {5, 4, 18, 13, 19}},
    {{6, 3, 0, 9, 11}, {9, 6, 16, 14, 18}},
};

typedef struct tracing {
    int32_t u, v; // Of sample 0.
    uint8_t densities[SAMPLES];
    uint32_t solids;  // A bit for each sample,
    uint32_t crossed; // and for each edge.
    seam_point points[SEAM_CELL_EDGES];
    uint8_t next[SEAM_CELL_EDGES];
} tracing;

static seam_point sample_place(const tracing *trace, int sample) {
    static const uint8_t us[SAMPLES] = {0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 2, 0, 2};
    static const uint8_t vs[SAMPLES] = {0, 0, 0, 1, 1, 1, 2, 2, 2, 0, 0, 2, 2};
    return (seam_point){trace->u + us[sample], trace->v + vs[sample]};
}

static void read_samples(const seam_plane *plane, tracing *trace) {
#pragma GCC unroll 13
    for (int sample = 0; sample < SAMPLES; sample++) {
        const int level = sample < FINE_SAMPLES ? KARST_SEAM_FINE : KARST_SEAM_COARSE;
        const seam_point at = sample_place(trace, sample);
        trace->densities[sample] = karst_ground_density(
            plane->slabs[level].samples[slab_offset(plane, level, at.u, at.v)]);
        trace->solids |= (uint32_t)(trace->densities[sample] <= plane->last_solid) << sample;
    }
#pragma GCC unroll 20
    for (int edge = 0; edge < SEAM_CELL_EDGES; edge++) {
        const cell_edge ends = cell_edges[edge];
        trace->crossed |= ((trace->solids >> ends.low ^ trace->solids >> ends.high) & 1) << edge;
    }
}

// Where a chunk's mesh has its vertex: exact_fraction, in whole numbers.
static seam_point crossing(const tracing *trace, cell_edge edge, uint8_t last_solid) {
    const seam_point low = sample_place(trace, edge.low), high = sample_place(trace, edge.high);
    const int32_t rise = trace->densities[edge.high] - trace->densities[edge.low];
    const int32_t twice_before = 2 * (last_solid - trace->densities[edge.low]) + 1;
    const int32_t fraction = (twice_before * SEAM_STEP + rise) / (2 * rise);
    return (seam_point){low.u * SEAM_STEP + (high.u - low.u) * fraction,
                        low.v * SEAM_STEP + (high.v - low.v) * fraction};
}

ALWAYS_INLINE void link_face(tracing *trace, int face, seam_cell *cell) {
    const int corner_count = face < SEAM_SQUARES ? 4 : 5;
    uint32_t solids = 0;
#pragma GCC unroll 5
    for (int i = 0; i < corner_count; i++) {
        solids |= (trace->solids >> cell_faces[face].corners[i] & 1) << i;
    }
    face_cut cuts[MOST_CUTS];
    const int count = cut_face(solids, corner_count, cuts);
    for (int i = 0; i < count; i++) {
        const uint8_t from = cell_faces[face].sides[cuts[i].from_side];
        const uint8_t to = cell_faces[face].sides[cuts[i].to_side];
        trace->next[from] = to;
        if (face < SEAM_SQUARES) { // The fine ones are seen from behind.
            cell->squares[face].from[i] = trace->points[face == COARSE_SQUARE ? from : to];
            cell->squares[face].to[i] = trace->points[face == COARSE_SQUARE ? to : from];
        }
    }
    if (face < SEAM_SQUARES) {
        cell->squares[face].cut_count = count;
        cell->squares[face].is_open = solids == 0;
    }
}

static void follow_links(const tracing *trace, seam_cell *cell) {
    cell->loop_count = 0;
    int count = 0;
    for (uint32_t left = trace->crossed; left;) {
        for (int edge = __builtin_ctz(left); left >> edge & 1; edge = trace->next[edge]) {
            const seam_point low = sample_place(trace, cell_edges[edge].low);
            cell->edges[count] = (seam_edge){(uint8_t)low.u, (uint8_t)low.v, cell_edges[edge].kind};
            cell->points[count++] = trace->points[edge];
            left ^= 1U << edge;
        }
        cell->loop_ends[cell->loop_count++] = count;
    }
}

void karst_seam_trace(const seam_plane *plane, int32_t cell_u, int32_t cell_v, seam_cell *cell) {
    tracing trace = {.u = 2 * cell_u, .v = 2 * cell_v};
    cell->middle = (seam_point){(trace.u + 1) * SEAM_STEP, (trace.v + 1) * SEAM_STEP};
    read_samples(plane, &trace);
    for (uint32_t left = trace.crossed; left; left &= left - 1) {
        const int edge = __builtin_ctz(left);
        trace.points[edge] = crossing(&trace, cell_edges[edge], plane->last_solid);
    }
#pragma GCC unroll 9
    for (int face = 0; face < FACES; face++) {
        link_face(&trace, face, cell);
    }
    follow_links(&trace, cell);
}
