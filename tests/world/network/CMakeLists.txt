karst_add_test(edit_bytes LIBRARIES karst-test-world karst-test-editing)
