karst_add_library(karst-io io
    file.c file_error.c output.c share.c
    png/palette.c png/textures.c
    volume/generator.c volume/load.c volume/means.c volume/name.c volume/survey.c volume/volume.c
    heightmap/heightmap.c heightmap/load.c heightmap/means.c heightmap/pixels.c
    heightmap/shape.c heightmap/steps.c
    vox/document.c vox/load.c vox/measure.c vox/nodes.c vox/scene.c vox/stamp.c
    export/colour.c export/export.c export/scribe.c export/sink.c export/vertices.c
    export/obj.c export/ply.c)

if(WIN32)
    target_sources(karst-io PRIVATE system/windows.c)
else()
    target_sources(karst-io PRIVATE system/posix.c)
    target_compile_definitions(karst-io PRIVATE _XOPEN_SOURCE=700 _DEFAULT_SOURCE _FILE_OFFSET_BITS=64)
endif()

if(KARST_WITH_PNG)
    target_sources(karst-io PRIVATE png/reader.c png/writer.c)
else()
    target_sources(karst-io PRIVATE png/absent.c)
endif()
if(KARST_WITH_GLTF)
    target_sources(karst-io PRIVATE export/glb.c export/glb_json.c)
else()
    target_sources(karst-io PRIVATE export/glb_absent.c)
endif()

pkg_check_modules(karst_io_needs REQUIRED IMPORTED_TARGET GLOBAL ${karst_io_packages})
karst_link(karst-io PRIVATE $<BUILD_INTERFACE:PkgConfig::karst_io_needs> Threads::Threads m)
# Once installed, the archive names its libraries outright, so its users need no pkg-config.
target_link_libraries(karst-io INTERFACE "$<INSTALL_INTERFACE:${karst_io_needs_LDFLAGS}>")
add_subdirectory(save)
