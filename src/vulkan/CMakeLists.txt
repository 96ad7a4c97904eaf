pkg_check_modules(vulkan REQUIRED IMPORTED_TARGET GLOBAL vulkan>=1.3)
pkg_check_modules(cglm REQUIRED cglm)
find_program(KARST_GLSLANG NAMES glslang glslangValidator REQUIRED)

karst_add_library(karst-vulkan vulkan
    adapter.c attachments.c block_looks.c camera.c chunk_mesh.c chunk_meshes.c commands.c culling.c
    default_textures.c shaders.c
    descriptors.c device.c draw_list.c picture.c pipelines.c pool.c ranges.c renderer.c resources.c scene.c
    status.c storage.c swapchain.c textures.c view.c window.c)
target_link_libraries(karst-vulkan PUBLIC karst PkgConfig::vulkan PRIVATE m)
# Only cglm's inline functions are used, so it is not linked.
target_include_directories(karst-vulkan SYSTEM PRIVATE ${cglm_INCLUDE_DIRS})
target_include_directories(karst-vulkan PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Each shader becomes a list of SPIR-V words, which shaders.c includes.
foreach(shader blocks.vert blocks.frag ground.vert ground.frag sky.vert sky.frag)
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/shaders/${shader})
    add_custom_command(OUTPUT ${shader}.inc
        COMMAND ${KARST_GLSLANG} --quiet --target-env vulkan1.2 -x -o ${shader}.inc
            --depfile ${shader}.d ${source}
        DEPENDS ${source}
        DEPFILE ${shader}.d
        VERBATIM)
    target_sources(karst-vulkan PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${shader}.inc)
endforeach()
