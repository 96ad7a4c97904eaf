target_sources(karst-io PRIVATE
    check.c database.c frames.c open.c parts.c rows.c schema.c store.c writer.c)
add_subdirectory(terrain)
