// Where a map's edge cuts through the sea. The walls follow the generated bed, and ignore edits.
#include "voxel/ground.h"
#include "world/far/digest.h"
#include "world/far/sea.h"

enum { STRIP_CELLS = KARST_CHUNK_SIZE * (KARST_CHUNK_SIZE + 1) };

static bool faces_along_x(int32_t side) {
    return side <= KARST_SIDE_POS_X;
}

// The cells of a box that touch one of its upright sides.
static karst_box rim_of(karst_box box, int32_t side) {
    switch (side) {
    case KARST_SIDE_NEG_X: box.max.x = box.min.x + 1; break;
    case KARST_SIDE_POS_X: box.min.x = box.max.x - 1; break;
    case KARST_SIDE_NEG_Z: box.max.z = box.min.z + 1; break;
    default: box.min.z = box.max.z - 1; break;
    }
    return box;
}

// The cells of a chunk that touch a side of the map, under sea level.
static karst_box sunken_rim(const karst_world_desc *desc, int32_t level, karst_int3 chunk,
                            int32_t side) {
    if (!has_sea(desc) || side == KARST_SIDE_NEG_Y || side == KARST_SIDE_POS_Y) {
        return (karst_box){0};
    }
    const karst_box sunken =
        box_coarser(with_heights(desc->map, desc->map.min.y, sea_height(desc)), level);
    return box_intersection(rim_of(sunken, side), box_of_chunk(chunk));
}

bool karst_may_have_sea_wall(const karst_world_desc *desc, int32_t level, karst_int3 chunk,
                             int32_t side) {
    return !box_is_empty(sunken_rim(desc, level, chunk, side));
}

// What tells the bed along a rim. The outermost samples of ground may lie a cell further in.
static karst_box strip_for(const karst_world_desc *desc, int32_t level, layer_index layer,
                           karst_box rim, int32_t side) {
    const karst_box map = karst_far_map(desc, level, layer);
    const karst_int3 inward = {faces_along_x(side) && rim.min.x < map.min.x, 0,
                               !faces_along_x(side) && rim.min.z < map.min.z};
    const karst_box columns =
        box_intersection(box_moved(rim, inward), with_heights(map, rim.min.y, rim.max.y));
    return with_heights(columns, rim.min.y, rim.max.y + 1);
}

static int32_t notches_filled(const far_window *strip, layer_index layer, karst_int3 cell,
                              float iso) {
    const size_t index = box_index(strip->box, cell);
    if (layer == LAYER_BLOCKS) {
        return notches_of(strip->blocks[index], strip->tops[index]);
    }
    const float level = (float)highest_solid_density(iso) + 0.5F;
    const float low = karst_ground_density(strip->ground[index]);
    const float high = karst_ground_density(strip->ground[index + box_area(strip->box)]);
    if (low > level || high < level) {
        return low > level ? 0 : KARST_CELL_NOTCHES;
    }
    return max_i32(1, (int32_t)((level - low) / (high - low) * KARST_CELL_NOTCHES));
}

// In notches over the strip's floor.
static int32_t bed_under(const far_window *strip, layer_index layer, karst_int3 cell, float iso) {
    for (cell.y = strip->box.max.y - 2; cell.y >= strip->box.min.y; cell.y--) {
        const int32_t filled = notches_filled(strip, layer, cell, iso);
        if (filled > 0) {
            return (cell.y - strip->box.min.y) * KARST_CELL_NOTCHES + filled;
        }
    }
    return 0;
}

karst_result karst_find_sea_wall(const far_job *far, karst_int3 chunk, int32_t side,
                                 far_sea_wall *found) {
    const karst_world_desc *desc = far->desc;
    const int32_t level = far->work->level;
    const karst_box rim = sunken_rim(desc, level, chunk, side);
    const int32_t last = rim.max.y - 1, step = 1 << level;
    const int32_t depth = local_of(faces_along_x(side) ? rim.min.x : rim.min.z) + (side & 1);
    const int32_t top = local_of(last) * KARST_CELL_NOTCHES +
                        karst_cell_top(min_i32(sea_height(desc) - last * step, step), step);
    *found = (far_sea_wall){side, depth, top, .block = desc->generator.sea.block};

    const layer_index layer = generates(desc, LAYER_GROUND) ? LAYER_GROUND : LAYER_BLOCKS;
    karst_ground ground[STRIP_CELLS];
    uint8_t blocks[STRIP_CELLS], tops[STRIP_CELLS];
    const far_window strip = {strip_for(desc, level, layer, rim, side), level, ground, blocks,
                              tops};
    if (box_is_empty(strip.box)) {
        return KARST_OK;
    }
    TRY(karst_far_generate(desc, &strip, layer, &far->work->error));
    const int32_t floor = local_of(rim.min.y) * KARST_CELL_NOTCHES;
    const karst_box columns = with_heights(rim, 0, 1);
    FOR_EACH_IN_BOX (cell, columns) {
        const karst_int3 nearest = {max_i32(cell.x, strip.box.min.x), 0,
                                    max_i32(cell.z, strip.box.min.z)};
        const int32_t bed = floor + bed_under(&strip, layer, nearest, desc->iso);
        found->heights[local_of(faces_along_x(side) ? cell.z : cell.x)] = max_i32(top - bed, 0);
    }
    return KARST_OK;
}
