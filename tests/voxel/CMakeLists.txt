karst_add_test(block_table)
karst_add_test(bits)
target_include_directories(test-voxel-bits PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_sources(karst-twins PRIVATE ../twins/bits.c)
