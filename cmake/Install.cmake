# What is installed. No installed file names the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(templates ${CMAKE_CURRENT_LIST_DIR}/templates)
set(staging ${PROJECT_BINARY_DIR}/generated/install)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/karst)

# The way from one installed folder to another.
function(karst_path_between from to out)
    cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    cmake_path(RELATIVE_PATH to BASE_DIRECTORY ${from} OUTPUT_VARIABLE path)
    set(${out} ${path} PARENT_SCOPE)
endfunction()

# Has a target in `folder` find Karst's shared libraries, wherever the tree is.
function(karst_find_libraries_from target folder)
    karst_path_between(${folder} ${CMAKE_INSTALL_LIBDIR} path)
    set_property(TARGET ${target} APPEND PROPERTY
        INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${path})
endfunction()

# Installs both kinds of a library, its CMake targets and its pkg-config file. `requires` are the
# packages that all its users need, and `private_libs` the flags that static ones add.
function(karst_install_library name description requires private_libs)
    install(TARGETS ${name} ${name}-shared EXPORT ${name}
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${name} FILE ${name}-targets.cmake NAMESPACE karst:: DESTINATION ${package_folder})
    if(requires)
        karst_find_libraries_from(${name}-shared ${CMAKE_INSTALL_LIBDIR})
    endif()

    karst_path_between(${CMAKE_INSTALL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_INCLUDEDIR} to_headers)
    list(JOIN private_libs " " private_libs)
    configure_file(${templates}/library.pc.in ${staging}/${name}.pc @ONLY)
    install(FILES ${staging}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set(core "karst = ${PROJECT_VERSION}")
karst_install_library(karst "${PROJECT_DESCRIPTION}" "" "-pthread;-lm")
if(KARST_BUILD_IO)
    karst_install_library(karst-io "Files for Karst's voxel terrain" ${core}
        "${karst_io_needs_STATIC_LDFLAGS}")
endif()
if(KARST_BUILD_VULKAN)
    karst_install_library(karst-vulkan "A renderer for Karst's voxel terrain" "${core}, vulkan" "")
endif()
install(DIRECTORY include/karst TYPE INCLUDE)
set(manual ${CMAKE_INSTALL_DATAROOTDIR}/doc/karst)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${manual})
# The pages link to examples and headers, which stand beside them as they do in the source.
install(DIRECTORY docs examples include DESTINATION ${manual} PATTERN CMakeLists.txt EXCLUDE)

write_basic_package_version_file(${staging}/karst-config-version.cmake
    COMPATIBILITY SameMinorVersion)
install(FILES ${templates}/karst-config.cmake ${staging}/karst-config-version.cmake
    DESTINATION ${package_folder})

if(KARST_BUILD_COMMAND)
    karst_find_libraries_from(karst-command ${CMAKE_INSTALL_BINDIR})
    install(TARGETS karst-command)
endif()
if(KARST_BUILD_COMMAND AND NOT CMAKE_CROSSCOMPILING)
    set(script ${CMAKE_CURRENT_LIST_DIR}/write_man_page.cmake)
    add_custom_command(OUTPUT ${staging}/karst.1
        COMMAND ${CMAKE_COMMAND} -DKARST=$<TARGET_FILE:karst-command>
            -DTEMPLATE=${templates}/karst.1.in -DOUTPUT=${staging}/karst.1 -P ${script}
        DEPENDS karst-command ${script} ${templates}/karst.1.in
        VERBATIM)
    add_custom_target(karst-man-page ALL DEPENDS ${staging}/karst.1)
    install(FILES ${staging}/karst.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
