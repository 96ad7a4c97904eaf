target_sources(karst PRIVATE block_table.c)
