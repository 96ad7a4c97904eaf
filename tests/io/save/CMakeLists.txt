pkg_check_modules(save_tests REQUIRED IMPORTED_TARGET sqlite3)

add_library(karst-save-test-support STATIC support.c)
target_link_libraries(karst-save-test-support PUBLIC karst-io-test-support PkgConfig::save_tests)

foreach(name records opening sharing damage failures kills)
    karst_add_test(${name} LIBRARIES karst-save-test-support)
endforeach()
foreach(name worlds fixture)
    karst_add_test(${name} LIBRARIES karst-save-test-support karst-test-far-host)
endforeach()
target_compile_definitions(test-save-fixture PRIVATE FIXTURES="${PROJECT_SOURCE_DIR}/tests/io/fixtures")
target_compile_definitions(test-save-kills PRIVATE SHORTENED=${karst_shortened})
