// Changing a world's blocks and ground, and taking changes back.
//
// Edits apply in the order of the calls. One whose terrain is loaded applies at once, unless it is
// very large, or overlaps one that is queued, or saving needs the queued ones to come first. Any
// other is queued while the world loads what it needs. Light and meshes follow in the background,
// ahead of streaming. An edit that fails changes nothing.
#ifndef KARST_EDIT_H
#define KARST_EDIT_H

#include "karst/model.h"
#include "karst/world.h"

enum {
    KARST_EDIT_CHUNK_LIMIT = 4096, ///< The most chunks that one edit's bounds may touch.
    KARST_BRUSH_LIMIT = 512,       ///< Voxels across a shape that edits ground, on any axis.
};

typedef int32_t karst_shape_kind;
enum { KARST_SHAPE_SPHERE, KARST_SHAPE_BOX, KARST_SHAPE_CAPSULE };

/// In voxels. It holds the voxels whose centres lie in it or on it.
typedef struct karst_shape {
    karst_shape_kind kind;
    karst_vec3 from, to; ///< A sphere's centre is `from`. A box's corners; a capsule's two centres.
    double radius;       ///< Of a sphere or a capsule.
} karst_shape;

/// Like those that make edits, these only fill in a struct: karst_world_edit checks it.
KARST_API karst_shape karst_shape_sphere(karst_vec3 centre, double radius);
KARST_API karst_shape karst_shape_box(karst_vec3 corner, karst_vec3 opposite);
KARST_API karst_shape karst_shape_capsule(karst_vec3 from, karst_vec3 to, double radius);
/// The shape that holds exactly these voxels.
KARST_API karst_shape karst_shape_voxels(karst_box box);

typedef int32_t karst_edit_kind;
enum {
    KARST_EDIT_FILL = 1,
    KARST_EDIT_WRITE_BLOCKS,
    KARST_EDIT_STAMP,
    KARST_EDIT_WRITE_GROUND,
    KARST_EDIT_ADD,
    KARST_EDIT_DIG,
    KARST_EDIT_SMOOTH,
    KARST_EDIT_FLATTEN,
    KARST_EDIT_PAINT,
};

/// Plain data, made by the functions below, whose arguments name the fields that each kind uses.
/// What it points to need last only until karst_world_edit returns.
typedef struct karst_edit {
    karst_edit_kind kind;
    karst_shape shape;
    karst_block block;
    uint8_t material;
    float strength;

    karst_box box;
    const karst_block *blocks;
    const karst_ground *ground;

    const karst_model *model;
    karst_int3 position;
    uint32_t rotation;
    const karst_block *block_map;

    karst_vec3 point, normal;
} karst_edit;

/// Sets the blocks of a shape. Air removes them.
KARST_API karst_edit karst_edit_fill(karst_shape shape, karst_block block);

/// Sets the blocks or the ground of a box from an array: X runs fastest, then Z, then Y.
KARST_API karst_edit karst_edit_write_blocks(karst_box box, const karst_block *blocks);
KARST_API karst_edit karst_edit_write_ground(karst_box box, const karst_ground *ground);

/// Rotation 4 * u + t first tips a model so that its +Y, -Y, +X, -X, +Z or -Z points up, for u from
/// 0 to 5, by the shortest way (-Y about X). It then makes t quarter turns about Y,
/// counter-clockwise from above. So 0 to 3 keep a model upright.
enum { KARST_ROTATION_COUNT = 24 };

/// Sets a block for each of a model's voxels, and leaves the rest alone. The model is rotated, and
/// then the lowest corner of its bounds is put at `position`. `block_map` has a block for each of
/// the 256 palette entries, and air erases. NULL takes the KARST_BLOCK_SOLID type with no glow
/// whose colour is nearest.
KARST_API karst_edit karst_edit_stamp(const karst_model *model, karst_int3 position,
                                      uint32_t rotation, const karst_block *block_map);

/// Makes a shape solid ground. What was solid before keeps its material, unless it lies just under
/// the new surface and would show there.
KARST_API karst_edit karst_edit_add(karst_shape shape, uint8_t material);

/// Takes a shape out of the ground. Blocks stay.
KARST_API karst_edit karst_edit_dig(karst_shape shape);

/// Rounds off the ground in a shape, fading out towards its edge. `strength` runs from 0 to 1.
KARST_API karst_edit karst_edit_smooth(karst_shape shape, float strength);

/// Moves the ground in a shape towards the plane through `point`, whose open side `normal` faces.
/// At a `strength` of 1 it gets there, except where it fades out: in the outer half of the shape,
/// or its outer 8 voxels if that is less. Ground raised out of clear air is of `material`.
KARST_API karst_edit karst_edit_flatten(karst_shape shape, karst_vec3 point, karst_vec3 normal,
                                        float strength, uint8_t material);

/// Sets the material of the ground in a shape, and just under any surface in it. Moves no surface.
KARST_API karst_edit karst_edit_paint(karst_shape shape, uint8_t material);

/// What an edit took away.
typedef struct karst_edit_report {
    uint64_t edit; ///< Its number. Each call of karst_world_edit that succeeds takes the next.
    uint32_t blocks[KARST_BLOCK_TYPE_LIMIT]; ///< Those of each type, air apart, that it replaced.
    uint32_t ground[KARST_MATERIAL_LIMIT];   ///< Voxels of each material that are solid no longer.
} karst_edit_report;

/// Gives KARST_OK if the edit is applied and KARST_QUEUED if it will be. `report` may be NULL. For
/// a queued edit it gets only the number, and the whole of it comes from karst_world_poll_report.
///
/// The part outside the map is left out. Fails with KARST_ERROR_ARGUMENT if none is inside, for a
/// number that is not finite and for an unknown block, and with KARST_ERROR_LIMIT past a limit.
KARST_API karst_result karst_world_edit(karst_world *world, const karst_edit *edit,
                                        karst_edit_report *report, karst_error *error);

/// Fills one voxel, on the same terms.
KARST_API karst_result karst_world_set_block(karst_world *world, karst_int3 voxel,
                                             karst_block block, karst_error *error);

/// Takes the oldest report of an edit that was queued, asked for one, and has since been applied.
KARST_API bool karst_world_poll_report(karst_world *world, karst_edit_report *report);

/// Works, on this thread too, until no edit is queued. It needs no viewer, and takes no events.
KARST_API karst_result karst_world_finish_edits(karst_world *world, karst_error *error);

/// Copies a box, in the order that edits write one; outside the map is air. Gives KARST_NOT_READY,
/// and copies nothing, unless all of it is loaded for queries.
KARST_API karst_result karst_world_read_blocks(const karst_world *world, karst_box box,
                                               karst_block *blocks, karst_error *error);
KARST_API karst_result karst_world_read_ground(const karst_world *world, karst_box box,
                                               karst_ground *ground, karst_error *error);

/// The edits between these two calls are one step of history, and are saved together. Pairs may
/// nest. Both accept NULL.
KARST_API void karst_world_begin_group(karst_world *world);
KARST_API void karst_world_end_group(karst_world *world);

/// Takes back the last step that changed anything, or puts back the last one taken back. Each is
/// applied or queued as an edit is, and gives KARST_DONE if there is no such step. A new edit ends
/// what can be redone, unless it is applied at once and changes nothing. A queued edit counts as a
/// step until it is found to change nothing. Fails with KARST_ERROR_ARGUMENT inside a group.
KARST_API karst_result karst_world_undo(karst_world *world, karst_error *error);
KARST_API karst_result karst_world_redo(karst_world *world, karst_error *error);

/// Leaves nothing to undo or redo, an open group included. Accepts NULL.
KARST_API void karst_world_clear_history(karst_world *world);

#endif
