pkg_check_modules(karst_vulkan_needs REQUIRED IMPORTED_TARGET GLOBAL vulkan)
pkg_check_modules(karst_inlined REQUIRED cglm stb)

karst_add_library(karst-vulkan vulkan
    renderer.c scene.c
    art/coats.c art/default_textures.c art/patterns.c
    device/adapter.c device/commands.c device/descriptors.c device/device.c device/pool.c
    device/ranges.c device/resources.c device/shaders.c device/status.c
    draw/draw_list.c draw/drawing.c draw/maps.c draw/pipelines.c
    look/block_looks.c look/ground_looks.c look/hours.c look/look.c look/mips.c look/textures.c
    mesher/batch.c mesher/dispatch.c mesher/grid.c mesher/kernels.c mesher/mesher.c mesher/queue.c
    meshes/changes.c meshes/chunk_mesh.c meshes/chunk_meshes.c meshes/extents.c meshes/face_order.c
    meshes/storage.c
    overlay/overlay.c overlay/screen.c overlay/space.c
    target/attachments.c target/frame.c target/picture.c target/swapchain.c target/window.c
    view/camera.c view/cascades.c view/culling.c view/view.c view/water_views.c)
karst_link(karst-vulkan PRIVATE m
    PUBLIC $<BUILD_INTERFACE:PkgConfig::karst_vulkan_needs> $<INSTALL_INTERFACE:Vulkan::Vulkan>)
target_link_libraries(karst-vulkan PRIVATE $<BUILD_INTERFACE:karst-smooth-cases>)
# Only the inline functions of cglm and stb are used, so neither is linked.
target_include_directories(karst-vulkan SYSTEM PRIVATE ${karst_inlined_INCLUDE_DIRS})

# karst_add_shaders(target source...) turns each NAME into NAME.inc, a list of SPIR-V words to include.
function(karst_add_shaders target)
    foreach(source ${ARGN})
        cmake_path(GET source FILENAME name)
        add_custom_command(OUTPUT ${name}.inc
            COMMAND ${KARST_GLSLANG} --quiet --target-env vulkan1.2 -I${PROJECT_SOURCE_DIR}/src
                -x -o ${name}.inc --depfile ${name}.d ${CMAKE_CURRENT_SOURCE_DIR}/${source}
            DEPENDS ${source}
            DEPFILE ${name}.d
            VERBATIM)
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.inc)
    endforeach()
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

karst_add_shaders(karst-vulkan
    shaders/blocks.vert shaders/blocks.frag shaders/far.vert shaders/far.frag
    shaders/cut_out.frag shaders/holes.frag shaders/translucent.frag shaders/sea.frag
    shaders/ground.vert shaders/ground.frag
    shaders/textured_ground.vert shaders/textured_ground.frag
    shaders/sky.vert shaders/sky.frag
    shaders/overlay.vert shaders/overlay.frag
    shaders/mesher/signs.comp shaders/mesher/count.comp shaders/mesher/scan.comp
    shaders/mesher/list.comp shaders/mesher/fill.comp)
