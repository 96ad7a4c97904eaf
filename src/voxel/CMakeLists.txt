target_sources(karst PRIVATE bits.c block_table.c palette.c)
karst_add_kernels(bits.simd.c samples.simd.c)
target_sources(karst PRIVATE model.c model_builder.c model_generator.c)
