add_test(NAME tools.includes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/includes)
