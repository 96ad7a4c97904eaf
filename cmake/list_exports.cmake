# Writes OUTPUT, a DLL's module definition: the functions of ARCHIVE that HEADERS make public.
# With __declspec(dllexport) instead, every program that linked the archive would export them too.
cmake_minimum_required(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/public_functions.cmake)

execute_process(COMMAND ${NM} -g --defined-only ${ARCHIVE}
    OUTPUT_VARIABLE defined COMMAND_ERROR_IS_FATAL ANY)
karst_public_functions(${HEADERS} names)
set(text "EXPORTS\n")
foreach(name IN LISTS names)
    if(defined MATCHES " T _?${name}[\r\n]")
        string(APPEND text "    ${name}\n")
    endif()
endforeach()
file(WRITE ${OUTPUT} "${text}")
