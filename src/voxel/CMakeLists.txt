target_sources(karst PRIVATE bits.c block_table.c)
karst_add_kernels(bits.simd.c)
