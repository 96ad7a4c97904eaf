add_library(karst-io-test-support STATIC
    support/folder.c support/meshes.c support/surface.c support/tasks.c support/vox_file.c)
target_link_libraries(karst-io-test-support PUBLIC karst-io karst-test-support)
if(KARST_WITH_PNG AND KARST_WITH_GLTF)
    pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
    pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
    target_sources(karst-io-test-support PRIVATE support/mesh_reader.c support/png_file.c)
    target_link_libraries(karst-io-test-support PRIVATE PkgConfig::jansson PkgConfig::spng)
    karst_add_test(png LIBRARIES karst-io-test-support PkgConfig::spng)
endif()

foreach(name vox_scenes vox_refusals export_formats safe_output samples
             heightmap volume palette textures smooth_samples)
    karst_add_test(${name} LIBRARIES karst-io-test-support)
endforeach()

karst_add_test(decimals)
target_include_directories(test-io-decimals PRIVATE ${PROJECT_SOURCE_DIR}/src)

karst_add_test(paths LIBRARIES karst-io-test-support)
target_compile_definitions(test-io-paths PRIVATE
    HAS_PNG=$<BOOL:${KARST_WITH_PNG}> HAS_GLTF=$<BOOL:${KARST_WITH_GLTF}>)
if(WIN32)
    target_sources(test-io-paths PRIVATE support/folder.c)
    target_include_directories(test-io-paths PRIVATE ..)
    set_target_properties(test-io-paths PROPERTIES LINK_LIBRARIES "karst-io-shared;PkgConfig::cmocka")
endif()

add_subdirectory(terrain_file)
add_subdirectory(save)
