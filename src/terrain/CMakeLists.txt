target_sources(karst PRIVATE far.c grid.c moved.c)
foreach(folder noise patches simple biomes structures)
    add_subdirectory(${folder})
endforeach()
