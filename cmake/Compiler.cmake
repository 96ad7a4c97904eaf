# How every target of the project is compiled.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_compile_definitions(_POSIX_C_SOURCE=200809L)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)
# Fused multiply-adds would make terrain differ between processors; the other two let loops vectorise.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)

# Adds a library, also known as karst::<alias>, that sees the internal headers under src/.
function(karst_add_library target alias)
    add_library(${target} STATIC ${ARGN})
    add_library(karst::${alias} ALIAS ${target})
    target_include_directories(${target}
        PUBLIC ${PROJECT_SOURCE_DIR}/include
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()
