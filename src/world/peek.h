// Reading a loaded chunk's voxels in place.
#ifndef KARST_WORLD_PEEK_H
#define KARST_WORLD_PEEK_H

#include "karst/world.h"

// Lasts until the world is next edited or updated.
typedef struct chunk_view {
    const karst_block *blocks;  // NULL if all are `uniform_block`.
    const karst_ground *ground; // With its border. NULL if all is `uniform_ground`.
    const karst_bits *filled;   // Marks at least the blocks that are not air; NULL marks none.
    const karst_bits *solid;    // The same for the solid samples of ground, without the border.
    karst_block uniform_block;
    karst_ground uniform_ground;
    bool may_have_surface; // If not, its ground is all solid or all open, border included.
} chunk_view;

// False if the chunk is not loaded for queries. Outside the map is air, and always loaded.
bool karst_world_peek(const karst_world *world, karst_int3 chunk, chunk_view *view);

#endif
