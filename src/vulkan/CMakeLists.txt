pkg_check_modules(karst_vulkan_needs REQUIRED IMPORTED_TARGET GLOBAL vulkan)
pkg_check_modules(karst_inlined REQUIRED cglm stb)

karst_add_library(karst-vulkan vulkan
    adapter.c attachments.c block_looks.c camera.c cascades.c changes.c chunk_mesh.c chunk_meshes.c
    commands.c culling.c descriptors.c device.c draw_list.c drawing.c extents.c face_order.c frame.c
    ground_looks.c hours.c look.c maps.c mips.c picture.c pipelines.c pool.c ranges.c renderer.c
    resources.c scene.c shaders.c status.c storage.c swapchain.c textures.c view.c water_views.c
    window.c
    art/coats.c art/default_textures.c art/patterns.c
    mesher/batch.c mesher/dispatch.c mesher/grid.c mesher/kernels.c mesher/mesher.c mesher/queue.c
    overlay/overlay.c overlay/screen.c overlay/space.c)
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
