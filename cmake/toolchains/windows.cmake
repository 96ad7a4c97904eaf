# Builds for 64-bit Windows with MinGW, against the libraries that tools/cross-packages fetches.
# Wine runs what is built: see tools/with-wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# MinGW's own run-time libraries are linked in, so that nothing of it has to be shipped.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)

get_filename_component(packages ${CMAKE_CURRENT_LIST_DIR}/../../build/windows/packages ABSOLUTE)
set(conda ${packages}/conda/Library)
set(KARST_BUNDLED_DLLS ${conda}/bin/sqlite3.dll ${conda}/bin/zstd.dll ${conda}/bin/vcruntime140.dll)
set(ENV{PKG_CONFIG_LIBDIR} ${packages}/lib/pkgconfig:${conda}/lib/pkgconfig)
set(CMAKE_FIND_ROOT_PATH ${packages})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
