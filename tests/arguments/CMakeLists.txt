add_library(karst-sweep STATIC sweep.c)
target_link_libraries(karst-sweep PUBLIC karst-test-support)

foreach(name terrain chunks world)
    karst_add_test(${name} LIBRARIES karst-sweep)
endforeach()
karst_add_test(files LIBRARIES karst-sweep karst-io-test-support)
karst_add_test(vulkan LIBRARIES karst-sweep karst-vulkan-rig)
karst_test_uses_vulkan(arguments.vulkan)
