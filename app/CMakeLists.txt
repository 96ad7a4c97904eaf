pkg_check_modules(command_needs REQUIRED IMPORTED_TARGET glfw3 jansson popt)

# The sandbox's rules and the language of edits, which need neither a window nor Vulkan.
add_library(karst-game STATIC
    play/game/game.c play/game/building.c play/game/chase.c play/game/hotbar.c play/game/notice.c
    play/game/player.c play/game/target.c play/game/tools.c source/stock.c edit/script.c names.c)
target_include_directories(karst-game PUBLIC .)
target_link_libraries(karst-game PUBLIC karst PkgConfig::command_needs m)

add_executable(karst-command
    main.c options.c values.c bytes.c
    output.c paths.c progress.c interrupt.c worlds.c scenes.c textures.c forecast.c
    source/scattered.c source/source.c source/generated.c
    source/crew.c source/files.c source/vox.c source/heightmap.c source/volume.c
    source/saved.c source/saved_info.c source/agreement.c
    view/view.c view/detail.c view/framing.c view/heights.c view/survey.c view/edited.c view/sights.c
    edit/edit.c edit/lines.c edit/batch.c edit/effort.c edit/schedule.c edit/journal.c
    render.c info.c bench.c export/export.c export/gpu_ground.c
    play/play.c play/window.c play/input.c play/title.c play/screenshot.c play/setting.c play/variation.c
    play/keeper.c play/memory.c
    play/draw/draw.c play/draw/canvas.c play/draw/debug.c play/draw/figure.c play/draw/highlight.c
    play/draw/messages.c play/draw/slots.c play/draw/words.c)
set_target_properties(karst-command PROPERTIES
    OUTPUT_NAME karst
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(karst-command PRIVATE .)
# The shared libraries come before the archives that karst-bench and karst-game name, and so win.
target_link_libraries(karst-command
    PRIVATE karst-bench karst-game karst-io-shared karst-vulkan-shared karst-shared
            PkgConfig::command_needs m)
