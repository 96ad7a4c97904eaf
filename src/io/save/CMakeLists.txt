target_sources(karst-io PRIVATE
    check.c database.c open.c parts.c rows.c schema.c seal.c store.c writer.c)
