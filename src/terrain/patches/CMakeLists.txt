target_sources(karst PRIVATE hooks.c request.c settings.c sheets.c survey_memo.c)
karst_add_kernels(carving.simd.c caves.simd.c fill_blocks.simd.c fill_ground.simd.c slopes.simd.c)
