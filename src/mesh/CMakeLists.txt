target_sources(karst PRIVATE blocks/brightness.c blocks/mesher.c)
karst_add_kernels(blocks/cull.simd.c blocks/match.simd.c blocks/merge.simd.c blocks/quads.simd.c
    blocks/shade.simd.c blocks/triangles.simd.c)
