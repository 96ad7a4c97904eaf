# Gathers in one folder, dll/, all that a Windows program must ship: Karst's DLLs, and those that
# KARST_BUNDLED_DLLS lists.

set(folder ${PROJECT_BINARY_DIR}/dll)
set_target_properties(karst-shared PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
if(KARST_BUILD_IO)
    set_target_properties(karst-io-shared PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
    file(COPY ${KARST_BUNDLED_DLLS} DESTINATION ${folder})
endif()
