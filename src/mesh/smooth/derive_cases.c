// A build step: derives the cases of marching cubes, and writes them as a header for C and GLSL.
//
// The cuts across a cell's faces link up into loops, which are then filled with triangles.
#include "faces.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { CASES = 256, EDGES = 12, INDEX_LIMIT = 15, NONE = -1, FORBIDDEN = 1 << 24 };

typedef struct cell_case {
    int edges[INDEX_LIMIT];
    int count;
    int solids;
} cell_case;

// A closed chain of edges, and the best way to fill each stretch of it.
typedef struct loop {
    int edges[EDGES];
    int count;
    int cost[EDGES][EDGES];
    int apex[EDGES][EDGES];
} loop;

// An edge's place among the four of its axis is this corner's number with the axis's bit cut out.
static int low_corner(int edge) {
    const int below_axis = (1 << edge / 4) - 1;
    return (edge % 4 & below_axis) | (edge % 4 & ~below_axis) << 1;
}

static int high_corner(int edge) {
    return low_corner(edge) | 1 << edge / 4;
}

static int edge_between(int a, int b) {
    int edge = 0;
    while (low_corner(edge) != (a & b) || high_corner(edge) != (a | b)) {
        edge++;
    }
    return edge;
}

static bool is_solid(int solids, int corner) {
    return solids >> corner & 1;
}

static bool is_crossed(int solids, int edge) {
    return is_solid(solids, low_corner(edge)) != is_solid(solids, high_corner(edge));
}

// Corner `turn` of a face, counter-clockwise from outside the cell.
static int face_corner(int face, int turn) {
    const int axis = face / 2;
    const int side = face % 2;
    const int u = 1 << (axis + 2 - side) % 3;
    const int v = 1 << (axis + 1 + side) % 3;
    const int corners[4] = {0, u, u | v, v};
    return side << axis | corners[turn % 4];
}

static int face_side(int face, int turn) {
    return edge_between(face_corner(face, turn), face_corner(face, turn + 1));
}

static void link_face(int solids, int face, int next[EDGES]) {
    uint32_t solid_corners = 0;
    for (int turn = 0; turn < 4; turn++) {
        solid_corners |= (uint32_t)is_solid(solids, face_corner(face, turn)) << turn;
    }
    face_cut cuts[MOST_CUTS];
    const int count = cut_face(solid_corners, 4, cuts);
    for (int i = 0; i < count; i++) {
        next[face_side(face, cuts[i].from_side)] = face_side(face, cuts[i].to_side);
    }
}

// Twice a coordinate of an edge's middle.
static int middle(int edge, int axis) {
    return (low_corner(edge) >> axis & 1) + (high_corner(edge) >> axis & 1);
}

static bool share_a_face(int a, int b) {
    bool shared = false;
    for (int axis = 0; axis < 3; axis++) {
        shared |= middle(a, axis) == middle(b, axis) && middle(a, axis) != 1;
    }
    return shared;
}

static int squared_distance(int a, int b) {
    int sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        const int difference = middle(a, axis) - middle(b, axis);
        sum += difference * difference;
    }
    return sum;
}

// The squared sides over the area, squared: least for an equilateral triangle.
static int thinness(int a, int b, int c) {
    const int p = squared_distance(a, b);
    const int q = squared_distance(b, c);
    const int r = squared_distance(c, a);
    const int squared_area = 4 * p * q - (p + q - r) * (p + q - r); // Times 16, by Heron's formula.
    return 1000 * (p + q + r) * (p + q + r) / squared_area;
}

// A diagonal within a face is forbidden: the neighbouring cell might use it too.
static void plan_stretch(loop *ring, int first, int last) {
    const int *edges = ring->edges;
    ring->cost[first][last] = FORBIDDEN;
    if (last - first < ring->count - 1 && share_a_face(edges[first], edges[last])) {
        return;
    }
    for (int apex = first + 1; apex < last; apex++) {
        const int cost = ring->cost[first][apex] + ring->cost[apex][last] +
                         thinness(edges[first], edges[apex], edges[last]);
        if (cost < ring->cost[first][last]) {
            ring->cost[first][last] = cost;
            ring->apex[first][last] = apex;
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than a loop is long.
static void add_triangles(const loop *ring, int first, int last, cell_case *cell) {
    if (last - first < 2) {
        return;
    }
    const int apex = ring->apex[first][last];
    cell->edges[cell->count++] = ring->edges[first];
    cell->edges[cell->count++] = ring->edges[apex];
    cell->edges[cell->count++] = ring->edges[last];
    add_triangles(ring, first, apex, cell);
    add_triangles(ring, apex, last, cell);
}

static bool fill_loop(loop *ring, cell_case *cell) {
    for (int span = 2; span < ring->count; span++) {
        for (int first = 0; first + span < ring->count; first++) {
            plan_stretch(ring, first, first + span);
        }
    }
    if (ring->cost[0][ring->count - 1] == FORBIDDEN ||
        cell->count + 3 * (ring->count - 2) > INDEX_LIMIT) {
        return false;
    }
    add_triangles(ring, 0, ring->count - 1, cell);
    return true;
}

static bool derive_case(int solids, cell_case *cell) {
    cell->solids = solids;
    int next[EDGES];
    for (int edge = 0; edge < EDGES; edge++) {
        next[edge] = NONE;
    }
    for (int face = 0; face < 6; face++) {
        link_face(solids, face, next);
    }
    for (int start = 0; start < EDGES; start++) {
        loop ring = {0};
        for (int edge = start; next[edge] != NONE;) {
            const int following = next[edge];
            ring.edges[ring.count++] = edge;
            next[edge] = NONE;
            edge = following;
        }
        if (ring.count > 0 && !fill_loop(&ring, cell)) {
            return false;
        }
    }
    return true;
}

static void write_edges(FILE *file, const cell_case *cell) {
    for (int i = 0; i < INDEX_LIMIT; i++) {
        fprintf(file, "%d, ", cell->edges[i]);
    }
    fprintf(file, "%d,", cell->count);
}

static void write_words(FILE *file, const cell_case *cell) {
    uint64_t nibbles = (uint64_t)cell->count << 4 * INDEX_LIMIT;
    for (int i = 0; i < INDEX_LIMIT; i++) {
        nibbles |= (uint64_t)cell->edges[i] << 4 * i;
    }
    fprintf(file, "0x%08xu, 0x%08xu,", (unsigned)(nibbles & UINT32_MAX), (unsigned)(nibbles >> 32));
}

static void write_steps(FILE *file, const cell_case *cell) {
    for (int edge = 0; edge < EDGES; edge++) {
        fprintf(file, "%d, ", is_crossed(cell->solids, edge < 4 ? edge : edge & ~1));
    }
    fputs("0, 0, 0, 0,", file);
}

static void write_table(FILE *file, const char *name, const cell_case cells[CASES],
                        void (*write_case)(FILE *, const cell_case *)) {
    fprintf(file, "#define %s {", name);
    for (int solids = 0; solids < CASES; solids++) {
        fputs(" \\\n    ", file);
        write_case(file, &cells[solids]);
    }
    fputs("}\n", file);
}

static void write_header(FILE *file, const cell_case cells[CASES]) {
    fputs("// Written by derive_cases.c. Each macro is an initialiser, in C and in GLSL.\n"
          "// Corner (x, y, z) of a cell is x + 2y + 4z, and a case has a bit for each solid one.\n"
          "// Edges 0 to 3 run along X, 4 to 7 along Y and 8 to 11 along Z.\n\n"
          "// For each edge, the corner at its low end.\n#define SMOOTH_EDGE_CORNERS {",
          file);
    for (int edge = 0; edge < EDGES; edge++) {
        fprintf(file, "%du, ", low_corner(edge));
    }
    fputs("}\n\n// 16 numbers for each case: its triangles' edges, and last how many those are.\n",
          file);
    write_table(file, "SMOOTH_CASE_EDGES", cells, write_edges);
    fputs("\n// The same as two words for each case: four bits a number, the lowest first.\n",
          file);
    write_table(file, "SMOOTH_CASE_WORDS", cells, write_words);
    fputs("\n// 16 numbers for each case: whether each edge has a vertex or, for an edge in the\n"
          "// face at high X, whether the one opposite it at low X has.\n",
          file);
    write_table(file, "SMOOTH_CASE_STEPS", cells, write_steps);
}

int main(int argument_count, char **arguments) {
    if (argument_count != 2) {
        fputs("usage: karst-derive-cases HEADER\n", stderr);
        return 2;
    }
    cell_case cells[CASES] = {0};
    for (int solids = 0; solids < CASES; solids++) {
        if (!derive_case(solids, &cells[solids])) {
            fprintf(stderr, "case %d cannot be filled with triangles\n", solids);
            return 1;
        }
    }
    FILE *file = fopen(arguments[1], "wb");
    if (!file) {
        perror(arguments[1]);
        return 1;
    }
    write_header(file, cells);
    const bool failed = ferror(file);
    if (fclose(file) != 0 || failed) {
        perror(arguments[1]);
        return 1;
    }
    return 0;
}
