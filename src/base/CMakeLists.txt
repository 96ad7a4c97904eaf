target_sources(karst PRIVATE coordinates.c dispatch.c places.c result.c system.c workers.c)
