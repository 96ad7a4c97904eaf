target_sources(karst PRIVATE field.c lighter.c sky.c)
karst_add_kernels(boxes.simd.c exposure.simd.c levels.simd.c sky.simd.c spread.simd.c sun.simd.c
    sunlit.simd.c)
