target_sources(karst-io PRIVATE
    biomes.c fields.c heightmaps.c landforms.c looks.c models.c pieces.c plan.c probe.c terrain.c
    volumes.c)
