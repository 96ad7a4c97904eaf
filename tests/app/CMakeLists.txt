pkg_check_modules(harness_needs REQUIRED IMPORTED_TARGET jansson spng sqlite3)
pkg_check_modules(x11 REQUIRED IMPORTED_TARGET x11)

add_library(karst-command-harness STATIC
    harness/process.c harness/files.c harness/picture.c harness/solid.c harness/inputs.c
    harness/saves.c ../io/support/png_file.c
    # The parts that tests call directly.
    ${PROJECT_SOURCE_DIR}/app/progress.c ${PROJECT_SOURCE_DIR}/app/forecast.c)
target_include_directories(karst-command-harness PUBLIC . ${PROJECT_SOURCE_DIR}/app)
target_compile_definitions(karst-command-harness
    PRIVATE KARST_COMMAND_FOLDER="$<TARGET_FILE_DIR:karst-command>")
target_link_libraries(karst-command-harness
    PUBLIC karst-io karst-test-support PkgConfig::harness_needs)
add_dependencies(karst-command-harness karst-command)

foreach(name usage reports export render smooth long_work samples forecast horizon edit saves)
    karst_add_test(${name} LIBRARIES karst-command-harness)
endforeach()
karst_add_test(footing LIBRARIES karst-game
    SOURCES ${PROJECT_SOURCE_DIR}/app/view/heights.c ${PROJECT_SOURCE_DIR}/app/view/survey.c)
karst_add_test(game LIBRARIES karst-game)
foreach(name play sandbox keeping)
    karst_add_test(${name} SOURCES harness/window.c LIBRARIES karst-command-harness PkgConfig::x11)
endforeach()
foreach(name usage render smooth long_work horizon saves play sandbox keeping)
    karst_test_uses_vulkan(app.${name})
endforeach()

add_library(karst-lost-device MODULE harness/lost_device.c)
target_compile_options(karst-lost-device PRIVATE -fno-sanitize=all)
target_link_options(karst-lost-device PRIVATE -fno-sanitize=all)
target_include_directories(karst-lost-device PRIVATE ${karst_vulkan_needs_INCLUDE_DIRS})
target_link_libraries(karst-lost-device PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(test-app-keeping PRIVATE LOST_DEVICE="$<TARGET_FILE:karst-lost-device>")
add_dependencies(test-app-keeping karst-lost-device)
