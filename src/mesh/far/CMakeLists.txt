target_sources(karst PRIVATE mesher.c sea.c sunlight.c triangles.c)
karst_add_kernels(body.simd.c seam.simd.c sky.simd.c)
