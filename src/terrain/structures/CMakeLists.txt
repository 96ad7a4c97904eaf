target_sources(karst PRIVATE canopy.c canvas.c check.c defaults.c kinds.c models.c placement.c
    plants.c stage.c stones.c tiles.c trees.c)
karst_add_kernels(crowns.simd.c luck.simd.c)
