set(KARST_FUZZ_SECONDS "" CACHE STRING "How long each fuzzer runs; the fuzz preset sets it")
add_custom_target(karst-fuzzers)

add_library(karst-fuzz-site STATIC site.c)
target_link_libraries(karst-fuzz-site PUBLIC karst-test-editing)

# karst_add_fuzzer(name longest_input libraries...) makes the harness name.c the test fuzz.<name>.
# That replays its seeds or, under the fuzz preset, runs libFuzzer in a folder of its own.
function(karst_add_fuzzer name longest_input)
    set(libraries karst-test-support ${ARGN})
    if(NOT KARST_FUZZ_SECONDS)
        karst_add_test(${name} SOURCES replay.c LIBRARIES ${libraries})
        target_include_directories(test-fuzz-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
        return()
    endif()
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
    file(MAKE_DIRECTORY ${folder}/corpus)
    add_executable(fuzz-${name} ${name}.c libfuzzer.c)
    target_include_directories(fuzz-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(fuzz-${name} PRIVATE ${libraries} -fsanitize=fuzzer)
    add_dependencies(karst-fuzzers fuzz-${name})
    add_test(NAME fuzz.${name} WORKING_DIRECTORY ${folder}
             COMMAND fuzz-${name} corpus -max_total_time=${KARST_FUZZ_SECONDS} -timeout=30
                     -keep_seed=1 -max_len=${longest_input} -print_final_stats=1)
endfunction()

karst_add_fuzzer(chunk_bytes 4096 karst-fuzz-site)
karst_add_fuzzer(edit_bytes 4096 karst-fuzz-site)
karst_add_fuzzer(saved_terrain 16384 karst-terrain-file-support)
karst_add_fuzzer(stored_records 16384 karst-fuzz-site karst-test-world)
karst_add_fuzzer(volume_name 256 karst-io)
karst_add_fuzzer(vox 4096 karst-io-test-support)

set(app ${PROJECT_SOURCE_DIR}/app)
add_library(karst-fuzz-command STATIC ${app}/edit/lines.c ${app}/options.c ${app}/values.c)
target_link_libraries(karst-fuzz-command PUBLIC karst-game karst-io)
karst_add_fuzzer(options 512 karst-fuzz-command)
karst_add_fuzzer(script 1024 karst-fuzz-command)
