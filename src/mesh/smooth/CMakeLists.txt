# The case tables. A user links the target karst-smooth-cases and includes "mesh/smooth/cases.h".
# In a cross build the program runs under CMAKE_CROSSCOMPILING_EMULATOR.
set(generated ${PROJECT_BINARY_DIR}/generated)
set(cases ${generated}/mesh/smooth/cases.h)
file(MAKE_DIRECTORY ${generated}/mesh/smooth)
add_executable(karst-derive-cases derive_cases.c)
add_custom_command(OUTPUT ${cases} COMMAND karst-derive-cases ${cases} DEPENDS karst-derive-cases VERBATIM)
add_library(karst-smooth-cases INTERFACE ${cases})
target_include_directories(karst-smooth-cases INTERFACE ${generated})

target_sources(karst PRIVATE mesher.c seam.c seam_fill.c seam_loops.c seam_vertices.c window.c)
set(kernels cells.simd.c layer.simd.c triangles.simd.c vertices.simd.c)
karst_add_kernels(${kernels} seam_cells.simd.c)
foreach(set IN LISTS karst_instruction_sets)
    target_link_libraries(karst-smooth-${set} PRIVATE karst-smooth-cases)
endforeach()
# The loops left scalar here fetch from scattered addresses, which vectorising makes much slower.
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS "-fno-tree-vectorize;-fno-tree-slp-vectorize")
# Lets the compiler drop the terms of the axes that an edge does not run along. No vertex changes.
set_property(SOURCE vertices.simd.c APPEND PROPERTY COMPILE_OPTIONS -fno-signed-zeros -ffinite-math-only)
