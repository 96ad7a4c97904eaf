// Rays, boxes and characters against a world's voxels, with no collider to build.
//
// Blocks are unit cubes, and ground is the very triangles that are drawn. Outside the map is air.
// Terrain that is not loaded for queries is unknown, never air: it gives KARST_NOT_READY.
// Any number of threads may call these at once, and they see an edit as soon as it has applied.
//
// NULL, NaN, infinities and positions past KARST_COORDINATE_LIMIT fail with KARST_ERROR_ARGUMENT,
// and sizes past the limits below with KARST_ERROR_LIMIT. A call that fails writes only its error.
#ifndef KARST_PHYSICS_H
#define KARST_PHYSICS_H

#include "karst/edit.h"

enum {
    KARST_REACH_LIMIT = 65536, ///< Voxels along a ray; on each axis, of a sweep or per second.
    KARST_BODY_LIMIT = 64,     ///< Voxels across a box or a character, on any axis.
    KARST_COLLIDER_LIMIT = 256 ///< Voxels across a region whose triangles are asked for.
};

/// A box only touches what reaches no further into it than this, in voxels. So one that a sweep has
/// brought to rest does not overlap, and slides over seams. No box may be thinner than 4 times
/// this.
#define KARST_TOUCH_DEPTH (1.0 / 1024)

/// What a query meets. 0 is ground, and the blocks that have KARST_BLOCK_COLLIDES.
typedef uint32_t karst_filter;
enum {
    KARST_FILTER_NO_BLOCKS = 1 << 0,
    KARST_FILTER_NO_GROUND = 1 << 1,
    KARST_FILTER_ANY_BLOCK = 1 << 2, ///< Every block but air.
    KARST_FILTER_PLANTS = 1 << 3,    ///< Plants too, as whole cubes: for picking.
    KARST_FILTER_LIQUIDS = 1 << 4,   ///< Liquids too.
};

/// Where a ray or a sweep ended. If it met nothing, only the first two fields are not zero.
typedef struct karst_hit {
    karst_vec3 position; ///< Of the ray's end, or of the box's centre.
    double distance;     ///< From the start, in voxels.
    /// Of unit length, out of the terrain. On ground a ray gives its triangle's.
    karst_vec3 normal;
    karst_int3 voxel;    ///< The block, or the nearest solid sample of ground.
    karst_int3 adjacent; ///< Where a block placed against the hit belongs.
    uint32_t layer;      ///< KARST_LAYER_BLOCKS or KARST_LAYER_GROUND.
    karst_block block;   ///< Of `voxel`, in the layer that was hit; otherwise 0.
    uint8_t material;
    /// Not 0 if it began in terrain. The distance is then 0, the normal is zero, and `adjacent` is
    /// `voxel`.
    uint8_t started_inside;
} karst_hit;

typedef struct karst_ray {
    karst_vec3 origin;
    karst_vec3 direction; ///< Of any length but 0.
    double length;        ///< In voxels.
    karst_filter filter;
} karst_ray;

/// Gives KARST_HIT at the first terrain on a ray, KARST_OK if there is none, or KARST_NOT_READY if
/// it comes to unknown terrain first. `hit` says how far it got in each case.
KARST_API karst_result karst_raycast(const karst_world *world, const karst_ray *ray, karst_hit *hit,
                                     karst_error *error);

/// An axis-aligned box anywhere in space.
typedef struct karst_bounds {
    karst_vec3 min, max;
} karst_bounds;

/// The cube that reaches `radius` from its centre along each axis.
KARST_API karst_bounds karst_bounds_around(karst_vec3 centre, double radius);

/// Gives KARST_HIT if a box overlaps terrain or lies within it; otherwise KARST_NOT_READY if some
/// of it is unknown, or KARST_OK.
KARST_API karst_result karst_overlap_box(const karst_world *world, karst_bounds box,
                                         karst_filter filter, karst_error *error);

typedef struct karst_sweep {
    karst_bounds box;
    karst_vec3 motion;
    karst_filter filter;
} karst_sweep;

/// Moves a box until it meets terrain, with the results of karst_raycast. The box is free up to
/// `hit->position` in each case, which is where a camera swept back from a head belongs.
KARST_API karst_result karst_sweep_box(const karst_world *world, const karst_sweep *sweep,
                                       karst_hit *hit, karst_error *error);

/// Whether a shape reaches into a box, as ground added with it would. Both of these give true for a
/// box or a shape that is not valid, since they guard edits.
KARST_API bool karst_shape_overlaps(karst_shape shape, karst_bounds box);

/// Whether any of the blocks that fill a shape would overlap a box.
KARST_API bool karst_shape_blocks_overlap(karst_shape shape, karst_bounds box);

/// A kind of character. Its body is an upright box. Units are voxels and seconds.
typedef struct karst_character_desc {
    double width, height; ///< 0.6 and 1.8; at least 1/16.
    /// The highest ledge that it walks up, or down without leaving the ground: 1.
    double step_height;
    /// The steepest ground that it stands on, as rise over run: 1.2, which is 50 degrees. Up to 16.
    double slope_limit;
    double gravity;     ///< 28.
    double jump_height; ///< 1.25.
    double fall_speed;  ///< Gravity takes it no faster than this: 60.
    /// How fast its velocity nears the one wished for, on the ground and in flight: 60.
    double acceleration;
    double air_acceleration; ///< The same while it jumps or falls: 15.
    /// The lift of a liquid on its whole body, as a multiple of its weight: 1.2, which floats it
    /// with a sixth of its height out. Up to 16.
    double buoyancy;
    double liquid_drag;   ///< The rate at which a swimmer's velocity nears the one it swims at: 4.
    double swim_pace;     ///< The share of the wished velocity at which it swims: 0.6. Up to 16.
    double swim_up_speed; ///< What it swims upwards at, at least, with `jump`: 3.
    karst_filter filter;
} karst_character_desc;

/// A person, with the values in the comments above.
KARST_API karst_character_desc karst_character_defaults(void);

enum {
    KARST_CHARACTER_GROUNDED = 1 << 0, ///< It stands, and can jump.
    KARST_CHARACTER_SLIDING = 1 << 1,  ///< It is on ground too steep to stand on.
    KARST_CHARACTER_BLOCKED = 1 << 2,  ///< A wall or a ceiling was in its way in the last step.
    KARST_CHARACTER_BURIED = 1 << 3, ///< The last step found it in terrain, and moved it out or up.
    KARST_CHARACTER_SWIMMING = 1 << 4, ///< It is in a liquid, and neither grounded nor flying.
};

/// Plain data: start from zeros and a position. Set the position to teleport it, and the velocity
/// to throw it.
typedef struct karst_character {
    karst_vec3 position;      ///< The middle of the body's underside.
    karst_vec3 velocity;      ///< Level while it is grounded.
    karst_vec3 ground_normal; ///< While it is grounded or sliding.
    /// How far the last step took it up (or down) ledges at once. Ease a camera over this.
    double stepped;
    double immersion; ///< The share of its height that is in liquid.
    uint32_t flags;   ///< KARST_CHARACTER_* bits.
} karst_character;

typedef int32_t karst_gait;
enum {
    KARST_GAIT_WALK, ///< And wade, swim, and climb out onto a bank up to `step_height` high.
    KARST_GAIT_FLY,  ///< No gravity. Terrain still stops it.
};

/// What a character tries to do.
typedef struct karst_intent {
    karst_vec3 velocity; ///< Wished for. Its Y counts only while it flies or swims.
    karst_gait gait;
    uint32_t jump; ///< If not 0, it jumps whenever it is grounded, and swims upwards.
} karst_intent;

/// Moves a character on by `seconds`, of which at most 1 counts. Gives KARST_OK, or KARST_NOT_READY
/// if it came to unknown terrain, where it waits and keeps its velocity.
/// One that is in terrain moves to the nearest room within 2 voxels, or else upwards.
KARST_API karst_result karst_character_step(const karst_world *world,
                                            const karst_character_desc *desc,
                                            const karst_intent *intent, double seconds,
                                            karst_character *character, karst_error *error);

/// Sets a character down, at rest, on the highest floor with room for it that lies between `from`
/// and `depth` voxels below. Gives KARST_HIT, with flags that say whether it stands or slides
/// there. KARST_OK (no such floor) and KARST_NOT_READY leave it as it was.
KARST_API karst_result karst_character_place(const karst_world *world,
                                             const karst_character_desc *desc, karst_vec3 from,
                                             double depth, karst_character *character,
                                             karst_error *error);

/// The body of a character at a position. `desc` may be NULL for the defaults. Checks nothing.
KARST_API karst_bounds karst_character_bounds(const karst_character_desc *desc,
                                              karst_vec3 position);

/// Indexed triangles for another physics engine, counter-clockwise from outside.
typedef struct karst_collider {
    karst_int3 origin;      ///< Add it to the positions.
    const float *positions; ///< X, Y and Z of each vertex.
    const uint32_t *indices;
    uint32_t vertex_count;
    uint32_t index_count;
} karst_collider;

/// Working memory for colliders. One thread at a time may use it. The collider it gives points into
/// it, and lasts until its next use.
typedef struct karst_collider_mesher karst_collider_mesher;

/// `allocator` is copied, and may be NULL.
KARST_API karst_result karst_collider_mesher_create(const karst_allocator *allocator,
                                                    karst_simd simd, karst_collider_mesher **mesher,
                                                    karst_error *error);

/// Accepts NULL.
KARST_API void karst_collider_mesher_destroy(karst_collider_mesher *mesher);

/// Gives the open faces of a region's blocks, merged across types, and the ground between each of
/// its samples and the next ones up each axis. So regions that tile space give each surface once.
/// Gives KARST_NOT_READY and no triangles unless the region and the voxels around it are loaded.
KARST_API karst_result karst_mesh_collider(karst_collider_mesher *mesher, const karst_world *world,
                                           karst_box region, karst_filter filter,
                                           karst_collider *collider, karst_error *error);

#endif
