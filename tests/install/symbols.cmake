# Fails unless the shared libraries under PREFIX export just what its headers declare, and every
# global symbol of the static ones starts with karst_.
cmake_minimum_required(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/public_functions.cmake)

function(list_symbols suffix option out)
    file(GLOB libraries ${PREFIX}/lib*/libkarst*${suffix})
    execute_process(COMMAND nm ${option} --defined-only --print-file-name ${libraries}
        OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "[^ :\n]+\n" names "${text}")
    list(TRANSFORM names STRIP)
    set(${out} ${names} PARENT_SCOPE)
endfunction()

function(expect_none complaint)
    if(ARGN)
        message(SEND_ERROR "${complaint}: ${ARGN}")
    endif()
endfunction()

list_symbols(.a --extern-only foreign)
list(FILTER foreign EXCLUDE REGEX "^karst_")
expect_none("Defined without the prefix" ${foreign})

karst_public_functions(${PREFIX}/include declared)
list_symbols(.so --dynamic exported)
set(absent ${declared})
list(REMOVE_ITEM absent ${exported})
expect_none("Declared but not exported" ${absent})
list(REMOVE_ITEM exported ${declared})
expect_none("Exported but not declared" ${exported})
