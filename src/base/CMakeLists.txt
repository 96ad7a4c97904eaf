target_sources(karst PRIVATE coordinates.c dispatch.c result.c workers.c)
