// Smooth terrain with no world: fill a grid from a generator, and mesh it.
#include <karst/karst.h>

#include <stdio.h>

int main(void) {
    karst_terrain_desc mountains = karst_ridged_defaults();
    mountains.layer = KARST_LAYER_GROUND;
    const karst_generator generator = karst_generator_ridged(&mountains);
    const karst_region region = {.size = {192, 64, 192}, .step = 1};

    karst_grid grid = {0};
    karst_smooth_mesher *mesher = NULL;
    karst_smooth_triangles mesh;
    karst_error error;
    const bool meshed =
        karst_grid_create(&region, NULL, &grid, &error) == KARST_OK &&
        karst_grid_fill(&grid, &generator, KARST_SIMD_BEST, &error) == KARST_OK &&
        karst_smooth_mesher_create(NULL, KARST_SIMD_BEST, &mesher, &error) == KARST_OK &&
        karst_mesh_grid(mesher, &grid, KARST_DEFAULT_ISO, &mesh, &error) == KARST_OK;
    if (meshed) {
        printf("%u triangles on %u vertices\n", mesh.index_count / 3, mesh.vertex_count);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    karst_smooth_mesher_destroy(mesher);
    karst_grid_destroy(&grid, NULL);
    return meshed && mesh.index_count > 0 ? 0 : 1;
}
