if(WIN32)
    return()
endif()

pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)

add_library(karst-io-test-support STATIC
    support/folder.c support/mesh_reader.c support/meshes.c support/png_file.c
    support/surface.c support/vox_file.c)
target_link_libraries(karst-io-test-support
    PUBLIC karst-io karst-test-support PRIVATE PkgConfig::jansson PkgConfig::spng)

foreach(name vox_scenes vox_refusals export_formats safe_output samples
             heightmap volume palette textures smooth_samples)
    karst_add_test(${name} LIBRARIES karst-io-test-support)
endforeach()
karst_add_test(png LIBRARIES karst-io-test-support PkgConfig::spng)
add_subdirectory(terrain_file)
add_subdirectory(save)
