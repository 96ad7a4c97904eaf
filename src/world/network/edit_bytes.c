// Encoding edits, and inspecting and applying those that arrive.
#include "karst/network.h"

#include "base/memory.h"
#include "voxel/edits/stamp.h"
#include "world/network/message.h"
#include "world/world.h"

static karst_result write_edit(stream *wire, const karst_world *world, karst_edit edit,
                               karst_error *error) {
    karst_block block_map[KARST_BLOCK_TYPE_LIMIT];
    if (edit.kind == KARST_EDIT_STAMP) {
        TRY(karst_stamp_prepare(&edit, &world->blocks, &edit.box, block_map, error));
    }
    TRY(karst_stream_head(wire, &edit, error));
    if (edit.kind == KARST_EDIT_STAMP) {
        karst_write_model(wire, edit.model, block_map, world->desc.simd);
    } else if (is_write(&edit)) {
        return karst_write_array(wire, &edit, &world->memory.allocator, world->desc.simd, error);
    }
    return KARST_OK;
}

karst_result karst_world_encode_edit(const karst_world *world, const karst_edit *edit, void *bytes,
                                     size_t capacity, size_t *size, karst_error *error) {
    REQUIRE(world && size && (bytes || !capacity), error,
            "the world, the bytes or the place for their size is NULL");
    *size = 0;
    recipe checked;
    TRY(karst_recipe_prepare(&checked, edit, &world->desc, error));
    // The edit as it was given: a recipe's normal would round anew when it was prepared again.
    stream wire = {.out = bytes, .size = capacity};
    TRY(write_edit(&wire, world, *edit, error));
    *size = wire.at;
    if (capacity > 0 && *size > capacity) {
        return FAIL(error, KARST_ERROR_LIMIT,
                    "the edit takes %llu bytes, and there is room for %llu",
                    (unsigned long long)*size, (unsigned long long)capacity);
    }
    return KARST_OK;
}

// An edit as far as it has been read, with all that it points to.
typedef struct arrival {
    stream wire;
    karst_edit edit;
    karst_box bounds;
    void *cells;
    karst_model *model;
    karst_block block_map[KARST_BLOCK_TYPE_LIMIT];
} arrival;

static karst_result read_head(arrival *read, const karst_world *world, const void *bytes,
                              size_t size, karst_error *error) {
    REQUIRE(world && (bytes || !size), error, "the world or the bytes are NULL");
    *read = (arrival){.wire = {.in = bytes, .size = size}};
    if (size == 0) {
        return malformed_edit(error);
    }
    TRY(karst_stream_head(&read->wire, &read->edit, error));
    read->bounds = read->edit.box;
    if (is_write(&read->edit)) {
        return karst_check_array_box(read->bounds, error);
    }
    if (read->edit.kind == KARST_EDIT_STAMP) {
        const bool is_sound =
            !box_is_empty(read->bounds) && box_encloses(all_coordinates(), read->bounds);
        return is_sound ? KARST_OK : malformed_edit(error);
    }
    recipe checked;
    TRY(karst_recipe_prepare(&checked, &read->edit, &world->desc, error));
    read->bounds = box_intersection(box_grown(checked.bounds, checked.margin), world->desc.map);
    return KARST_OK;
}

karst_result karst_world_inspect_edit(const karst_world *world, const void *bytes, size_t size,
                                      karst_edit_info *info, karst_error *error) {
    REQUIRE(info, error, "the place for the edit's info is NULL");
    arrival read;
    TRY(read_head(&read, world, bytes, size, error));
    *info = (karst_edit_info){read.edit.kind, read.bounds, read.edit.block, read.edit.material};
    return KARST_OK;
}

// The whole range of coordinates is one more than fits.
static int32_t length_between(int32_t low, int32_t end) {
    return (int64_t)end - low > INT32_MAX ? INT32_MAX : end - low;
}

static int32_t longest_side(karst_box box) {
    return max_i32(
        length_between(box.min.x, box.max.x),
        max_i32(length_between(box.min.y, box.max.y), length_between(box.min.z, box.max.z)));
}

// A server has judged a stamp by the bounds in its head, so its model must keep to them.
static karst_result read_stamp(arrival *read, const karst_world *world, karst_error *error) {
    TRY(karst_read_model(&read->wire, longest_side(read->bounds), &world->memory.allocator,
                         world->desc.simd, &read->model, read->block_map, error));
    read->edit.model = read->model;
    read->edit.block_map = read->block_map;
    karst_box covered;
    karst_block checked_map[KARST_BLOCK_TYPE_LIMIT];
    TRY(karst_stamp_prepare(&read->edit, &world->blocks, &covered, checked_map, error));
    return box_encloses(read->bounds, covered) ? KARST_OK : malformed_edit(error);
}

static karst_result read_body(arrival *read, const karst_world *world, karst_error *error) {
    if (read->edit.kind == KARST_EDIT_STAMP) {
        TRY(read_stamp(read, world, error));
    } else if (is_write(&read->edit)) {
        TRY(karst_read_array(&read->wire, &read->edit, &world->memory.allocator, world->desc.simd,
                             &read->cells, error));
    }
    return read->wire.at == read->wire.size ? KARST_OK : malformed_edit(error);
}

karst_result karst_world_apply_edit(karst_world *world, const void *bytes, size_t size,
                                    int32_t size_limit, karst_edit_report *report,
                                    karst_error *error) {
    arrival read;
    TRY(read_head(&read, world, bytes, size, error));
    if (longest_side(read.bounds) > size_limit) {
        return FAIL(error, KARST_ERROR_LIMIT, "the edit is %d voxels across; the limit is %d",
                    longest_side(read.bounds), size_limit);
    }
    karst_result result = read_body(&read, world, error);
    if (result == KARST_OK) {
        result = karst_world_edit(world, &read.edit, report, error);
    }
    memory_release(&world->memory.allocator, read.cells);
    karst_model_destroy(read.model);
    return result;
}
