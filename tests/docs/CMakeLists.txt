foreach(name code limits links)
    add_test(NAME docs.${name} COMMAND ${CMAKE_COMMAND}
        -DROOT=${PROJECT_SOURCE_DIR} -DCOMPILER=${CMAKE_C_COMPILER}
        "-DINCLUDES=${karst_vulkan_needs_INCLUDE_DIRS}" -P ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake)
endforeach()

add_test(NAME docs.chart COMMAND sh -c [["$0" "$1/performance.md" speed.svg && diff speed.svg "$1/images"]]
    $<TARGET_FILE:karst-chart> ${PROJECT_SOURCE_DIR}/docs)
