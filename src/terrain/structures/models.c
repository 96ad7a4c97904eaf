// A user's model as a structure.
#include "terrain/structures/kinds.h"
#include "voxel/edits/stamp.h"
#include "voxel/model_bricks.h"

enum { PIECE = 16 }; // The side of the cubes in which a model is stamped.

static uint32_t turn_of(const placed *what) {
    uint32_t turns = what->entry->turns;
    for (int32_t skip = roll_below(what->seed, 0, __builtin_popcount(turns)); skip > 0; skip--) {
        turns &= turns - 1;
    }
    return (uint32_t)__builtin_ctz(turns);
}

static void stamp_piece(const canvas *on, const karst_edit *stamp, karst_box piece) {
    // What a stamp changes in air is its own blocks.
    static const karst_block air[PIECE * PIECE * PIECE];
    karst_block blocks[PIECE * PIECE * PIECE];
    if (!karst_stamp_lands_in(stamp, piece)) {
        return;
    }
    karst_stamp_run(stamp, stamp->block_map, piece, air, blocks);
    const karst_block *from = blocks;
    const int32_t width = box_size(piece).x;
    for (int32_t y = piece.min.y; y < piece.max.y; y++) {
        for (int32_t z = piece.min.z; z < piece.max.z; z++, from += width) {
            karst_block *row = on->fill->blocks + index_on(on, (karst_int3){piece.min.x, y, z});
            for (int32_t x = 0; x < width; x++) {
                row[x] = from[x] == KARST_AIR ? row[x] : from[x];
            }
        }
    }
}

static void stamp_near(const canvas *on, const karst_edit *stamp, karst_box covered) {
    const karst_box box = box_intersection(covered, on->clip);
    for (int32_t y = box.min.y; y < box.max.y; y += PIECE) {
        for (int32_t z = box.min.z; z < box.max.z; z += PIECE) {
            for (int32_t x = box.min.x; x < box.max.x; x += PIECE) {
                const karst_box cube = {{x, y, z}, {x + PIECE, y + PIECE, z + PIECE}};
                stamp_piece(on, stamp, box_intersection(cube, box));
            }
        }
    }
}

// Takes a column from the model's own coarse levels, in which thin walls last.
static void stamp_far_column(const canvas *on, const karst_edit *stamp, karst_int3 column) {
    const int32_t step = step_of(on), height = on->clip.max.y - on->clip.min.y;
    const karst_xz at = place_of_column(on, column);
    const karst_int3 foot = {at.x, on->clip.min.y, at.z};
    karst_block entries[KARST_STRUCTURE_HEIGHT_LIMIT / 2] = {KARST_AIR};
    uint8_t tops[KARST_STRUCTURE_HEIGHT_LIMIT / 2] = {0};
    const karst_fill cells = {.region = {karst_stamp_source(stamp, box_of_voxel(foot)).min,
                                         {1, (height + step - 1) / step, 1},
                                         step},
                              .blocks = entries,
                              .tops = tops};
    karst_model_fill_far(stamp->model, &cells);
    const int32_t floor = on->what.root.y + foot.y;
    for (int32_t cell = 0; cell < cells.region.size.y; cell++) {
        const karst_block block = stamp->block_map[entries[cell]];
        const int32_t top = cell * step + max_i32(tops[cell] * step / KARST_CELL_NOTCHES, 1);
        if (entries[cell] != KARST_AIR && block != KARST_AIR) {
            karst_paint_cells(on->fill, column, floor + cell * step, floor + min_i32(top, height),
                              block);
        }
    }
}

void karst_draw_model(const canvas *on) {
    const karst_structure *entry = on->what.entry;
    const uint32_t turn = turn_of(&on->what);
    const karst_int3 own = box_size(entry->model->info.bounds);
    const karst_int3 size = turn % 2 ? (karst_int3){own.z, own.y, own.x} : own;
    const karst_int3 corner = {-size.x / 2, -entry->sink, -size.z / 2};
    const karst_edit stamp = karst_edit_stamp(entry->model, corner, turn, entry->block_map);
    const karst_box covered = box_moved((karst_box){.max = size}, corner);
    if (step_of(on) == 1) {
        stamp_near(on, &stamp, covered);
        return;
    }
    const karst_box columns = karst_columns_under(on, box_grown(covered, step_of(on)));
    FOR_EACH_IN_BOX (column, columns) {
        stamp_far_column(on, &stamp, column);
    }
}
