target_sources(karst PRIVATE callback.c coordinates.c dispatch.c result.c workers.c)
