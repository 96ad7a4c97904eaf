target_sources(karst PRIVATE bits.c block_table.c palette.c)
karst_add_kernels(bits.simd.c samples.simd.c codec.simd.c
    edits/blocks.simd.c edits/changes.simd.c edits/ground.simd.c)
target_sources(karst PRIVATE model.c model_builder.c model_generator.c model_far.c model_levels.c)
target_sources(karst PRIVATE codec.c
    edits/brush.c edits/colours.c edits/constructors.c edits/prepare.c edits/recipe.c edits/shape.c edits/stamp.c)
