// All of an edit but its array or model.
#include "base/coordinates.h"
#include "voxel/edits/recipe.h"
#include "world/network/message.h"

enum {
    EDIT_MARK = 0xE0, // The first byte is this plus the version.
    EDIT_VERSION = 1,
    ONE_BLOCK = 0, // The second is this, or the kind plus 16 times the kind of shape.
};

static bool has_shape(const karst_edit *edit) {
    return !is_write(edit) && edit->kind != KARST_EDIT_STAMP;
}

static void stream_vec3(stream *wire, karst_vec3 *point) {
    karst_stream_real(wire, &point->x);
    karst_stream_real(wire, &point->y);
    karst_stream_real(wire, &point->z);
}

static void stream_shape(stream *wire, karst_shape *shape) {
    stream_vec3(wire, &shape->from);
    if (shape->kind != KARST_SHAPE_SPHERE) {
        stream_vec3(wire, &shape->to);
    }
    if (shape->kind != KARST_SHAPE_BOX) {
        karst_stream_real(wire, &shape->radius);
    }
}

static void stream_one_block(stream *wire, karst_edit *edit) {
    karst_int3 voxel = karst_voxel_at(edit->shape.from);
    karst_stream_int3(wire, &voxel);
    karst_stream_bytes(wire, &edit->block, 1);
    wire->has_failed |= !box_holds(all_coordinates(), voxel);
    if (!wire->has_failed) {
        *edit = karst_edit_fill(karst_shape_voxels(box_of_voxel(voxel)), edit->block);
    }
}

static void stream_settings(stream *wire, karst_edit *edit) {
    const karst_edit_kind kind = edit->kind;
    if (kind == KARST_EDIT_FILL) {
        karst_stream_bytes(wire, &edit->block, 1);
    }
    if (kind == KARST_EDIT_ADD || kind == KARST_EDIT_FLATTEN || kind == KARST_EDIT_PAINT) {
        karst_stream_bytes(wire, &edit->material, 1);
    }
    if (kind == KARST_EDIT_SMOOTH || kind == KARST_EDIT_FLATTEN) {
        karst_stream_bytes(wire, &edit->strength, sizeof edit->strength);
    }
    if (kind == KARST_EDIT_FLATTEN) {
        stream_vec3(wire, &edit->point);
        stream_vec3(wire, &edit->normal);
    }
    if (kind == KARST_EDIT_STAMP) {
        uint64_t rotation = edit->rotation;
        karst_stream_count(wire, &rotation, KARST_ROTATION_COUNT - 1);
        edit->rotation = (uint32_t)rotation;
        edit->position = edit->box.min;
    }
}

static void stream_any_edit(stream *wire, uint8_t form, karst_edit *edit) {
    edit->kind = form % 16;
    edit->shape.kind = form / 16;
    wire->has_failed |= edit->kind < KARST_EDIT_FILL || edit->kind > KARST_EDIT_PAINT ||
                        edit->shape.kind > (has_shape(edit) ? KARST_SHAPE_CAPSULE : 0);
    if (has_shape(edit)) {
        stream_shape(wire, &edit->shape);
    } else {
        karst_stream_int3(wire, &edit->box.min);
        karst_stream_int3(wire, &edit->box.max);
    }
    stream_settings(wire, edit);
}

static uint8_t form_of(const karst_edit *edit) {
    if (karst_fills_one_voxel(edit, all_coordinates())) {
        return ONE_BLOCK;
    }
    return (uint8_t)(edit->kind + (has_shape(edit) ? 16 * edit->shape.kind : 0));
}

karst_result karst_stream_head(stream *wire, karst_edit *edit, karst_error *error) {
    uint8_t tag = EDIT_MARK + EDIT_VERSION, form = form_of(edit);
    karst_stream_bytes(wire, &tag, 1);
    if ((tag & 0xF0) != EDIT_MARK) {
        return FAIL(error, KARST_ERROR_FORMAT, "the bytes are not those of an edit");
    }
    if (tag != EDIT_MARK + EDIT_VERSION) {
        return FAIL(error, KARST_ERROR_FORMAT,
                    "the edit's bytes are of version %d, and this Karst reads version %d",
                    tag - EDIT_MARK, EDIT_VERSION);
    }
    karst_stream_bytes(wire, &form, 1);
    if (form == ONE_BLOCK) {
        stream_one_block(wire, edit);
    } else {
        stream_any_edit(wire, form, edit);
    }
    const bool has_excess = wire->in && has_shape(edit) && wire->at < wire->size;
    return wire->has_failed || has_excess ? malformed_edit(error) : KARST_OK;
}
