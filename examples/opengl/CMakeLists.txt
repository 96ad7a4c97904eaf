pkg_check_modules(opengl_needs REQUIRED IMPORTED_TARGET gl glfw3)

add_library(example-opengl-parts OBJECT gl.c meshes.c draw.c)
target_compile_definitions(example-opengl-parts
    PRIVATE SHADER_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/shaders")
target_include_directories(example-opengl-parts SYSTEM PRIVATE ${cglm_INCLUDE_DIRS})
target_link_libraries(example-opengl-parts PUBLIC karst::karst PkgConfig::opengl_needs m)

add_executable(example-opengl main.c)
target_link_libraries(example-opengl PRIVATE example-opengl-parts)
add_executable(example-opengl-compare compare.c)
target_link_libraries(example-opengl-compare PRIVATE example-opengl-parts karst::io)

set(display xvfb-run --auto-servernum)
add_test(NAME examples.opengl COMMAND ${display} $<TARGET_FILE:example-opengl> 3)
add_test(NAME examples.opengl-compare COMMAND ${display} $<TARGET_FILE:example-opengl-compare>)
# Mesa is not built with the sanitizers, and leaks 240 bytes when it is unloaded.
set(environment LIBGL_ALWAYS_SOFTWARE=1 ASAN_OPTIONS=detect_leaks=0
    TSAN_OPTIONS=ignore_noninstrumented_modules=1)
set_tests_properties(examples.opengl examples.opengl-compare PROPERTIES
    TIMEOUT 600 RESOURCE_LOCK display ENVIRONMENT "${environment}")
