pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64" AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    add_compile_options(-fno-builtin-fmax -fno-builtin-fmin) # GCC 12.2 crashes vectorising them.
endif()

# Plain, obviously right versions of the fast kernels. Each folder of tests adds its own.
add_library(karst-twins STATIC twins/random.c)
target_include_directories(karst-twins PUBLIC .)
target_link_libraries(karst-twins PUBLIC karst m)

add_library(karst-test-support STATIC support/allocator.c)
target_link_libraries(karst-test-support PUBLIC karst-twins PkgConfig::cmocka Threads::Threads)

# Whether the longest tests do fewer rounds, as they do under a sanitizer or an emulator.
set(karst_shortened $<OR:$<CONFIG:Sanitize>,$<BOOL:${CMAKE_CROSSCOMPILING}>>)
if(CMAKE_CROSSCOMPILING)
    include(emulated.cmake)
    set(only_what_tests_need EXCLUDE_FROM_ALL)
endif()

# karst_add_test(name [SOURCES more.c...] [LIBRARIES more...]) builds name.c of the current folder
# into the test <folder>.<name>. A test that exits with 77 is reported as skipped.
function(karst_add_test name)
    cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    add_executable(test-${folder}-${name} ${name}.c ${arg_SOURCES})
    target_link_libraries(test-${folder}-${name} PRIVATE karst-test-support ${arg_LIBRARIES})
    add_test(NAME ${folder}.${name} COMMAND test-${folder}-${name})
    set_tests_properties(${folder}.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
    if(CMAKE_CROSSCOMPILING AND ${folder}.${name} MATCHES "${karst_left_out}"
       AND NOT ${folder}.${name} MATCHES "${karst_kept}")
        set_tests_properties(${folder}.${name} PROPERTIES DISABLED ON)
    else()
        set_target_properties(test-${folder}-${name} PROPERTIES EXCLUDE_FROM_ALL OFF)
    endif()
endfunction()

foreach(folder base voxel terrain light mesh world physics io)
    add_subdirectory(${folder} ${only_what_tests_need})
endforeach()
if(KARST_BUILD_COMMAND)
    foreach(folder vulkan app bench docs arguments fuzz soak tools)
        add_subdirectory(${folder})
    endforeach()
endif()
