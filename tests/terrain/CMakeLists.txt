target_sources(karst-twins PRIVATE ../twins/hills.c ../twins/noise.c)

karst_add_test(noise)
karst_add_test(noise_quality)
karst_add_test(hills)
