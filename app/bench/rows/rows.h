// Karst's own methods, one for each row.
#ifndef BENCH_ROWS_H
#define BENCH_ROWS_H

#include "../method.h"

extern const bench_method bench_mesh_plain, bench_mesh_occluded, bench_mesh_lit, bench_mesh_packed;
extern const bench_method bench_mesh_triangles;
extern const bench_method bench_mesh_smooth, bench_mesh_seam;
extern const bench_method bench_mesh_gpu, bench_mesh_gpu_upload;
extern const bench_method bench_chunk_bits;
extern const bench_method bench_light_sun, bench_light_lamps;
extern const bench_method bench_edit_relight, bench_edit_visible, bench_edit_dig;
extern const bench_method bench_noise_2d, bench_noise_3d, bench_noise_point;
extern const bench_method bench_generate_hills, bench_generate_ridged, bench_generate_caves;
extern const bench_method bench_far_sample, bench_far_mesh, bench_far_seam;
extern const bench_method bench_world_stream;
extern const bench_method bench_save_write, bench_save_read, bench_save_open;
extern const bench_method bench_physics_walk, bench_physics_ray, bench_physics_sweep;

// The sum of the levels of a chunk's own cells: the `check` of `light.sun`.
uint64_t bench_sum_light(const bench_chunk *chunk, karst_light light);

// The sum of every colour of every cell, or 0 for NULL: the `check` of `light.lamps`.
uint64_t bench_sum_glows(const karst_glow *lamps);

// Summed over the corners of all triangles, the `check` of `mesh.smooth.gpu`.
static inline uint64_t bench_vertex_check(const karst_smooth_vertex *vertex) {
    const float *at = vertex->position;
    return (uint64_t)at[0] + (uint64_t)at[1] + (uint64_t)at[2] + vertex->dominant + vertex->blend +
           vertex->sun;
}

// Whether a voxel is set in bits that may be NULL.
static inline bool bench_bit(const karst_bits *bits, int32_t x, int32_t y, int32_t z) {
    return bits && (bits->rows[y][z] >> x & 1);
}

#endif
