pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# Plain, obviously right versions of the fast kernels. Each folder of tests adds its own.
add_library(karst-twins STATIC twins/random.c)
target_include_directories(karst-twins PUBLIC .)
target_link_libraries(karst-twins PUBLIC karst m)

add_library(karst-test-support STATIC support/allocator.c)
target_link_libraries(karst-test-support PUBLIC karst-twins PkgConfig::cmocka Threads::Threads)

# karst_add_test(name [SOURCES more.c...] [LIBRARIES more...]) builds name.c of the current folder
# into the test <folder>.<name>. A test that exits with 77 is reported as skipped.
function(karst_add_test name)
    cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    add_executable(test-${folder}-${name} ${name}.c ${arg_SOURCES})
    target_link_libraries(test-${folder}-${name} PRIVATE karst-test-support ${arg_LIBRARIES})
    add_test(NAME ${folder}.${name} COMMAND test-${folder}-${name})
    set_tests_properties(${folder}.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

foreach(folder base voxel terrain light mesh world physics io)
    add_subdirectory(${folder})
endforeach()
if(KARST_BUILD_COMMAND)
    foreach(folder vulkan app bench docs arguments fuzz soak tools)
        add_subdirectory(${folder})
    endforeach()
endif()
