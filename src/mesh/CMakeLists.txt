target_sources(karst PRIVATE blocks/mesher.c shading.c)
set(kernels blocks/clear.simd.c blocks/cull.simd.c blocks/lamps.simd.c blocks/list.simd.c
    blocks/match.simd.c blocks/match_light.simd.c blocks/merge.simd.c blocks/plants.simd.c
    blocks/quads.simd.c blocks/shade.simd.c blocks/triangles.simd.c)
karst_add_kernels(${kernels})
# The loops left scalar here fetch from scattered addresses, which vectorising makes much slower.
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS "-fno-tree-vectorize;-fno-tree-slp-vectorize")
add_subdirectory(smooth)
add_subdirectory(far)
add_subdirectory(engine)
