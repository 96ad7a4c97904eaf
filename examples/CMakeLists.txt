foreach(example custom_generator edit mesh_grid network scatter_model stream volcano walk)
    add_executable(example-${example} ${example}.c)
    target_link_libraries(example-${example} PRIVATE karst::karst)
    add_test(NAME examples.${example} COMMAND example-${example})
endforeach()

# These are judged by what they print. CTest then ignores their exit status.
function(karst_example_prints example expected)
    set_tests_properties(examples.${example} PROPERTIES
        PASS_REGULAR_EXPRESSION ${expected} FAIL_REGULAR_EXPRESSION Sanitizer)
endfunction()
karst_example_prints(edit "lamplight 0\nDug out [1-9].*cave: sun 0, red lamplight 11\n.*lamplight 0\n")
karst_example_prints(stream "[1-9][0-9]* triangles at .*Everything in view is loaded")
karst_example_prints(volcano "^peaks at height 4[0-9][0-9]\n.*at height [0-9][0-9]\n$")

add_executable(example-save save.c)
target_link_libraries(example-save PRIVATE karst::io)
add_test(NAME examples.save COMMAND sh -c "rm -f tower.karst && $0 && $0" $<TARGET_FILE:example-save>)
karst_example_prints(save "^The tower is 1 high.\nThe tower is 2 high.\n$")

add_executable(example-server server.c)
target_link_libraries(example-server PRIVATE karst::io)
add_test(NAME examples.server
    COMMAND sh -c "rm -f server.karst* && \"$0\" && \"$0\"" $<TARGET_FILE:example-server>)
karst_example_prints(server "Resumed at tick 100, on brick.\nSaved at tick 200, .* X = 3[0-9]")

add_executable(example-lamp_cave lamp_cave.c)
target_link_libraries(example-lamp_cave PRIVATE karst::vulkan karst::io m)
add_test(NAME examples.lamp_cave COMMAND example-lamp_cave lamps.png)
karst_test_uses_vulkan(examples.lamp_cave)

add_subdirectory(opengl)
add_subdirectory(vulkan_host)

pkg_check_modules(glfw REQUIRED IMPORTED_TARGET glfw3)
add_executable(example-window window.c)
target_link_libraries(example-window PRIVATE karst::vulkan PkgConfig::glfw)
add_test(NAME examples.window COMMAND xvfb-run --auto-servernum $<TARGET_FILE:example-window> 0)
karst_test_uses_vulkan(examples.window)
