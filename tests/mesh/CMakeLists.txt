target_sources(karst-twins PRIVATE ../twins/block_mesh.c)
karst_add_test(quads SOURCES scene.c)
karst_add_test(triangles SOURCES scene.c)
karst_add_test(mesher SOURCES scene.c)

target_sources(karst-twins PRIVATE ../twins/smooth_checks.c ../twins/smooth_mesh.c)
target_link_libraries(karst-twins PRIVATE karst-smooth-cases)
karst_add_test(smooth_twin SOURCES ground.c)
