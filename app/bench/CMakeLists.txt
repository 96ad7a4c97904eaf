pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

# The inputs and Karst's rows, shared by `karst bench` and the programs in bench/.
add_library(karst-bench STATIC
    arena.c bench.c devices.c measure.c suite.c
    inputs/biomes.c inputs/caves.c inputs/columns.c inputs/grids.c inputs/ground.c inputs/hills.c inputs/horizons.c inputs/lamplit.c inputs/regions.c
    inputs/landscapes.c inputs/sample.c inputs/source.c inputs/town.c
    inputs/edits.c inputs/lamps.c inputs/saves.c
    rows/bits.c rows/edit.c rows/far.c rows/generate.c rows/gpu.c rows/light.c rows/mesh.c rows/noise.c
    rows/physics.c rows/save.c rows/seam.c rows/smooth.c rows/stream.c)
target_include_directories(karst-bench PUBLIC ..)
target_link_libraries(karst-bench PUBLIC karst karst-io karst-vulkan PkgConfig::jansson)
