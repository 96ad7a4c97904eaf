target_sources(karst-twins PRIVATE ../twins/block_mesh.c)
karst_add_test(quads SOURCES scene.c)
karst_add_test(triangles SOURCES scene.c)
karst_add_test(mesher SOURCES scene.c)
