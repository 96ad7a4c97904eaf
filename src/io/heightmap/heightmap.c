// What a heightmap needs wherever it came from, kept apart from the PNG reader.
#include "io/heightmap/heightmap.h"

#include "base/memory.h"

void karst_heightmap_destroy(karst_heightmap *heightmap) {
    if (heightmap) {
        if (heightmap->means[0]) {
            once_finish(&heightmap->averaged);
        }
        memory_release(&heightmap->allocator, heightmap->means[0]);
        memory_release(&heightmap->allocator, heightmap->levels);
        memory_release(&heightmap->allocator, heightmap);
    }
}

const karst_heightmap_info *karst_heightmap_get_info(const karst_heightmap *heightmap) {
    return heightmap ? &heightmap->info : NULL;
}
