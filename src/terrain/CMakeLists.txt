target_sources(karst PRIVATE far.c generators.c moved.c grid.c hooks.c noise.c settings.c terrain.c
    warped_noise.c)
karst_add_kernels(
    hills.simd.c ridged.simd.c caves.simd.c
    slopes.simd.c banding.simd.c fill_blocks.simd.c fill_ground.simd.c carving.simd.c
    noise_2d.simd.c noise_3d.simd.c noise_point.simd.c warp.simd.c)
add_subdirectory(biomes)
add_subdirectory(structures)
