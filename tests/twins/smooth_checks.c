#include "twins/smooth_mesh.h"

#include "twins/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A triangle, turned to start at its least key.
typedef struct keyed_triangle {
    uint64_t keys[3];
    const karst_smooth_vertex *vertices[3];
} keyed_triangle;

// Names the edge of the lattice that a vertex is on. No vertex is within 1/510 of a sample, so
// rounding errors cannot change it.
static uint64_t edge_key(const karst_smooth_vertex *vertex, int32_t step) {
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double at = (vertex->position[axis] - 0.5) / step;
        key = key << 21 ^ (uint64_t)(int64_t)(floor(at + 0.001) + ceil(at - 0.001));
    }
    return key;
}

static int compare_words(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static int compare_triangles(const void *a, const void *b) {
    return memcmp(a, b, sizeof((keyed_triangle *)0)->keys);
}

static bool indices_are_valid(const karst_smooth_triangles *mesh) {
    bool valid = mesh->index_count % 3 == 0;
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        valid &= mesh->indices[i] < mesh->vertex_count;
    }
    return valid;
}

static keyed_triangle *sorted_triangles(const karst_smooth_triangles *mesh, int32_t step) {
    const size_t count = mesh->index_count / 3;
    keyed_triangle *triangles = twin_zeroed(count, sizeof *triangles);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *indices = mesh->indices + 3 * i;
        uint64_t keys[3];
        int first = 0;
        for (int corner = 0; corner < 3; corner++) {
            keys[corner] = edge_key(&mesh->vertices[indices[corner]], step);
            first = keys[corner] < keys[first] ? corner : first;
        }
        for (int corner = 0; corner < 3; corner++) {
            triangles[i].keys[corner] = keys[(first + corner) % 3];
            triangles[i].vertices[corner] = &mesh->vertices[indices[(first + corner) % 3]];
        }
    }
    qsort(triangles, count, sizeof *triangles, compare_triangles);
    return triangles;
}

static const char *vertex_difference(const karst_smooth_vertex *a, const karst_smooth_vertex *b,
                                     float tolerance) {
    for (int axis = 0; axis < 3; axis++) {
        if (a->position[axis] != b->position[axis]) {
            return "positions differ";
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        if (abs(a->normal[axis] - b->normal[axis]) > 1 + (int)(tolerance * INT16_MAX)) {
            return "normals differ";
        }
    }
    if (a->dominant != b->dominant || a->secondary != b->secondary || a->blend != b->blend) {
        return "materials differ";
    }
    return a->sun == b->sun && a->lamps == b->lamps ? NULL : "light differs";
}

const char *smooth_mesh_difference(const karst_smooth_triangles *a, const karst_smooth_triangles *b,
                                   int32_t step, float tolerance) {
    if (!indices_are_valid(a) || !indices_are_valid(b)) {
        return "an index is out of range";
    }
    if (a->index_count != b->index_count) {
        return "the numbers of triangles differ";
    }
    keyed_triangle *of_a = sorted_triangles(a, step);
    keyed_triangle *of_b = sorted_triangles(b, step);
    const char *difference = NULL;
    for (size_t i = 0; i < a->index_count / 3 && !difference; i++) {
        for (int corner = 0; corner < 3 && !difference; corner++) {
            difference =
                vertex_difference(of_a[i].vertices[corner], of_b[i].vertices[corner], tolerance);
        }
    }
    free(of_a);
    free(of_b);
    return difference;
}

// At right angles to a triangle, and as long as its area.
static karst_vec3 area_vector(const karst_smooth_triangles *mesh, size_t first_index) {
    double sides[2][3];
    const uint32_t *indices = mesh->indices + first_index;
    for (int i = 0; i < 6; i++) {
        sides[i / 3][i % 3] = (double)mesh->vertices[indices[1 + i / 3]].position[i % 3] -
                              mesh->vertices[indices[0]].position[i % 3];
    }
    const double *u = sides[0];
    const double *v = sides[1];
    return (karst_vec3){(u[1] * v[2] - u[2] * v[1]) / 2, (u[2] * v[0] - u[0] * v[2]) / 2,
                        (u[0] * v[1] - u[1] * v[0]) / 2};
}

static double length(karst_vec3 v) {
    return sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

double smooth_mesh_area(const karst_smooth_triangles *mesh) {
    double area = 0;
    for (size_t i = 0; i < mesh->index_count; i += 3) {
        area += length(area_vector(mesh, i));
    }
    return area;
}

double smooth_mesh_volume(const karst_smooth_triangles *mesh) {
    double volume = 0;
    for (size_t i = 0; i < mesh->index_count; i += 3) {
        const karst_vec3 area = area_vector(mesh, i);
        const float *corner = mesh->vertices[mesh->indices[i]].position;
        volume += (area.x * corner[0] + area.y * corner[1] + area.z * corner[2]) / 3;
    }
    return volume;
}

// Each side of a triangle must occur once in each direction.
static const char *side_flaw(const karst_smooth_triangles *mesh) {
    const size_t count = mesh->index_count;
    uint64_t *sides = twin_zeroed(count, sizeof *sides);
    for (size_t i = 0; i < count; i++) {
        sides[i] = (uint64_t)mesh->indices[i] << 32 | mesh->indices[i - i % 3 + (i + 1) % 3];
    }
    qsort(sides, count, sizeof *sides, compare_words);
    const char *flaw = NULL;
    size_t used_vertices = 0;
    for (size_t i = 0; i < count && !flaw; i++) {
        const uint64_t reverse = sides[i] << 32 | sides[i] >> 32;
        used_vertices += i == 0 || sides[i] >> 32 != sides[i - 1] >> 32;
        if (i > 0 && sides[i] == sides[i - 1]) {
            flaw = "two triangles run the same way along a side";
        } else if (!bsearch(&reverse, sides, count, sizeof *sides, compare_words)) {
            flaw = "the mesh is open";
        }
    }
    free(sides);
    return flaw || used_vertices == mesh->vertex_count ? flaw : "a vertex is unused";
}

const char *smooth_mesh_flaw(const karst_smooth_triangles *mesh) {
    if (!indices_are_valid(mesh)) {
        return "an index is out of range";
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const int16_t *normal = mesh->vertices[i].normal;
        if (fabs(length((karst_vec3){normal[0], normal[1], normal[2]}) - INT16_MAX) > 2) {
            return "a normal is not of unit length";
        }
    }
    for (size_t i = 0; i < mesh->index_count; i += 3) {
        if (!(length(area_vector(mesh, i)) > 0)) {
            return "a triangle has no area";
        }
    }
    return side_flaw(mesh);
}
