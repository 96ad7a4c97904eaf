# Each library is compiled once, as the static target <name>, whose objects also make <name>-shared.
# Sources and compiler settings go on the static target.

# Has a shared library export the public functions alone, and call its own directly.
function(karst_limit_exports target)
    if(WIN32)
        set(list ${CMAKE_CURRENT_BINARY_DIR}/${target}.def)
        set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/list_exports.cmake)
        add_custom_command(OUTPUT ${list}
            COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DARCHIVE=$<TARGET_FILE:${target}>
                -DHEADERS=${PROJECT_SOURCE_DIR}/include -DOUTPUT=${list} -P ${script}
            DEPENDS ${target} ${script}
            VERBATIM)
        target_sources(${target}-shared PRIVATE ${list})
    elseif(NOT APPLE)
        target_link_options(${target}-shared PRIVATE LINKER:-Bsymbolic-functions)
    endif()
endfunction()

# Adds a library that sees the internal headers under src/. Hosts know it as karst::<alias>, which
# follows BUILD_SHARED_LIBS, and as karst::<alias>-static.
function(karst_add_library target alias)
    add_library(${target} STATIC ${ARGN})
    add_library(${target}-shared SHARED $<TARGET_OBJECTS:${target}>)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    foreach(kind "" -shared)
        target_include_directories(${target}${kind}
            PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
        if(NOT target STREQUAL "karst")
            target_link_libraries(${target}${kind} PUBLIC karst${kind})
        endif()
    endforeach()

    set_target_properties(${target} PROPERTIES EXPORT_NAME ${alias}-static)
    set_target_properties(${target}-shared PROPERTIES
        EXPORT_NAME ${alias}
        OUTPUT_NAME ${target}
        LINKER_LANGUAGE C
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}) # Each 0.x may break the ABI.
    if(WIN32)
        set_target_properties(${target}-shared PROPERTIES PREFIX "")
    endif()
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT KARST_INSTALL)
        set_target_properties(${target}-shared PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    karst_limit_exports(${target})

    add_library(karst::${alias}-static ALIAS ${target})
    if(BUILD_SHARED_LIBS)
        add_library(karst::${alias} ALIAS ${target}-shared)
    else()
        add_library(karst::${alias} ALIAS ${target})
    endif()
endfunction()

# target_link_libraries for both kinds of a library.
function(karst_link target)
    target_link_libraries(${target} ${ARGN})
    target_link_libraries(${target}-shared ${ARGN})
endfunction()
