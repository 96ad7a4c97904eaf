target_sources(karst PRIVATE noise.c warped.c)
karst_add_kernels(grid_2d.simd.c grid_3d.simd.c point.simd.c warped.simd.c)
