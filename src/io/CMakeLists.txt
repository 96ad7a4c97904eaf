pkg_check_modules(karst_io_needs REQUIRED IMPORTED_TARGET jansson spng sqlite3 libzstd)

karst_add_library(karst-io io
    file.c file_error.c output.c
    png/palette.c png/reader.c png/textures.c png/writer.c
    volume/generator.c volume/load.c volume/means.c volume/name.c volume/survey.c
    heightmap/load.c heightmap/means.c heightmap/pixels.c heightmap/shape.c heightmap/steps.c
    vox/document.c vox/load.c vox/measure.c vox/nodes.c vox/scene.c
    export/colour.c export/export.c export/sink.c export/vertices.c
    export/glb.c export/glb_json.c export/obj.c export/ply.c)
target_compile_definitions(karst-io PRIVATE _XOPEN_SOURCE=700) # For realpath.
karst_link(karst-io PRIVATE PkgConfig::karst_io_needs m)
