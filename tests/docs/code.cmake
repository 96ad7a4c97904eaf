# Fails unless every block of C in the README and the manual is one of these:
#
# - An excerpt of a file under examples/, spacing aside. A line "// ..." stands for code left out.
# - A whole file that compiles. It starts with #include.
# - A fragment that compiles: any static functions, and then statements, which may use the names
#   that given.h declares.
include(${CMAKE_CURRENT_LIST_DIR}/pages.cmake)

function(squeeze variable)
    string(REGEX REPLACE "[ \n]+" "" squeezed "${${variable}}")
    set(${variable} "${squeezed}" PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE sources ${ROOT}/examples/*.[ch])
foreach(source IN LISTS sources)
    file(READ ${source} text)
    string(APPEND examples "${text}")
endforeach()
squeeze(examples)

function(is_excerpt code answer)
    set(${answer} TRUE PARENT_SCOPE)
    while(NOT code STREQUAL "")
        take_until(code "// ...\n" piece)
        squeeze(piece)
        string(FIND "${examples}" "${piece}" position)
        if(position EQUAL -1)
            set(${answer} FALSE PARENT_SCOPE)
        endif()
    endwhile()
endfunction()

function(compile_block code page line)
    set(place "#line ${line} \"${page}\"\n")
    if(code MATCHES "^#include")
        set(program "${place}${code}")
    else()
        set(functions "")
        while(code MATCHES "^(\n|//[^\n]*\n)*static [^=;]*\\) {\n")
            take_until(code "\n}\n" function)
            string(APPEND functions "${function}\n}\n")
        endwhile()
        set(program "#include \"given.h\"\n${place}${functions}int fragment(void) {${code}}\n")
    endif()
    compile(block.c "${program}" "${page}:${line} is no excerpt of an example, and does not compile. \
Declare the names that it takes for granted in tests/docs/given.h.")
endfunction()

foreach(page IN LISTS pages)
    file(READ ${ROOT}/${page} text)
    set(read "")
    while(text MATCHES "```c\n")
        take_until(text "```c\n" prose)
        take_until(text "```" code)
        string(REGEX REPLACE "[^\n]+" "" read "${read}${prose}\n")
        string(LENGTH "${read}\n" line)
        string(APPEND read "${code}")
        is_excerpt("${code}" excerpt)
        if(NOT excerpt)
            compile_block("${code}" ${page} ${line})
        endif()
    endwhile()
endforeach()
