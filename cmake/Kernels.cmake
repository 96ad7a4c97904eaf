# Compiles *.simd.c files once for each instruction set. src/base/dispatch.c tests the same features.

set(karst_flags_baseline "")
set(karst_flags_avx2 -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt)
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # There GCC spills wide vectors with aligned moves, to a stack that it aligns to 16 bytes only.
    list(APPEND karst_flags_avx2 -Wa,-muse-unaligned-vector-move)
endif()
set(karst_flags_avx512 ${karst_flags_avx2} -mavx512f -mavx512bw -mavx512dq -mavx512vl -mavx512cd
    -mavx512vbmi -mavx512vbmi2 -mavx512vpopcntdq -mavx512bitalg -mgfni -mprefer-vector-width=512)

set(karst_instruction_sets baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
    list(APPEND karst_instruction_sets avx2 avx512)
endif()

# Adds the kernels of the current folder to the core library.
function(karst_add_kernels)
    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    foreach(set IN LISTS karst_instruction_sets)
        set(target karst-${folder}-${set})
        add_library(${target} OBJECT ${ARGN})
        target_include_directories(${target} PRIVATE
            ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
        target_compile_definitions(${target} PRIVATE KARST_KERNEL_${set})
        target_compile_options(${target} PRIVATE ${karst_flags_${set}})
        # Kernels rely on inlining and unrolling, so a game's debug build gets them optimised too.
        target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Sanitize>>:-O3>)
        target_sources(karst PRIVATE $<TARGET_OBJECTS:${target}>)
        target_sources(karst-shared PRIVATE $<TARGET_OBJECTS:${target}>)
    endforeach()
endfunction()
