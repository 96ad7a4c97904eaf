#include "harness/solid.h"

#include <math.h>

static void widen(int32_t *min, int32_t *max, double value) {
    *min = (int32_t)fmin(*min, value);
    *max = (int32_t)fmax(*max, value);
}

static karst_vec3 read_vertex(char *text, solid *shape) {
    karst_vec3 v;
    v.x = strtod(text, &text);
    v.y = strtod(text, &text);
    v.z = strtod(text, &text);
    shape->darkest_red = fmin(shape->darkest_red, strtod(text, NULL));
    widen(&shape->bounds.min.x, &shape->bounds.max.x, v.x);
    widen(&shape->bounds.min.y, &shape->bounds.max.y, v.y);
    widen(&shape->bounds.min.z, &shape->bounds.max.z, v.z);
    return v;
}

// Adds the volume between a triangle and the height of the first vertex.
static void read_triangle(char *text, const karst_vec3 *vertices, size_t count, solid *shape) {
    karst_vec3 p[3];
    for (int i = 0; i < 3; i++) {
        const long index = strtol(text, &text, 10);
        text += strcspn(text, " ");
        p[i] = vertices[index < 0 ? count - (size_t)-index : (size_t)index - 1];
    }
    const double shadow =
        ((p[1].z - p[0].z) * (p[2].x - p[0].x) - (p[1].x - p[0].x) * (p[2].z - p[0].z)) / 2;
    shape->volume += shadow * ((p[0].y + p[1].y + p[2].y) / 3 - vertices[0].y);
    shape->triangles++;
}

solid read_obj(const char *path) {
    const outcome lines = run_ok("grep -c '^v ' '%s'", path);
    karst_vec3 *vertices = test_memory(strtoul(lines.out, NULL, 10) * sizeof *vertices);
    size_t count = 0;
    solid shape = {
        .bounds = {{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}},
        .darkest_red = 1,
    };
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    char line[256];
    while (fgets(line, sizeof line, file)) {
        if (strncmp(line, "v ", 2) == 0) {
            vertices[count++] = read_vertex(line + 2, &shape);
        } else if (strncmp(line, "f ", 2) == 0) {
            read_triangle(line + 2, vertices, count, &shape);
        }
    }
    fclose(file);
    free(vertices);
    return shape;
}
