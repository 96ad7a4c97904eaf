# How every target of the project is compiled.

set(oldest_GNU 12)
set(oldest_Clang 14)
if(MSVC OR CMAKE_C_COMPILER_VERSION VERSION_LESS "${oldest_${CMAKE_C_COMPILER_ID}}")
    message(FATAL_ERROR "Karst needs GCC ${oldest_GNU} or Clang ${oldest_Clang}, or later, and not "
        "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}. Set CC to one, in a new build folder.")
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set_property(CACHE CMAKE_BUILD_TYPE PROPERTY VALUE Release)
endif()
# A host that has chosen no build type keeps it so, and still gets a fast Karst.
add_compile_options($<$<CONFIG:>:-O3>)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_UNITY_BUILD OFF) # Files reuse the names of their static functions.
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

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
