foreach(name chunk_bytes edit_bytes replicas)
    karst_add_test(${name} LIBRARIES karst-test-world karst-test-editing)
endforeach()
