karst_add_test(coordinates)
karst_add_test(places)
target_include_directories(test-base-places PRIVATE ${PROJECT_SOURCE_DIR}/src)
karst_add_test(result)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    karst_add_test(processors)
endif()

if(WIN32)
    set(system_headers "winsock2.h;windows.h")
elseif(KARST_BUILD_COMMAND)
    set(system_headers "X11/Xlib.h;X11/Xutil.h")
endif()
if(system_headers)
    add_test(NAME base.macros COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_C_COMPILER}
        -DHEADERS=${PROJECT_SOURCE_DIR}/include "-DSYSTEM_HEADERS=${system_headers}"
        -P ${CMAKE_CURRENT_SOURCE_DIR}/macros.cmake)
endif()
