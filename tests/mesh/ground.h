// Ground for the tests of smooth meshes.
#ifndef MESH_GROUND_H
#define MESH_GROUND_H

#include "support/test.h"
#include "twins/smooth_mesh.h"

#define assert_no_fault(check)                                                                     \
    do {                                                                                           \
        const char *fault = (check);                                                               \
        if (fault) {                                                                               \
            fail_msg("%s", fault);                                                                 \
        }                                                                                          \
    } while (0)

// Gives the sample at a place. It is called in the order of the samples.
typedef karst_ground ground_shape(karst_int3 at, void *context);

// A grid with a step of 1, whose sample i is at origin + i. Free its samples.
karst_grid shaped_grid(karst_int3 origin, karst_int3 size, ground_shape *shape, void *context);

// The ground of the chunk whose lowest voxel is `origin`. Free it.
karst_ground *shaped_chunk(karst_int3 origin, ground_shape *shape, void *context);

// A sample at a distance in voxels above the surface.
karst_ground sample_at_distance(double distance, uint8_t material);

// Densities of 0 and 255 in turn. It takes no context.
ground_shape checkerboard;

// Random densities and materials. The context is a `noisy`.
ground_shape noisy_ground;

typedef struct noisy {
    uint64_t seed;
    int32_t air_percent;     // Samples that are air rather than of a random density.
    int32_t stray_per_mille; // Samples that have a random material rather than `material`.
    uint8_t material;
} noisy;

// Makes the samples on the grid's faces air.
void surround_with_air(const karst_grid *grid);

karst_smooth_mesher *new_smooth_mesher(karst_simd simd);

void assert_identical(const karst_smooth_triangles *a, const karst_smooth_triangles *b);

// These mesh with every instruction set, and check that the results are identical and, but for a
// seam, equal to the twin's. Release the mesh with twin_smooth_free.
karst_smooth_triangles checked_grid_mesh(const karst_grid *grid, float iso);
karst_smooth_triangles checked_chunk_mesh(const karst_ground_input *input);
karst_smooth_triangles checked_seam_mesh(const karst_seam_input *input);

#endif
