target_sources(karst PRIVATE field.c find_lamps.c lighter.c mend.c sky.c sun.c)
karst_add_kernels(boxes.simd.c chunk_lamps.simd.c expand.simd.c exposure.simd.c lamps.simd.c
    levels.simd.c patch.simd.c reach.simd.c relight.simd.c sky.simd.c spread.simd.c sun.simd.c
    sunlit.simd.c window.simd.c window_sun.simd.c)
