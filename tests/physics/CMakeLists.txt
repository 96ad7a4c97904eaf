add_library(karst-test-physics STATIC ../twins/physics.c site.c)
target_include_directories(karst-test-physics PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(karst-test-physics PUBLIC karst-test-support)

foreach(name boxes collider edits movement rays refusals swimming threads walkers)
    karst_add_test(${name} LIBRARIES karst-test-physics)
endforeach()
