// Questions about a world's voxels.
#include "world/query.h"
#include "base/result.h"
#include "world/cells.h"
#include "world/peek.h"

bool karst_world_peek(const karst_world *world, karst_int3 chunk, chunk_view *view) {
    loaded found;
    if (!find_chunk(world, chunk, &found)) {
        return false;
    }
    const voxels *contents = found.contents;
    *view = (chunk_view){
        .blocks = contents->blocks,
        .ground = contents->ground,
        .filled = found.lags && contents->blocks ? karst_bits_full() : contents->bits[BITS_FILLED],
        .solid =
            found.lags && contents->ground ? karst_bits_full() : contents->bits[BITS_STOPS_LIGHT],
        .uniform_block = contents->uniform_block,
        .uniform_ground = contents->uniform_ground,
        .may_have_surface = found.lags ? contents->ground != NULL : contents->has_surface};
    return true;
}

static karst_box chunks_in(karst_box box, karst_box limit) {
    box = box_intersection(box, limit);
    return box_is_empty(box) ? box : chunks_of_box(box);
}

static bool are_loaded(const karst_world *world, karst_box chunks) {
    loaded found;
    FOR_EACH_IN_BOX (at, chunks) {
        if (!find_chunk(world, at, &found)) {
            return false;
        }
    }
    return true;
}

bool karst_world_is_ready(const karst_world *world, karst_box box) {
    return world && are_loaded(world, chunks_in(box, meshed_box(&world->desc)));
}

karst_result karst_world_get_block(const karst_world *world, karst_int3 voxel, karst_block *block,
                                   karst_error *error) {
    TRY(check_query(world, block, error));
    loaded chunk;
    if (!find_voxel(world, voxel, &chunk)) {
        return KARST_NOT_READY;
    }
    *block = block_at(chunk.contents, cell_of(voxel));
    return KARST_OK;
}

karst_result karst_world_get_ground(const karst_world *world, karst_int3 voxel,
                                    karst_ground *sample, karst_error *error) {
    TRY(check_query(world, sample, error));
    loaded chunk;
    if (!find_voxel(world, voxel, &chunk)) {
        return KARST_NOT_READY;
    }
    *sample = ground_at(chunk.contents, cell_of(voxel));
    return KARST_OK;
}

static karst_result read_box(const karst_world *world, cell_array to, karst_error *error) {
    REQUIRE(world && to.cells, error, "the world or the array is NULL");
    TRY(karst_check_array_box(to.box, error));
    const karst_box all = chunks_of_box(to.box);
    const karst_box chunks = chunks_in(to.box, world->desc.map);
    if (!are_loaded(world, chunks)) {
        return KARST_NOT_READY;
    }
    FOR_EACH_IN_BOX (at, all) {
        loaded chunk = {.contents = &air_voxels};
        if (box_holds(chunks, at)) {
            find_chunk(world, at, &chunk);
        }
        const cell_array from = layer_cells(chunk.contents, to.layer, at);
        karst_cells_copy(&to, &from, box_of_chunk(at));
    }
    return KARST_OK;
}

karst_result karst_world_read_blocks(const karst_world *world, karst_box box, karst_block *blocks,
                                     karst_error *error) {
    return read_box(world, (cell_array){blocks, box, LAYER_BLOCKS, 0}, error);
}

karst_result karst_world_read_ground(const karst_world *world, karst_box box, karst_ground *ground,
                                     karst_error *error) {
    return read_box(world, (cell_array){ground, box, LAYER_GROUND, 0}, error);
}
