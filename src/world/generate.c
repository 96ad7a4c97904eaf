// Loading a chunk's layers, from the generator or from their edited form.
#include "base/callback.h"
#include "base/memory.h"
#include "voxel/ground.h"
#include "world/record.h"

#include <string.h>

// Either layer's array, over a box.
typedef struct layer {
    karst_box box;
    karst_block *blocks;
    karst_ground *ground;
    void (*clear_ground)(karst_ground *ground, size_t count);
} layer;

static void clear_items(const layer *array, size_t first, size_t end) {
    if (array->blocks) {
        memset(array->blocks + first, KARST_AIR, end - first);
    } else {
        array->clear_ground(array->ground + first, end - first);
    }
}

static void move_items(const layer *array, size_t to, size_t from, size_t count) {
    if (array->blocks) {
        memmove(array->blocks + to, array->blocks + from, count);
    } else {
        memmove(array->ground + to, array->ground + from, count * sizeof *array->ground);
    }
}

// Moves the items of `part`, packed at the start of the array, to their places, with air between.
// Each moves toward the end, so going backward overwrites none that has yet to move.
static void unpack(const layer *array, karst_box part) {
    const size_t width = (size_t)box_size(part).x;
    size_t from = box_is_empty(part) ? 0 : box_volume(part);
    size_t done = box_volume(array->box);
    for (int32_t y = part.max.y - 1; from > 0; y--) {
        for (int32_t z = part.max.z - 1; z >= part.min.z; z--) {
            const size_t to = box_index(array->box, (karst_int3){part.min.x, y, z});
            from -= width;
            move_items(array, to, from, width);
            clear_items(array, to + width, done);
            done = to;
        }
    }
    clear_items(array, 0, done);
}

karst_result karst_cells_generate(const karst_world_desc *desc, const cell_array *to,
                                  karst_box part, karst_int3 origin, int32_t step,
                                  karst_error *error) {
    const bool is_ground = to->layer == LAYER_GROUND;
    const layer array = {to->box, is_ground ? NULL : to->cells, is_ground ? to->cells : NULL,
                         PICK_KERNEL(clear_ground, desc->simd)};
    if (!box_is_empty(part)) {
        clear_items(&array, 0, box_volume(part));
        const karst_fill fill = {
            {origin, box_size(part), step}, array.blocks, array.ground, desc->simd, NULL};
        TRY_CALLBACK("the generator", &fill.region, error, desc->generator.fill,
                     desc->generator.context, &fill);
    }
    if (!box_encloses(part, array.box)) {
        unpack(&array, part);
    }
    return KARST_OK;
}

karst_result karst_cells_generate_part(const karst_world_desc *desc, const cell_array *to,
                                       karst_box wanted, karst_error *error) {
    const karst_box part = generates(desc, to->layer)
                               ? box_intersection(box_intersection(to->box, wanted), desc->map)
                               : (karst_box){0};
    return karst_cells_generate(desc, to, part, part.min, 1, error);
}

// A world may show only a part of the map that its store was written in.
static void clear_outside_map(const karst_world_desc *desc, const cell_array *cells) {
    const cell_array air = {NULL, cells->box, cells->layer,
                            cells->layer == LAYER_GROUND ? KARST_GROUND_AIR : KARST_AIR};
    const karst_box all = cells->box, map = desc->map;
    const karst_box slabs[] = {
        {all.min, {map.min.x, all.max.y, all.max.z}}, {{map.max.x, all.min.y, all.min.z}, all.max},
        {all.min, {all.max.x, map.min.y, all.max.z}}, {{all.min.x, map.max.y, all.min.z}, all.max},
        {all.min, {all.max.x, all.max.y, map.min.z}}, {{all.min.x, all.min.y, map.max.z}, all.max},
    };
    for (size_t i = 0; i < COUNT_OF(slabs); i++) {
        if (!box_is_empty(slabs[i])) {
            karst_cells_copy(cells, &air, slabs[i]);
        }
    }
}

static karst_result load_layer(heap *memory, const karst_world_desc *desc, karst_int3 chunk,
                               layer_index index, const record_parts *edited, voxels *contents,
                               karst_error *error) {
    const bool is_edited = edited->layers >> index & 1;
    if (!is_edited && !generates(desc, index)) {
        return KARST_OK;
    }
    void *cells = karst_buffer_create(memory, buffer_of_layer(index));
    if (!cells) {
        return out_of_memory(error);
    }
    set_layer(contents, index, cells);
    const cell_array to = {cells, layer_box(index, chunk), index, 0};
    if (!is_edited) {
        return karst_cells_generate_whole(desc, &to, error);
    }
    const karst_result result = karst_record_load(edited, &to, to.box, memory, desc, error);
    if (result == KARST_OK) {
        clear_outside_map(desc, &to);
    }
    return result;
}

karst_result karst_voxels_load(heap *memory, const karst_world_desc *desc, karst_int3 chunk,
                               const record_parts *edited, voxels *contents, karst_error *error) {
    *contents = air_voxels;
    contents->recorded = edited->layers;
    karst_result result = KARST_OK;
    for (layer_index index = 0; index < LAYERS && result == KARST_OK; index++) {
        result = load_layer(memory, desc, chunk, index, edited, contents, error);
    }
    if (result == KARST_OK) {
        const bool forgets_air = !(edited->layers >> LAYER_GROUND & 1);
        result = karst_voxels_derive(memory, desc, chunk, forgets_air, contents, error);
        // It blames the generator for blocks that the table lacks.
        const bool is_unknown =
            result == KARST_ERROR_GENERATOR && edited->layers >> LAYER_BLOCKS & 1;
        result = is_unknown ? RECORD_UNDECODABLE : result;
    }
    if (result != KARST_OK) {
        karst_voxels_release(memory, contents);
    }
    return result;
}
