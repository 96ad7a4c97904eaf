# karst_test_uses_vulkan(test) runs a test, and whatever it starts, on lavapipe with the settings
# that the sanitizers need there.
find_file(KARST_LAVAPIPE_MANIFEST NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json
    PATH_SUFFIXES share/vulkan/icd.d)
function(karst_test_uses_vulkan test)
    set(environment TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/tsan.supp)
    if(KARST_LAVAPIPE_MANIFEST)
        list(APPEND environment VK_ICD_FILENAMES=${KARST_LAVAPIPE_MANIFEST})
    endif()
    if(CMAKE_C_FLAGS MATCHES "sanitize=address")
        # Lavapipe's globals hold a few blocks, which look leaked once it is unloaded.
        list(APPEND environment LD_PRELOAD=libvulkan_lvp.so ASAN_OPTIONS=verify_asan_link_order=0
            LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/lsan.supp:print_suppressions=0)
    endif()
    set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT ${environment})
endfunction()

add_library(karst-vulkan-rig STATIC bare.c rig.c)
target_link_libraries(karst-vulkan-rig PUBLIC karst-vulkan karst-test-support)

foreach(name arguments batches clear ground hardware horizon horizon_skyline host levels lights memory mesher overlay queue ranges scene seams shading shadows surfaces triplanar water)
    karst_add_test(${name} LIBRARIES karst-vulkan-rig)
    karst_test_uses_vulkan(vulkan.${name})
endforeach()
target_link_libraries(test-vulkan-seams PRIVATE karst-test-ground)
target_include_directories(test-vulkan-ranges PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_options(test-vulkan-queue PRIVATE LINKER:--wrap=vkWaitForFences)
karst_add_test(art LIBRARIES karst-vulkan)
target_include_directories(test-vulkan-art PRIVATE ${PROJECT_SOURCE_DIR}/src)

# Every entry point that faults.c names is sent there by the linker.
add_library(karst-vulkan-faults STATIC faults.c)
target_link_libraries(karst-vulkan-faults PUBLIC karst-vulkan-rig)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS faults.c)
file(READ faults.c faults)
string(REGEX MATCHALL "vk[A-Z][A-Za-z2]+" failing_calls "${faults}")
list(TRANSFORM failing_calls PREPEND LINKER:--wrap=)
target_link_options(karst-vulkan-faults INTERFACE ${failing_calls})
karst_add_test(recovery LIBRARIES karst-vulkan-faults)
karst_test_uses_vulkan(vulkan.recovery)

set(disguised_calls vkGetPhysicalDeviceProperties2 vkGetPhysicalDeviceMemoryProperties
    vkGetPhysicalDeviceFormatProperties vkGetBufferMemoryRequirements
    vkAllocateMemory vkCreateComputePipelines vkCreateSampler)
list(TRANSFORM disguised_calls PREPEND LINKER:--wrap=)
target_link_options(test-vulkan-hardware PRIVATE ${disguised_calls})

pkg_check_modules(glfw REQUIRED IMPORTED_TARGET glfw3)
foreach(name failures window)
    add_executable(test-vulkan-${name} ${name}.c glass.c)
    target_link_libraries(test-vulkan-${name} PRIVATE karst-vulkan-rig PkgConfig::glfw)
    add_test(NAME vulkan.${name} COMMAND xvfb-run --auto-servernum $<TARGET_FILE:test-vulkan-${name}>)
    set_tests_properties(vulkan.${name} PROPERTIES TIMEOUT 600)
    karst_test_uses_vulkan(vulkan.${name})
endforeach()
target_link_libraries(test-vulkan-failures PRIVATE karst-vulkan-faults)
target_include_directories(test-vulkan-failures PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_options(test-vulkan-window PRIVATE
    LINKER:--wrap=vkAcquireNextImageKHR LINKER:--wrap=vkQueuePresentKHR)
