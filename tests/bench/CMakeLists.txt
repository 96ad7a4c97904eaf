karst_add_test(inputs LIBRARIES karst-bench)
karst_add_test(report LIBRARIES karst-bench)
karst_test_uses_vulkan(bench.report)
