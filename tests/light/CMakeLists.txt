target_sources(karst-twins PRIVATE ../twins/sun.c)

karst_add_test(sky SOURCES scene.c)
foreach(name sun lamps relight)
    karst_add_test(${name} SOURCES fixture.c scene.c)
    target_include_directories(test-light-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
endforeach()
