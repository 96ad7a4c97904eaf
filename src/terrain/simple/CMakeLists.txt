target_sources(karst PRIVATE generators.c)
karst_add_kernels(banding.simd.c hills.simd.c ridged.simd.c)
