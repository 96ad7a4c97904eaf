#include "ground.h"

#include <math.h>

karst_grid shaped_grid(karst_int3 origin, karst_int3 size, ground_shape *shape, void *context) {
    const size_t count = (size_t)size.x * (size_t)size.y * (size_t)size.z;
    const karst_grid grid = {{origin, size, 1}, twin_zeroed(count, sizeof(karst_ground))};
    karst_ground *sample = grid.samples;
    for (int32_t y = 0; y < size.y; y++) {
        for (int32_t z = 0; z < size.z; z++) {
            for (int32_t x = 0; x < size.x; x++) {
                *sample++ = shape((karst_int3){origin.x + x, origin.y + y, origin.z + z}, context);
            }
        }
    }
    return grid;
}

karst_ground *shaped_chunk(karst_int3 origin, ground_shape *shape, void *context) {
    const karst_int3 size = {KARST_GROUND_SIZE, KARST_GROUND_SIZE, KARST_GROUND_SIZE};
    return shaped_grid((karst_int3){origin.x - 1, origin.y - 1, origin.z - 1}, size, shape, context)
        .samples;
}

karst_ground sample_at_distance(double distance, uint8_t material) {
    const double density = floor(128 + distance * KARST_DENSITY_PER_STEP);
    return karst_ground_of((uint8_t)fmin(fmax(density, 0), KARST_GROUND_AIR), material);
}

karst_ground checkerboard(karst_int3 at, void *context) {
    (void)context;
    return (at.x ^ at.y ^ at.z) & 1 ? 0 : KARST_GROUND_AIR;
}

karst_ground noisy_ground(karst_int3 at, void *context) {
    (void)at;
    noisy *noise = context;
    const karst_ground random = (karst_ground)random_bits(&noise->seed);
    const bool is_air = random_between(&noise->seed, 0, 99) < noise->air_percent;
    const bool is_stray = random_between(&noise->seed, 0, 999) < noise->stray_per_mille;
    return karst_ground_of(is_air ? KARST_GROUND_AIR : karst_ground_density(random),
                           is_stray ? karst_ground_material(random) : noise->material);
}

void surround_with_air(const karst_grid *grid) {
    const karst_int3 size = grid->region.size;
    for (int32_t i = 0; i < size.x * size.y * size.z; i++) {
        const karst_int3 at = {i % size.x, i / size.x / size.z, i / size.x % size.z};
        if (at.x % (size.x - 1) == 0 || at.y % (size.y - 1) == 0 || at.z % (size.z - 1) == 0) {
            grid->samples[i] = KARST_GROUND_AIR;
        }
    }
}

karst_smooth_mesher *new_smooth_mesher(karst_simd simd) {
    karst_smooth_mesher *mesher;
    assert_ok(karst_smooth_mesher_create(NULL, simd, &mesher, NULL));
    return mesher;
}

static void *copy_of(const void *data, size_t size) {
    return size ? memcpy(test_memory(size), data, size) : NULL;
}

void assert_identical(const karst_smooth_triangles *a, const karst_smooth_triangles *b) {
    assert_int_equal(a->vertex_count, b->vertex_count);
    assert_int_equal(a->index_count, b->index_count);
    assert_memory_equal(a->vertices, b->vertices, a->vertex_count * sizeof *a->vertices);
    assert_memory_equal(a->indices, b->indices, a->index_count * sizeof *a->indices);
}

// Meshes the seam, or else the grid, or else the chunk.
static karst_smooth_triangles same_on_every_set(const karst_seam_input *seam,
                                                const karst_grid *grid,
                                                const karst_ground_input *input) {
    karst_smooth_triangles kept = {0};
    FOR_EACH_SIMD(simd) {
        karst_smooth_mesher *mesher = new_smooth_mesher(simd);
        karst_smooth_triangles mesh;
        assert_ok(seam   ? karst_mesh_seam(mesher, seam, &mesh, NULL)
                  : grid ? karst_mesh_grid(mesher, grid, input->iso, &mesh, NULL)
                         : karst_mesh_ground(mesher, input, &mesh, NULL));
        if (simd == KARST_SIMD_BASELINE) {
            kept = mesh;
            kept.vertices = copy_of(mesh.vertices, mesh.vertex_count * sizeof *mesh.vertices);
            kept.indices = copy_of(mesh.indices, mesh.index_count * sizeof *mesh.indices);
        }
        assert_identical(&mesh, &kept);
        karst_smooth_mesher_destroy(mesher);
    }
    return kept;
}

// Takes either a grid or a chunk.
static karst_smooth_triangles checked_mesh(const karst_grid *grid,
                                           const karst_ground_input *input) {
    const karst_smooth_triangles kept = same_on_every_set(NULL, grid, input);
    karst_smooth_triangles twin = grid ? twin_mesh_grid(grid, input->iso) : twin_mesh_ground(input);
    const int32_t step = grid ? grid->region.step : 1 << input->level;
    assert_int_equal(kept.vertex_count, twin.vertex_count);
    assert_no_fault(smooth_mesh_difference(&kept, &twin, step, 1e-4F));
    twin_smooth_free(&twin);
    return kept;
}

karst_smooth_triangles checked_grid_mesh(const karst_grid *grid, float iso) {
    return checked_mesh(grid, &(karst_ground_input){.iso = iso});
}

karst_smooth_triangles checked_chunk_mesh(const karst_ground_input *input) {
    return checked_mesh(NULL, input);
}

karst_smooth_triangles checked_seam_mesh(const karst_seam_input *input) {
    return same_on_every_set(input, NULL, &(karst_ground_input){0});
}
