# Fails unless the README shows stream.c as it is compiled.
file(READ ../README.md readme)
file(READ stream.c program)
string(FIND "${readme}" "${program}" position)
if(position EQUAL -1)
    message(FATAL_ERROR "The program in README.md differs from examples/stream.c")
endif()
