target_sources(karst PRIVATE callback.c coordinates.c dispatch.c result.c system.c workers.c)
