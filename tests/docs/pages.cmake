# What the checks of the manual share. Text stays out of lists, which semicolons and brackets split.
cmake_minimum_required(VERSION 3.25)

file(GLOB_RECURSE pages RELATIVE ${ROOT} ${ROOT}/docs/*.md)
list(APPEND pages README.md)

# Moves what comes before `marker` from the variable `from` to `head`, and drops the marker.
# With no marker it moves everything.
function(take_until from marker head)
    string(FIND "${${from}}" "${marker}" position)
    string(SUBSTRING "${${from}}" 0 ${position} taken)
    set(left "")
    if(position GREATER -1)
        string(LENGTH "${taken}${marker}" used)
        string(SUBSTRING "${${from}}" ${used} -1 left)
    endif()
    set(${head} "${taken}" PARENT_SCOPE)
    set(${from} "${left}" PARENT_SCOPE)
endfunction()

# Fails with `complaint` unless `program` compiles.
function(compile file program complaint)
    file(WRITE ${file} "${program}")
    list(APPEND INCLUDES ${CMAKE_CURRENT_FUNCTION_LIST_DIR} ${ROOT}/include ${ROOT}/app ${ROOT}/bench)
    list(TRANSFORM INCLUDES PREPEND -I)
    execute_process(COMMAND ${COMPILER} -std=c17 -fsyntax-only -Wall -Werror -Wno-unused
        -Wno-return-type -Wno-uninitialized ${INCLUDES} ${file} RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
        message(SEND_ERROR "${complaint}")
    endif()
endfunction()
