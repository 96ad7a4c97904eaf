target_sources(karst PRIVATE check.c cliffs.c defaults.c generator.c memo.c minerals.c
    queries.c stage_hooks.c start.c vegetation.c)
karst_add_kernels(cover.simd.c relief.simd.c water.simd.c)
