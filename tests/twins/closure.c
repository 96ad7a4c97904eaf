#include "twins/closure.h"

#include "twins/memory.h"

#include <string.h>

static int compare_places(const karst_vec3 *a, const karst_vec3 *b) {
    return memcmp(a, b, sizeof *a); // NOLINT(bugprone-suspicious-memory-comparison): none is -0.
}

static int direction(const closure_edge *edge) {
    return compare_places(&edge->from, &edge->to) < 0 ? 1 : -1;
}

static closure_edge turned(closure_edge edge, int to_direction) {
    return direction(&edge) == to_direction ? edge : (closure_edge){edge.to, edge.from};
}

// Takes no notice of which way they run.
static int compare_edges(const void *first, const void *second) {
    const closure_edge a = turned(*(const closure_edge *)first, 1);
    const closure_edge b = turned(*(const closure_edge *)second, 1);
    const int order = compare_places(&a.from, &b.from);
    return order ? order : compare_places(&a.to, &b.to);
}

static void reserve(closure *set, size_t count) {
    if (!set->edges || count > set->room) {
        closure_edge *edges = twin_zeroed(2 * count, sizeof *edges);
        if (set->edges) {
            memcpy(edges, set->edges, set->count * sizeof *edges);
        }
        free(set->edges);
        set->edges = edges;
        set->room = 2 * count;
    }
}

void closure_add(closure *set, const karst_smooth_triangles *mesh, karst_int3 origin) {
    reserve(set, set->count + mesh->index_count);
    for (size_t first = 0; first < mesh->index_count; first += 3) {
        karst_vec3 at[3];
        for (size_t i = 0; i < 3; i++) {
            const float *position = mesh->vertices[mesh->indices[first + i]].position;
            at[i] = (karst_vec3){(double)origin.x + position[0], (double)origin.y + position[1],
                                 (double)origin.z + position[2]};
        }
        for (size_t i = 0; i < 3; i++) {
            set->edges[set->count++] = (closure_edge){at[i], at[(i + 1) % 3]};
        }
        // The column between the triangle and the plane Y = 0.
        const double footprint =
            (at[1].z - at[0].z) * (at[2].x - at[0].x) - (at[1].x - at[0].x) * (at[2].z - at[0].z);
        set->volume += footprint * (at[0].y + at[1].y + at[2].y) / 6;
        set->triangle_count++;
    }
}

size_t closure_open_edges(closure *set) {
    reserve(set, set->count);
    qsort(set->edges, set->count, sizeof *set->edges, compare_edges);
    size_t open = 0;
    for (size_t at = 0; at < set->count;) {
        const closure_edge edge = set->edges[at];
        int balance = 0;
        for (; at < set->count && compare_edges(&edge, &set->edges[at]) == 0; at++) {
            balance += direction(&set->edges[at]);
        }
        for (int i = 0; i < abs(balance); i++) {
            set->edges[open++] = turned(edge, balance > 0 ? 1 : -1);
        }
    }
    set->count = open;
    return open;
}

void closure_free(closure *set) {
    free(set->edges);
    *set = (closure){0};
}
