pkg_check_modules(popt REQUIRED IMPORTED_TARGET popt)
pkg_check_modules(stb REQUIRED stb)

add_executable(karst-compare
    compare.c roster.c rivals/append.c rivals/luanti.c rivals/queue.c
    rivals/stb_perlin.c rivals/stb_voxel.c)
karst_add_shaders(karst-compare rivals/append.comp)
target_include_directories(karst-compare PRIVATE ${PROJECT_SOURCE_DIR}/src)
# stb_voxel_render.h shifts into the sign bit.
set_source_files_properties(rivals/stb_voxel.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=shift-base)
target_include_directories(karst-compare SYSTEM PRIVATE ${stb_INCLUDE_DIRS})
target_link_libraries(karst-compare PRIVATE karst-bench karst-twins PkgConfig::popt ${CMAKE_DL_LIBS})

add_executable(karst-flight flight.c)
target_link_libraries(karst-flight PRIVATE karst-bench)

add_executable(karst-horizon horizon.c)
target_link_libraries(karst-horizon PRIVATE karst-bench)

add_executable(karst-frames frames.c)
target_include_directories(karst-frames PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(karst-frames PRIVATE karst-bench)

add_library(karst-csharp-baseline MODULE ../bindings/csharp/bench/baseline.c)
target_link_libraries(karst-csharp-baseline PRIVATE karst-shared)

pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
add_executable(karst-files files/main.c files/inputs.c files/floors.c)
target_compile_definitions(karst-files PRIVATE KARST_COMMAND="$<TARGET_FILE:karst-command>")
target_link_libraries(karst-files PRIVATE karst-bench PkgConfig::spng)
add_dependencies(karst-files karst-command)

add_executable(karst-chart chart.c)
target_link_libraries(karst-chart PRIVATE m)

add_executable(karst-stress stress.c)
target_link_libraries(karst-stress PRIVATE karst-bench karst-twins)
