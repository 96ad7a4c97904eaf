// Questions about a world's voxels and light.
#include "base/result.h"
#include "world/cells.h"
#include "world/peek.h"
#include "world/world.h"

#include <math.h>

// A chunk that is loaded for queries.
typedef struct loaded {
    const voxels *contents;
    const karst_light *light;
    bool lags; // Its bits and has_surface are from before its last edits.
} loaded;

static const karst_light full_sun = {.uniform_sun = KARST_FULL_SUN};

static bool find_chunk(const karst_world *world, karst_int3 place, loaded *found) {
    if (!box_holds(world->columns.extent, place)) {
        *found = (loaded){&air_voxels, &full_sun, false};
        return true;
    }
    const chunk_record *record = chunk_find_at(&world->columns, place);
    if (!record || !(record->products & PRODUCT_QUERIES)) {
        return false;
    }
    *found = (loaded){&record->contents, &record->light, false};
    if (record->contents.detail == VOXELS_UNKNOWN) {
        const edited_chunk *edited = archive_find(&world->edits.chunks, place);
        found->contents = &edited->awake;
        found->lags = edited->changed_layers != 0;
    }
    return true;
}

static karst_result find_voxel(const karst_world *world, karst_int3 voxel, const void *answer,
                               loaded *found) {
    if (!world || !answer) {
        return KARST_ERROR_ARGUMENT;
    }
    *found = (loaded){&air_voxels, &full_sun, false};
    return !box_holds(world->desc.map, voxel) || find_chunk(world, coarser(voxel, 6), found)
               ? KARST_OK
               : KARST_NOT_READY;
}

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

karst_result karst_world_get_block(const karst_world *world, karst_int3 voxel, karst_block *block) {
    loaded chunk;
    const karst_result result = find_voxel(world, voxel, block, &chunk);
    if (result == KARST_OK) {
        *block = block_at(chunk.contents, cell_of(voxel));
    }
    return result;
}

karst_result karst_world_get_ground(const karst_world *world, karst_int3 voxel,
                                    karst_ground *sample) {
    loaded chunk;
    const karst_result result = find_voxel(world, voxel, sample, &chunk);
    if (result == KARST_OK) {
        *sample = ground_at(chunk.contents, cell_of(voxel));
    }
    return result;
}

static karst_result read_box(const karst_world *world, cell_array to, karst_error *error) {
    REQUIRE(world && to.cells, error, "the world or the array is NULL");
    REQUIRE(!box_is_empty(to.box), error, "the box is empty: its max must exceed its min");
    REQUIRE(box_encloses(all_coordinates(), to.box), error, "the box must lie between -%d and %d",
            KARST_COORDINATE_LIMIT, KARST_COORDINATE_LIMIT);
    const karst_box all = chunks_of_box(to.box);
    const karst_int3 size = box_size(all);
    if ((double)size.x * size.y * size.z > KARST_EDIT_CHUNK_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "the box touches more than %d chunks",
                    KARST_EDIT_CHUNK_LIMIT);
    }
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

static karst_light_levels levels_at(loaded chunk, karst_int3 cell) {
    const karst_light *light = chunk.light;
    const int32_t index = karst_light_index(cell.x, cell.y, cell.z);
    const bool is_dark = bit_at(chunk.contents->bits[BITS_STOPS_LIGHT], cell);
    return (karst_light_levels){.sun = light->sun ? light->sun[index]
                                                  : (uint8_t)(is_dark ? 0 : light->uniform_sun),
                                .lamps = light->lamps ? light->lamps[index] : 0};
}

karst_result karst_world_get_light(const karst_world *world, karst_int3 voxel,
                                   karst_light_levels *light) {
    loaded chunk;
    const karst_result result = find_voxel(world, voxel, light, &chunk);
    if (result == KARST_OK) {
        *light = levels_at(chunk, cell_of(voxel));
    }
    return result;
}

// Among the 2 x 2 x 2 voxels around a point, those that can be reached from `reached` through the
// `open` ones. Bit 0 of a voxel's number is X, bit 1 is Y and bit 2 is Z.
static uint32_t reachable(uint32_t reached, uint32_t open) {
    for (int step = 0; step < 4; step++) {
        reached |= open & ((reached & 0x55) << 1 | (reached & 0xAA) >> 1 | (reached & 0x33) << 2 |
                           (reached & 0xCC) >> 2 | (reached & 0x0F) << 4 | reached >> 4);
    }
    return reached & open;
}

karst_result karst_world_sample_light(const karst_world *world, karst_vec3 point,
                                      karst_light_sample *light) {
    if (!isfinite(point.x) || !isfinite(point.y) || !isfinite(point.z)) {
        return KARST_ERROR_ARGUMENT;
    }
    const karst_vec3 low = {point.x - 0.5, point.y - 0.5, point.z - 0.5};
    const karst_int3 first = karst_voxel_at(low);
    const double share[3] = {low.x - floor(low.x), low.y - floor(low.y), low.z - floor(low.z)};
    karst_light_levels levels[8];
    double weights[8];
    uint32_t open = 0;
    uint32_t nearest = 0;
    for (int32_t i = 0; i < 8; i++) {
        const karst_int3 voxel = {first.x + (i & 1), first.y + (i >> 1 & 1), first.z + (i >> 2)};
        loaded chunk;
        const karst_result result = find_voxel(world, voxel, light, &chunk);
        if (result != KARST_OK) {
            return result;
        }
        levels[i] = levels_at(chunk, cell_of(voxel));
        open |= (uint32_t)!bit_at(chunk.contents->bits[BITS_STOPS_LIGHT], cell_of(voxel)) << i;
        weights[i] = (i & 1 ? share[0] : 1 - share[0]) * (i & 2 ? share[1] : 1 - share[1]) *
                     (i & 4 ? share[2] : 1 - share[2]);
        nearest = weights[i] > weights[nearest] ? (uint32_t)i : nearest;
    }
    const uint32_t used = reachable(1U << nearest, open);
    double total = 0;
    for (int i = 0; i < 8; i++) {
        total += used >> i & 1 ? weights[i] : 0;
    }
    // Summed in doubles, since floats would round to a little over the highest level.
    double sun = 0, lamps[KARST_COLOUR_COUNT] = {0};
    for (int i = 0; i < 8 && total > 0; i++) {
        const double weight = used >> i & 1 ? weights[i] / total : 0;
        sun += weight * levels[i].sun;
        for (uint32_t colour = 0; colour < KARST_COLOUR_COUNT; colour++) {
            lamps[colour] += weight * karst_glow_level(levels[i].lamps, colour);
        }
    }
    *light = (karst_light_sample){(float)sun, {(float)lamps[0], (float)lamps[1], (float)lamps[2]}};
    return KARST_OK;
}
