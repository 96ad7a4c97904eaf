#include "voxel/edits/stamp.h"

#include "base/coordinates.h"
#include "base/result.h"
#include "voxel/model_bricks.h"

// Along one of the world's axes, a voxel lands at offset + sign * its coordinate on `model_axis`.
typedef struct axis_map {
    int32_t model_axis, sign;
    int64_t offset, length;
} axis_map;

typedef struct placement {
    axis_map axes[3];
} placement;

static int32_t on_axis(karst_int3 point, int32_t axis) {
    return axis == 0 ? point.x : axis == 1 ? point.y : point.z;
}

static placement placement_of(const karst_edit *stamp) {
    // The model's direction that each of the world's axes takes.
    enum { X = 1, Y, Z };
    static const karst_int3 tipped[] = {{X, Y, Z},  {X, -Y, -Z}, {-Y, X, Z},
                                        {Y, -X, Z}, {X, Z, -Y},  {X, -Z, Y}};
    karst_int3 taken = tipped[stamp->rotation / 4];
    for (uint32_t turn = 0; turn < stamp->rotation % 4; turn++) {
        taken = (karst_int3){taken.z, taken.y, -taken.x};
    }
    const karst_box bounds = stamp->model->info.bounds;
    placement place;
    for (int32_t axis = 0; axis < 3; axis++) {
        const int32_t sign = on_axis(taken, axis) < 0 ? -1 : 1;
        const int32_t from = sign * on_axis(taken, axis) - X;
        const int64_t low = on_axis(bounds.min, from), end = on_axis(bounds.max, from);
        const int64_t offset = on_axis(stamp->position, axis) + (sign > 0 ? -low : end - 1);
        place.axes[axis] = (axis_map){from, sign, offset, end - low};
    }
    return place;
}

karst_result karst_stamp_prepare(const karst_edit *stamp, const karst_block_table *table,
                                 karst_box *covered, karst_block *block_map, karst_error *error) {
    REQUIRE(stamp->model, error, "the stamp's model is NULL");
    REQUIRE(stamp->model->brick_count, error, "the stamp's model has no voxels");
    REQUIRE(stamp->rotation < KARST_ROTATION_COUNT, error, "the rotation must be 0 to %d, not %u",
            KARST_ROTATION_COUNT - 1, stamp->rotation);
    const placement place = placement_of(stamp);
    int32_t ends[3];
    for (int32_t axis = 0; axis < 3; axis++) {
        const int64_t start = on_axis(stamp->position, axis), end = start + place.axes[axis].length;
        if (start < -KARST_COORDINATE_LIMIT || end > KARST_COORDINATE_LIMIT) {
            return FAIL(error, KARST_ERROR_LIMIT, "the stamp reaches past the coordinate limit");
        }
        ends[axis] = (int32_t)end;
    }
    *covered = (karst_box){stamp->position, {ends[0], ends[1], ends[2]}};
    if (!stamp->block_map) {
        return karst_match_colours(stamp->model, table, block_map, error);
    }
    for (uint32_t entry = 1; entry < KARST_BLOCK_TYPE_LIMIT; entry++) {
        REQUIRE(stamp->block_map[entry] < table->count, error,
                "the block map gives unknown block %u for entry %u: the table has %u types",
                stamp->block_map[entry], entry, table->count);
    }
    memcpy(block_map, stamp->block_map, KARST_BLOCK_TYPE_LIMIT);
    return KARST_OK;
}

// The model's voxels that land in a box.
static karst_box source_of(const placement *place, karst_box box) {
    int32_t low[3] = {0}, end[3] = {0};
    for (int32_t axis = 0; axis < 3; axis++) {
        const axis_map map = place->axes[axis];
        const int32_t a = (int32_t)((on_axis(box.min, axis) - map.offset) * map.sign);
        const int32_t b = (int32_t)((on_axis(box.max, axis) - 1 - map.offset) * map.sign);
        low[map.model_axis] = min_i32(a, b);
        end[map.model_axis] = max_i32(a, b) + 1;
    }
    return (karst_box){{low[0], low[1], low[2]}, {end[0], end[1], end[2]}};
}

karst_box karst_stamp_source(const karst_edit *stamp, karst_box box) {
    const placement place = placement_of(stamp);
    return source_of(&place, box);
}

karst_box karst_stamp_bricks(const karst_edit *stamp, karst_box box) {
    return box_coarser(karst_stamp_source(stamp, box), BRICK_LEVEL);
}

bool karst_stamp_lands_in(const karst_edit *stamp, karst_box box) {
    const karst_model *model = stamp->model;
    return karst_model_next_brick(model, karst_stamp_bricks(stamp, box), 0) < model->brick_count;
}

// A model's voxel has index first + the sum of its coordinates times `steps` in a piece's arrays.
typedef struct indexing {
    int64_t first, steps[3];
} indexing;

static indexing indexing_of(const placement *place, karst_box piece) {
    const karst_int3 size = box_size(piece);
    const int64_t pitches[3] = {1, size.x * size.z, size.x};
    indexing index = {0};
    for (int32_t axis = 0; axis < 3; axis++) {
        const axis_map map = place->axes[axis];
        index.first += (map.offset - on_axis(piece.min, axis)) * pitches[axis];
        index.steps[map.model_axis] = map.sign * pitches[axis];
    }
    return index;
}

static void stamp_brick(const placed_brick *placed, karst_box source, indexing index,
                        const karst_block *block_map, const karst_block *before,
                        karst_block *changes) {
    const karst_int3 low = box_of_brick(placed->at).min;
    const karst_box used = {{0, placed->bottom, 0},
                            {KARST_BRICK_SIZE, placed->top, KARST_BRICK_SIZE}};
    const karst_box part = box_intersection(box_moved(used, low), source);
    for (int32_t y = part.min.y; y < part.max.y; y++) {
        for (int32_t z = part.min.z; z < part.max.z; z++) {
            const karst_block *row = voxel_in_brick(placed->voxels, (karst_int3){0, y, z});
            if (brick_row(placed->voxels, y - low.y, z - low.z) == 0) {
                continue;
            }
            for (int32_t x = part.min.x; x < part.max.x; x++) {
                const int64_t at =
                    index.first + x * index.steps[0] + y * index.steps[1] + z * index.steps[2];
                const karst_block entry = row[x - low.x];
                const karst_block change = before[at] ^ block_map[entry];
                changes[at] = entry == KARST_AIR ? 0 : change;
            }
        }
    }
}

void karst_stamp_run(const karst_edit *stamp, const karst_block *block_map, karst_box piece,
                     const karst_block *before, karst_block *changes) {
    const karst_model *model = stamp->model;
    const placement place = placement_of(stamp);
    const karst_box source = source_of(&place, piece), range = box_coarser(source, BRICK_LEVEL);
    const indexing index = indexing_of(&place, piece);
    memset(changes, 0, box_volume(piece));
    FOR_EACH_BRICK(each, model, range) {
        stamp_brick(&model->bricks[each], source, index, block_map, before, changes);
    }
}
