karst_add_test(coordinates)
karst_add_test(result)
