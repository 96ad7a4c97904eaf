// Checking an edit, and finding what it may change.
#include "base/coordinates.h"
#include "voxel/edits/kinds.h"
#include "voxel/edits/shape.h"
#include "voxel/edits/stamp.h"
#include "voxel/ground.h"

#include <float.h>

static bool is_finite(karst_vec3 point) {
    return vec_is_within(point, DBL_MAX);
}

static karst_result check_point(karst_vec3 point, const char *name, karst_error *error) {
    if (vec_is_within(point, KARST_COORDINATE_LIMIT)) {
        return KARST_OK;
    }
    REQUIRE(is_finite(point), error, "%s (%g, %g, %g) is not finite", name, point.x, point.y,
            point.z);
    return FAIL(error, KARST_ERROR_LIMIT, "%s (%.10g, %.10g, %.10g) is past the coordinate limit",
                name, point.x, point.y, point.z);
}

// Also sets the fields that its kind does not use, so that a sphere is a capsule of no length.
static karst_result check_shape(karst_shape *shape, karst_error *error) {
    REQUIRE(shape->kind >= KARST_SHAPE_SPHERE && shape->kind <= KARST_SHAPE_CAPSULE, error,
            "%d is not a kind of shape", shape->kind);
    if (shape->kind == KARST_SHAPE_SPHERE) {
        shape->to = shape->from;
    } else if (shape->kind == KARST_SHAPE_BOX) {
        shape->radius = 0;
    }
    TRY(check_point(shape->from, "the shape's point", error));
    TRY(check_point(shape->to, "the shape's point", error));
    REQUIRE(isfinite(shape->radius) && shape->radius >= 0, error,
            "the radius must be finite and 0 or more, not %g", shape->radius);
    if (shape->radius > KARST_COORDINATE_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "a radius of %g is past the coordinate limit",
                    shape->radius);
    }
    return KARST_OK;
}

// `box` is not empty, and lies within the coordinate limit.
static karst_result check_chunk_count(karst_box box, const char *name, karst_error *error) {
    const karst_int3 chunks = box_size(chunks_of_box(box));
    const double count = (double)chunks.x * chunks.y * chunks.z;
    if (count > KARST_EDIT_CHUNK_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "%s touches %.0f chunks; the limit is %d", name,
                    count, KARST_EDIT_CHUNK_LIMIT);
    }
    return KARST_OK;
}

karst_result karst_check_array_box(karst_box box, karst_error *error) {
    REQUIRE(!box_is_empty(box), error,
            "the box is empty: its max must exceed its min on each axis");
    if (!box_encloses(all_coordinates(), box)) {
        return FAIL(error, KARST_ERROR_LIMIT, "the box reaches past the coordinate limit");
    }
    return check_chunk_count(box, "the box", error);
}

static karst_result check_in_map(karst_box box, karst_box map, karst_error *error) {
    REQUIRE(!box_is_empty(box_intersection(box, map)), error,
            "the edit at (%d, %d, %d) lies wholly outside the map", box.min.x, box.min.y,
            box.min.z);
    return KARST_OK;
}

static karst_result check_block(karst_block block, const karst_block_table *table,
                                karst_error *error) {
    REQUIRE(block < table->count, error, "block %u is unknown: the table has %u types", block,
            table->count);
    return KARST_OK;
}

// A shape that slips between the centres of voxels still has a place.
static karst_box voxels_at(const karst_shape *shape) {
    const karst_box box = centres_in(extent_of(shape, 0));
    return box_is_empty(box) ? centres_in(extent_of(shape, 0.5)) : box;
}

static karst_result prepare_fill(recipe *prepared, const karst_block_table *table,
                                 karst_error *error) {
    TRY(check_shape(&prepared->edit.shape, error));
    prepared->bounds = voxels_at(&prepared->edit.shape);
    return check_block(prepared->edit.block, table, error);
}

static karst_result prepare_write(recipe *prepared, const karst_block_table *table,
                                  karst_error *error) {
    const karst_edit *edit = &prepared->edit;
    const bool of_blocks = edit->kind == KARST_EDIT_WRITE_BLOCKS;
    REQUIRE(of_blocks ? edit->blocks != NULL : edit->ground != NULL, error,
            "the array to write is NULL");
    TRY(karst_check_array_box(edit->box, error));
    prepared->bounds = edit->box;
    if (!of_blocks) {
        return KARST_OK;
    }
    const size_t count = box_volume(edit->box);
    return check_block(PICK_KERNEL(highest_block, prepared->simd)(edit->blocks, count), table,
                       error);
}

// Also scales the normal to unit length.
static karst_result check_plane(karst_edit *edit, karst_error *error) {
    TRY(check_point(edit->point, "the plane's point", error));
    const karst_vec3 normal = edit->normal;
    REQUIRE(is_finite(normal) && vec_reach(normal) > 0, error,
            "the plane's normal must be finite and not zero, not (%g, %g, %g)", normal.x, normal.y,
            normal.z);
    const vec scaled = vec_rescaled(normal);
    const double length = vec_length(scaled);
    edit->normal = (karst_vec3){scaled.x / length, scaled.y / length, scaled.z / length};
    return KARST_OK;
}

// How far outside its shape a brush may change samples.
static double reach_of(const recipe *brush) {
    const double last_solid = highest_solid_density(brush->iso);
    switch (brush->edit.kind) {
    case KARST_EDIT_ADD: return (KARST_GROUND_AIR - last_solid) / KARST_DENSITY_PER_STEP;
    case KARST_EDIT_DIG: return (last_solid + 1) / KARST_DENSITY_PER_STEP;
    case KARST_EDIT_PAINT: return SKIN_DEPTH;
    default: return 0;
    }
}

static karst_result prepare_brush(recipe *prepared, karst_box map, karst_error *error) {
    karst_edit *edit = &prepared->edit;
    TRY(check_shape(&edit->shape, error));
    const extent space = extent_of(&edit->shape, 0);
    const double across =
        greater(greater(length_of(space.x), length_of(space.y)), length_of(space.z));
    if (across > KARST_BRUSH_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "the brush is %g voxels across; the limit is %d",
                    across, KARST_BRUSH_LIMIT);
    }
    if (edit->kind == KARST_EDIT_SMOOTH || edit->kind == KARST_EDIT_FLATTEN) {
        REQUIRE(edit->strength >= 0 && edit->strength <= 1, error,
                "the strength must be 0 to 1, not %g", (double)edit->strength);
    }
    if (edit->kind == KARST_EDIT_FLATTEN) {
        TRY(check_plane(edit, error));
    }
    const karst_box own = voxels_at(&edit->shape);
    prepared->bounds = box_union(own, centres_in(extent_of(&edit->shape, reach_of(prepared))));
    prepared->margin = edit->kind == KARST_EDIT_SMOOTH || edit->kind == KARST_EDIT_PAINT;
    return check_in_map(own, map, error);
}

static bool spans_one_voxel(double from, double to, int32_t low, int32_t end) {
    return from >= low && from < end && from == (int32_t)from && to == from + 1;
}

bool karst_fills_one_voxel(const karst_edit *edit, karst_box map) {
    const karst_shape *shape = &edit->shape;
    return edit->kind == KARST_EDIT_FILL && shape->kind == KARST_SHAPE_BOX &&
           spans_one_voxel(shape->from.x, shape->to.x, map.min.x, map.max.x) &&
           spans_one_voxel(shape->from.y, shape->to.y, map.min.y, map.max.y) &&
           spans_one_voxel(shape->from.z, shape->to.z, map.min.z, map.max.z);
}

static karst_result prepare_kind(recipe *prepared, karst_box map, const karst_block_table *table,
                                 karst_error *error) {
    switch (prepared->edit.kind) {
    case KARST_EDIT_FILL: return prepare_fill(prepared, table, error);
    case KARST_EDIT_WRITE_BLOCKS:
    case KARST_EDIT_WRITE_GROUND: return prepare_write(prepared, table, error);
    case KARST_EDIT_STAMP:
        return karst_stamp_prepare(&prepared->edit, table, &prepared->bounds, prepared->block_map,
                                   error);
    case KARST_EDIT_ADD:
    case KARST_EDIT_DIG:
    case KARST_EDIT_SMOOTH:
    case KARST_EDIT_FLATTEN:
    case KARST_EDIT_PAINT: return prepare_brush(prepared, map, error);
    default:
        return FAIL(error, KARST_ERROR_ARGUMENT, "%d is not a kind of edit", prepared->edit.kind);
    }
}

karst_result karst_recipe_prepare(recipe *prepared, const karst_edit *edit,
                                  const karst_world_desc *desc, karst_error *error) {
    REQUIRE(edit, error, "the edit is NULL");
    // Field by field, since clearing the block map would take longer than setting one block.
    prepared->edit = *edit;
    prepared->layer =
        edit->kind < KARST_EDIT_WRITE_GROUND ? KARST_LAYER_BLOCKS : KARST_LAYER_GROUND;
    prepared->margin = 0;
    prepared->whole = NULL;
    prepared->iso = desc->iso;
    prepared->simd = desc->simd;
    prepared->record = prepared->copy = NULL;
    const karst_block_table *table = desc->blocks ? desc->blocks : karst_default_blocks();
    prepared->sets_one_block = karst_fills_one_voxel(edit, desc->map) && edit->block < table->count;
    if (prepared->sets_one_block) {
        const karst_vec3 low = edit->shape.from;
        prepared->bounds =
            box_of_voxel((karst_int3){(int32_t)low.x, (int32_t)low.y, (int32_t)low.z});
        return KARST_OK;
    }
    TRY(prepare_kind(prepared, desc->map, table, error));
    TRY(check_in_map(prepared->bounds, desc->map, error));
    prepared->bounds = box_intersection(prepared->bounds, desc->map);
    return check_chunk_count(prepared->bounds, "the edit", error);
}
