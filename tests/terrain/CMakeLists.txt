target_sources(karst-twins PRIVATE ../twins/noise.c)

karst_add_test(noise)
target_include_directories(test-terrain-noise PRIVATE ${PROJECT_SOURCE_DIR}/src)
karst_add_test(noise_quality)
