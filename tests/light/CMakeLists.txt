target_sources(karst-twins PRIVATE ../twins/sun.c)
