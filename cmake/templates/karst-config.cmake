# find_package(karst [COMPONENTS io vulkan]) gives the shared libraries karst::karst, karst::io and
# karst::vulkan, and the static ones karst::karst-static, karst::io-static and karst::vulkan-static.
# A part that is not asked for is there if it can be.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

# Where /lib is a link to /usr/lib, only the real path leads to the headers.
get_filename_component(_karst_folder "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
include("${_karst_folder}/karst-targets.cmake")
include("${_karst_folder}/karst-io-targets.cmake" OPTIONAL)
if(EXISTS "${_karst_folder}/karst-vulkan-targets.cmake")
    find_package(Vulkan QUIET)
    if(Vulkan_FOUND)
        include("${_karst_folder}/karst-vulkan-targets.cmake")
    endif()
endif()

foreach(_karst_part IN LISTS karst_FIND_COMPONENTS)
    set(karst_${_karst_part}_FOUND FALSE)
    if(TARGET karst::${_karst_part})
        set(karst_${_karst_part}_FOUND TRUE)
    elseif(karst_FIND_REQUIRED_${_karst_part})
        set(karst_FOUND FALSE)
        set(karst_NOT_FOUND_MESSAGE "This installation of Karst has no karst::${_karst_part}.")
        if(EXISTS "${_karst_folder}/karst-${_karst_part}-targets.cmake")
            set(karst_NOT_FOUND_MESSAGE "karst::vulkan needs Vulkan's headers and loader.")
        endif()
    endif()
endforeach()
unset(_karst_folder)
