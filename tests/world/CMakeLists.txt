add_library(karst-test-world STATIC host.c memory_store.c region.c scene.c tasks.c)
target_include_directories(karst-test-world PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(karst-test-world PUBLIC karst-test-support)

foreach(name coordinates failures frozen jobs levels samples streaming sunlight turmoil whole_blocks whole_ground)
    karst_add_test(${name} LIBRARIES karst-test-world)
endforeach()

add_library(karst-test-mirror STATIC edits_mirror.c)
target_link_libraries(karst-test-mirror PUBLIC karst-test-world karst-test-editing)
foreach(name failures light meshes order random)
    karst_add_test(edits_${name} LIBRARIES karst-test-mirror)
    # These make thousands of worlds, and would spend half their time in page faults.
    set_tests_properties(world.edits_${name} PROPERTIES ENVIRONMENT
        GLIBC_TUNABLES=glibc.malloc.mmap_threshold=0x2000000:glibc.malloc.trim_threshold=0x20000000)
endforeach()
target_compile_definitions(test-world-edits_random PRIVATE SHORTENED=${karst_shortened})

add_library(karst-test-far-host STATIC far_host.c)
target_link_libraries(karst-test-far-host PUBLIC karst-test-world)
foreach(name closure edits failures sameness sea)
    karst_add_test(far_${name} LIBRARIES karst-test-far-host)
endforeach()
karst_add_test(far_looks LIBRARIES karst-test-far-host karst-io-test-support)
target_compile_definitions(test-world-far_closure PRIVATE SHORTENED=${karst_shortened})
karst_add_test(far_turmoil LIBRARIES karst-test-far-host karst-test-editing)
karst_add_test(far_digests SOURCES ../twins/digest.c LIBRARIES karst-test-world)
karst_add_test(progress LIBRARIES karst-test-far-host)
karst_add_test(unknown_blocks LIBRARIES karst-test-world)
add_subdirectory(network)

karst_add_test(saving LIBRARIES karst-test-mirror)
karst_add_test(saving_failures LIBRARIES karst-test-world)
karst_add_test(loading LIBRARIES karst-test-far-host)
