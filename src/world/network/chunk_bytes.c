// Applying a chunk that has arrived, as a write of each of its layers in one edit.
#include "karst/network.h"

#include "base/memory.h"
#include "world/record.h"
#include "world/world.h"

static karst_result malformed_chunk(karst_error *error) {
    return FAIL(error, KARST_ERROR_FORMAT,
                "the chunk's bytes are damaged, cut short or of another version");
}

// The cells last until the next call. The border of ground is left to the neighbours that own it.
static karst_result prepare_layer(karst_world *world, const record_parts *parts, layer_index layer,
                                  recipe *write, karst_error *error) {
    edits *state = &world->edits;
    const karst_box box = layer_box(layer, parts->chunk), own = box_of_chunk(parts->chunk);
    if (!MEMORY_RESERVE(&world->memory.allocator, state->decoded, array_bytes(layer, box))) {
        return out_of_memory(error);
    }
    void *cells = state->decoded;
    if (!karst_record_decode(parts, layer, cells, world->desc.simd)) {
        return malformed_chunk(error);
    }
    karst_cells_copy(&(cell_array){cells, own, layer, 0}, &(cell_array){cells, box, layer, 0}, own);
    const karst_edit edit = layer == LAYER_GROUND ? karst_edit_write_ground(own, cells)
                                                  : karst_edit_write_blocks(own, cells);
    return karst_recipe_prepare(write, &edit, &world->desc, error);
}

static karst_result write_layers(karst_world *world, const record_parts *parts, bool is_trial,
                                 karst_error *error) {
    for (layer_index layer = 0; layer < LAYERS; layer++) {
        if (parts->layers >> layer & 1) {
            recipe write;
            TRY(prepare_layer(world, parts, layer, &write, error));
            TRY(is_trial ? KARST_OK : karst_stage_piece(world, &write, parts->chunk, NULL, error));
        }
    }
    return KARST_OK;
}

karst_result karst_stage_record(karst_world *world, const recipe *arrived, karst_error *error) {
    record_parts parts;
    karst_record_split(arrived->record, arrived->record_size, &parts);
    return write_layers(world, &parts, false, error);
}

static karst_result submit_record(karst_world *world, const record_parts *parts, const void *bytes,
                                  size_t size, karst_error *error) {
    const karst_box bounds = box_intersection(box_of_chunk(parts->chunk), world->desc.map);
    // A chunk just before the map holds only a border of its neighbours' ground.
    if (box_is_empty(bounds)) {
        return KARST_OK;
    }
    // Nothing may be queued that could then fail for good.
    TRY(write_layers(world, parts, true, error));
    // An edit of ground wakes all that one of blocks would, and the neighbours besides.
    const bool of_ground = parts->layers >> LAYER_GROUND & 1;
    const recipe arrived = {.layer = of_ground ? KARST_LAYER_GROUND : KARST_LAYER_BLOCKS,
                            .bounds = bounds,
                            .record = bytes,
                            .record_size = size};
    return karst_submit_recipe(world, &arrived, NULL, error);
}

karst_result karst_world_apply_chunk(karst_world *world, const void *bytes, size_t size,
                                     karst_error *error) {
    REQUIRE(world && (bytes || !size), error, "the world or the bytes are NULL");
    record_parts parts;
    // No sender gives differences: nothing shows that this world has the terrain that they need.
    if (!karst_record_split(bytes, size, &parts) || has_differences(&parts)) {
        return malformed_chunk(error);
    }
    REQUIRE(box_holds(world->columns.extent, parts.chunk), error,
            "chunk (%d, %d, %d) lies outside the map", parts.chunk.x, parts.chunk.y, parts.chunk.z);
    const karst_result result = submit_record(world, &parts, bytes, size, error);
    if (result >= 0) {
        // Older steps are differences from voxels that are no longer there.
        karst_history_forget_all(&world->edits.past);
    }
    return result;
}
