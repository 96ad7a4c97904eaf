target_sources(karst PRIVATE mesher.c)
karst_add_kernels(join.simd.c)
