# Fills in TEMPLATE from what the command KARST prints for --help, and writes it to OUTPUT.
# Text stays out of lists, which its semicolons and brackets would split.
cmake_minimum_required(VERSION 3.22)

# What the command prints, escaped so that roff takes it as text.
function(ask_karst out)
    execute_process(COMMAND ${KARST} ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\\" "\\e" text "${text}")
    string(REPLACE "-" "\\-" text "${text}")
    string(REPLACE "'" "\\(aq" text "${text}")
    string(REPLACE "\n." "\n\\&." text "${text}")
    string(STRIP "${text}" text)
    set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Sets the named variables to the groups of a pattern.
function(take_apart text pattern)
    if(NOT text MATCHES "${pattern}")
        message(FATAL_ERROR "This help is not laid out as the man page expects:\n${text}")
    endif()
    set(group 0)
    foreach(name IN LISTS ARGN)
        math(EXPR group "${group} + 1")
        set(${name} "${CMAKE_MATCH_${group}}" PARENT_SCOPE)
    endforeach()
endfunction()

# Blank lines part paragraphs, and indented lines keep their layout.
function(format_prose variable)
    string(REGEX REPLACE "((\n  [^\n]*)+)" "\n.EX\\1\n.EE" text "\n${${variable}}")
    string(REPLACE "\n\n" "\n.PP\n" text "${text}")
    string(STRIP "${text}" text)
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

set(block "[^\n]+(\n[^\n]+)*") # Lines up to a blank one.
set(dash "\\\\-")

# Adds the rows of an option table that `options` lacks, and lists the table's names in `out`.
function(add_options table out)
    string(REGEX REPLACE "\n        +" " " table "\n${table}\n") # One line for each option.
    set(names "")
    while(table MATCHES "^\n +([^\n]+)(\n.*)")
        set(table "${CMAKE_MATCH_2}")
        take_apart("${CMAKE_MATCH_1}" "^((${dash}., )?([^ =]+)[^ ]*) +(.*)" form _ name help)
        list(APPEND names "\\fB${name}\\fR")
        string(FIND "${options}" ".B ${form}\n" position)
        if(position EQUAL -1)
            string(APPEND options ".TP\n.B ${form}\n\\&${help}\n")
        endif()
    endwhile()
    list(JOIN names ", " names)
    set(${out} "${names}" PARENT_SCOPE)
    set(options "${options}" PARENT_SCOPE)
endfunction()

ask_karst(version --version)
ask_karst(overview --help)
take_apart("${overview}" "Usage:\n(${block})\n\n(.*)\n\nExamples:\n(.*)" usages _ description examples)
format_prose(description)
format_prose(examples)

string(REGEX MATCHALL "  karst [a-z]+" names "${usages}")
list(TRANSFORM names REPLACE "  karst " "")
foreach(name IN LISTS names)
    take_apart("${usages}\n" "  karst ${name} [^\n]*  ([^\n]+)\n" summary)
    ask_karst(help ${name} --help)
    take_apart("${help}" "^Usage: karst ${name} ([^\n]+)\n\n(${block})\n\n(.*)" arguments table _ details)
    add_options("${table}" taken)
    format_prose(details)
    string(APPEND synopsis ".B karst ${name}\n${arguments}\n.br\n")
    string(APPEND commands ".SS ${name}: ${summary}\n${details}\n.PP\nOptions: ${taken}.\n")
endforeach()

foreach(section synopsis commands options)
    string(STRIP "${${section}}" ${section})
endforeach()
configure_file(${TEMPLATE} ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT}) # Even if it has not changed, so that it is not made again.
