foreach(example custom_generator edit mesh_grid scatter_model stream volcano walk)
    add_executable(example-${example} ${example}.c)
    target_link_libraries(example-${example} PRIVATE karst::karst)
    add_test(NAME examples.${example} COMMAND example-${example})
endforeach()

add_executable(example-lamp_cave lamp_cave.c)
target_link_libraries(example-lamp_cave PRIVATE karst::vulkan karst::io m)
add_test(NAME examples.lamp_cave COMMAND example-lamp_cave lamps.png)
karst_test_uses_vulkan(examples.lamp_cave)

add_test(NAME examples.readme COMMAND ${CMAKE_COMMAND} -P readme.cmake
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
