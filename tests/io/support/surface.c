#include "io/support/surface.h"

#include "io/support/meshes.h"

typedef struct numbered {
    double position[3];
    size_t corner;
} numbered;

static int compare_positions(const void *a, const void *b) {
    return memcmp(a, b, 3 * sizeof(double));
}

static int compare_edges(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

// Gives each corner the number of its position, and counts the positions.
static size_t number_positions(soup mesh, uint64_t *numbers) {
    numbered *sorted = test_memory(mesh.count * sizeof *sorted);
    for (size_t index = 0; index < mesh.count; index++) {
        memcpy(sorted[index].position, mesh.corners[index].position, sizeof sorted->position);
        sorted[index].corner = index;
    }
    qsort(sorted, mesh.count, sizeof *sorted, compare_positions);
    size_t count = 0;
    for (size_t index = 0; index < mesh.count; index++) {
        count += index == 0 || compare_positions(&sorted[index - 1], &sorted[index]) != 0;
        numbers[sorted[index].corner] = count;
    }
    free(sorted);
    return count;
}

static void assert_closed(const uint64_t *numbers, size_t count) {
    uint64_t *forward = test_memory(count * sizeof *forward);
    uint64_t *back = test_memory(count * sizeof *back);
    for (size_t index = 0; index < count; index++) {
        const uint64_t from = numbers[index], to = numbers[index - index % 3 + (index + 1) % 3];
        forward[index] = from << 32 | to;
        back[index] = to << 32 | from;
    }
    qsort(forward, count, sizeof *forward, compare_edges);
    qsort(back, count, sizeof *back, compare_edges);
    for (size_t index = 0; index < count; index++) {
        assert_true(forward[index] == back[index]);
        assert_true(index == 0 || forward[index] != forward[index - 1]);
    }
    free(forward);
    free(back);
}

welded weld_closed_mesh(const char *path) {
    const soup mesh = read_mesh(path);
    uint64_t *numbers = test_memory(mesh.count * sizeof *numbers);
    welded sum = {.vertices = number_positions(mesh, numbers), .triangles = mesh.count / 3};
    assert_closed(numbers, mesh.count);
    for (size_t index = 0; index + 3 <= mesh.count; index += 3) {
        const triangle_measures triangle =
            measure_triangle(&mesh.corners[index], mesh.corners->position);
        sum.area += triangle.area;
        sum.volume += triangle.six_volumes / 6;
    }
    free(numbers);
    free(mesh.corners);
    return sum;
}
