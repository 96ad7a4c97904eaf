target_sources(karst-twins PRIVATE ../twins/noise.c ../twins/terrain.c)

karst_add_test(noise)
target_include_directories(test-terrain-noise PRIVATE ${PROJECT_SOURCE_DIR}/src)
karst_add_test(noise_quality)
karst_add_test(grid)
foreach(name generators hooks scenery)
    karst_add_test(${name} SOURCES landscapes.c)
endforeach()

add_library(karst-test-far STATIC far_cells.c)
target_include_directories(karst-test-far PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(karst-test-far PUBLIC karst-test-support)
karst_add_test(far_sampling LIBRARIES karst-test-far)
