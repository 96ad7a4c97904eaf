// Other people's volumes, from the folder that KARST_SAMPLES names, against VTK's Flying Edges.
#include "ground.h"

#include <math.h>
#include <stdio.h>

enum { SIDE = 64 };

static const struct figures {
    const char *name;
    float level;
    uint32_t vertices;
    double triangles, area; // Ambiguous cells may be resolved either way, so these are to 1%.
} volumes[] = {
    {"fuel", 20.5F, 4216, 8364, 2896.4},
    {"fuel", 127.5F, 1208, 2396, 853.5},
    {"neghip", 20.5F, 22750, 45460, 15603.2},
    {"neghip", 127.5F, 8516, 16980, 5692.7},
};

static karst_ground padded_volume(karst_int3 at, void *context) {
    const uint8_t *values = context;
    const bool inside = (uint32_t)(at.x | at.y | at.z) < SIDE;
    return KARST_GROUND_AIR - (inside ? values[(at.z * SIDE + at.y) * SIDE + at.x] : 0);
}

static karst_grid read_volume(const char *name) {
    static uint8_t values[SIDE * SIDE * SIDE];
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/volumes/%s_64x64x64_uint8.raw", getenv("KARST_SAMPLES"),
                   name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fread(values, 1, sizeof values, file), sizeof values);
    fclose(file);
    return shaped_grid((karst_int3){-1, -1, -1}, (karst_int3){SIDE + 2, SIDE + 2, SIDE + 2},
                       padded_volume, values);
}

TEST(volumes_give_the_known_figures) {
    for (const struct figures *known = volumes; known < volumes + COUNT_OF(volumes); known++) {
        const karst_grid grid = read_volume(known->name);
        karst_smooth_triangles mesh = checked_grid_mesh(&grid, KARST_GROUND_AIR - known->level);
        assert_no_fault(smooth_mesh_flaw(&mesh));
        assert_int_equal(mesh.vertex_count, known->vertices);
        assert_true(fabs(mesh.index_count / 3.0 / known->triangles - 1) < 0.01);
        assert_true(fabs(smooth_mesh_area(&mesh) / known->area - 1) < 0.01);
        twin_smooth_free(&mesh);
        free(grid.samples);
    }
}

int main(void) {
    const char *folder = getenv("KARST_SAMPLES");
    if (!folder || !*folder) {
        return 77;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(volumes_give_the_known_figures)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
