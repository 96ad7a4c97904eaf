target_sources(karst PRIVATE hills.c noise.c region.c terrain.c)
karst_add_kernels(
    banding.simd.c filling.simd.c hills_surface.simd.c
    noise_2d.simd.c noise_3d.simd.c noise_point.simd.c)
