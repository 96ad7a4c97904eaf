pkg_check_modules(command_needs REQUIRED IMPORTED_TARGET glfw3 jansson popt)

add_executable(karst-command
    main.c options.c values.c names.c
    output.c progress.c interrupt.c worlds.c scenes.c forecast.c
    source/source.c source/generated.c source/moved.c
    source/files.c source/vox.c source/heightmap.c source/volume.c
    view/view.c view/framing.c view/survey.c
    render.c info.c bench.c export/export.c export/gpu_ground.c
    play/play.c play/window.c play/input.c play/flight.c play/title.c play/variation.c)
set_target_properties(karst-command PROPERTIES
    OUTPUT_NAME karst
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(karst-command PRIVATE .)
target_link_libraries(karst-command
    PRIVATE karst karst-io karst-vulkan karst-bench PkgConfig::command_needs m)
