# How every target of the project is compiled.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_compile_definitions(_POSIX_C_SOURCE=200809L)
if(PROJECT_IS_TOP_LEVEL)
    add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)
    if(MINGW)
        add_compile_options(-Wno-float-conversion) # Its isfinite sets this off for every double.
    endif()
endif()
# A host's -ffast-math, or fused multiply-adds, would make terrain differ between processors. The
# other two let loops vectorise.
add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math)
if(NOT WIN32 AND NOT APPLE)
    # Public functions may be inlined into their neighbours, as they would be without -fPIC.
    add_compile_options(-fno-semantic-interposition)
endif()
