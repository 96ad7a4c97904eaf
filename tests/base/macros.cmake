# Fails if a name in the public headers is a macro of the system's: windows.h erases `near` and
# `far`, and Xlib.h takes `None` and `Status`. Needs COMPILER, HEADERS and a list, SYSTEM_HEADERS.
cmake_minimum_required(VERSION 3.22)

# A macro with arguments is listed with its bracket, since only a call of that name meets it.
function(list_macros result)
    list(TRANSFORM ARGN PREPEND --include=)
    execute_process(COMMAND ${COMPILER} -E -dM ${ARGN} -xc /dev/null
        OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "#define [A-Za-z][A-Za-z0-9_]*\\(?" macros "${text}")
    list(TRANSFORM macros REPLACE "#define " "")
    set(${result} ${macros} PARENT_SCOPE)
endfunction()

list_macros(macros ${SYSTEM_HEADERS})
list_macros(standard stdbool.h stddef.h stdint.h)
list(REMOVE_ITEM macros ${standard})
if(NOT "far" IN_LIST macros AND NOT "None" IN_LIST macros)
    message(FATAL_ERROR "The macros of ${SYSTEM_HEADERS} were not found")
endif()
foreach(macro IN LISTS macros)
    set("taken_${macro}" TRUE)
endforeach()

file(GLOB_RECURSE headers ${HEADERS}/*.h)
foreach(header IN LISTS headers)
    file(READ ${header} text)
    string(REGEX REPLACE "//[^\n]*" "" text "${text}")
    string(REGEX MATCHALL "[A-Za-z0-9_]+" words "${text}")
    string(REGEX MATCHALL "[A-Za-z0-9_]+\\(" calls "${text}")
    foreach(name IN LISTS words calls)
        if(DEFINED "taken_${name}")
            message(SEND_ERROR "${header}: ${name} is a macro of ${SYSTEM_HEADERS}")
        endif()
    endforeach()
endforeach()
