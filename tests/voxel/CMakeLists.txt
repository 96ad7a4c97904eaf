karst_add_test(block_table)
karst_add_test(bits)
target_include_directories(test-voxel-bits PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_sources(karst-twins PRIVATE ../twins/bits.c)
karst_add_test(model)

# These see the library's own headers, so their twins stand apart from the rest.
add_library(karst-test-editing STATIC editing.c ../twins/codec.c ../twins/edits.c)
target_include_directories(karst-test-editing PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(karst-test-editing PUBLIC karst-test-support)
foreach(name brushes codec recipes)
    karst_add_test(${name} LIBRARIES karst-test-editing)
endforeach()
