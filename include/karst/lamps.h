// Lamps that stand free of any block, such as a carried torch. For lamps that are blocks, see
// karst_block_type.
//
// A free lamp lights the world as a block would in the voxel that holds it, so walls stop its
// light. In a voxel that stops light, or outside the map, it gives none. Light and meshes follow it
// as they follow an edit, whenever it enters another voxel or changes its glow.
#ifndef KARST_LAMPS_H
#define KARST_LAMPS_H

#include "karst/world.h"

enum { KARST_FREE_LAMP_LIMIT = 4096 };

/// Never 0.
typedef uint32_t karst_lamp_id;

/// Positions must lie within KARST_COORDINATE_LIMIT. `id` may be NULL. Fails with KARST_ERROR_LIMIT
/// past KARST_FREE_LAMP_LIMIT.
KARST_API karst_result karst_world_add_lamp(karst_world *world, karst_vec3 position,
                                            karst_glow glow, karst_lamp_id *id, karst_error *error);

/// Both fail with KARST_ERROR_ARGUMENT for an id that the world does not have.
KARST_API karst_result karst_world_move_lamp(karst_world *world, karst_lamp_id id,
                                             karst_vec3 position, karst_glow glow,
                                             karst_error *error);
KARST_API karst_result karst_world_remove_lamp(karst_world *world, karst_lamp_id id,
                                               karst_error *error);

#endif
