target_sources(karst PRIVATE coordinates.c dispatch.c result.c system.c workers.c)
