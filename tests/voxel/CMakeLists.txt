karst_add_test(block_table)
