add_library(karst-terrain-file-support STATIC shelf.c worlds.c)
target_include_directories(karst-terrain-file-support PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(karst-terrain-file-support PUBLIC karst-io-test-support)

foreach(name round_trips refusals damage frozen)
    karst_add_test(${name} LIBRARIES karst-terrain-file-support)
endforeach()
