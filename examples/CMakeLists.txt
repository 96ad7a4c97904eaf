add_executable(example-custom-generator custom_generator.c)
target_link_libraries(example-custom-generator PRIVATE karst::karst)
add_test(NAME examples.custom_generator COMMAND example-custom-generator)

add_executable(example-mesh-grid mesh_grid.c)
target_link_libraries(example-mesh-grid PRIVATE karst::karst)
add_test(NAME examples.mesh_grid COMMAND example-mesh-grid)
