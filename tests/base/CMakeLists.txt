karst_add_test(coordinates)
