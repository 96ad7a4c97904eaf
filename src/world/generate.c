// Loading a chunk's layers, from the generator or from their edited form.
#include "base/callback.h"
#include "voxel/ground.h"
#include "world/cells.h"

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

// The generator is asked only about what lies in the map.
static karst_result fill_layer(const karst_world_desc *desc, layer array, karst_error *error) {
    const karst_box part = box_intersection(array.box, desc->map);
    if (!box_is_empty(part)) {
        clear_items(&array, 0, box_volume(part));
        const karst_fill fill = {
            {part.min, box_size(part), 1}, array.blocks, array.ground, desc->simd, NULL};
        TRY_CALLBACK("the generator", &fill.region, error, desc->generator.fill,
                     desc->generator.context, &fill);
    }
    if (!box_encloses(desc->map, array.box)) {
        unpack(&array, part);
    }
    return KARST_OK;
}

static karst_result load_layer(heap *memory, const karst_world_desc *desc, karst_int3 chunk,
                               layer_index index, const uint8_t *bytes, voxels *contents,
                               karst_error *error) {
    const bool is_ground = index == LAYER_GROUND;
    if (!bytes && !(is_ground ? has_ground(desc) : has_blocks(desc))) {
        return KARST_OK;
    }
    void *cells = karst_buffer_create(memory, buffer_of_layer(index));
    if (!cells) {
        return out_of_memory(error);
    }
    set_layer(contents, index, cells);
    const karst_box box = layer_box(index, chunk);
    if (!bytes) {
        const layer array = {box, is_ground ? NULL : cells, is_ground ? cells : NULL,
                             PICK_KERNEL(clear_ground, desc->simd)};
        return fill_layer(desc, array, error);
    }
    if (!karst_decode_cells(bytes, karst_buffer_size(bytes), layout_of(index, box), cells,
                            desc->simd)) {
        return FAIL(error, KARST_ERROR_FORMAT, "the edited chunk %d, %d, %d is damaged", chunk.x,
                    chunk.y, chunk.z);
    }
    return KARST_OK;
}

karst_result karst_voxels_load(heap *memory, const karst_world_desc *desc, karst_int3 chunk,
                               const packed_layers *edited, voxels *contents, karst_error *error) {
    const packed_layers layers = edited ? *edited : (packed_layers){0};
    *contents = air_voxels;
    karst_result result = KARST_OK;
    for (layer_index index = 0; index < LAYERS && result == KARST_OK; index++) {
        result = load_layer(memory, desc, chunk, index, layers.bytes[index], contents, error);
    }
    if (result == KARST_OK) {
        result =
            karst_voxels_derive(memory, desc, chunk, !layers.bytes[LAYER_GROUND], contents, error);
    }
    if (result < 0) {
        karst_voxels_release(memory, contents);
    }
    return result;
}
