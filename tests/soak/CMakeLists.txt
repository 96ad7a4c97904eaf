karst_add_test(worlds LIBRARIES karst-io-test-support karst-test-editing)
