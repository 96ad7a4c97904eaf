target_sources(karst-twins PRIVATE ../twins/sun.c)

karst_add_test(sky SOURCES scene.c)
karst_add_test(sun SOURCES scene.c)
