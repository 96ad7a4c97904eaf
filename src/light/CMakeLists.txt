target_sources(karst PRIVATE field.c lighter.c sky.c)
karst_add_kernels(exposure.simd.c levels.simd.c sky.simd.c spread.simd.c sun.simd.c sunlit.simd.c)
