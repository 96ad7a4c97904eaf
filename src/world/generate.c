// From a generator to a chunk's voxels and their bits.
#include "base/callback.h"
#include "base/coordinates.h"
#include "voxel/blocks_range.h"
#include "voxel/ground.h"
#include "world/voxels.h"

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

static const uint32_t role_flags[BITS_ROLES] = {
    [BITS_HIDES_FACES] = KARST_BLOCK_HIDES_FACES,
    [BITS_STOPS_LIGHT] = KARST_BLOCK_STOPS_LIGHT,
    [BITS_CASTS_SHADOW] = KARST_BLOCK_STOPS_LIGHT | KARST_BLOCK_STOPS_SUN,
};

static bool has_role(const karst_block_table *table, int block, bits_role role) {
    return role == BITS_FILLED ? block != KARST_AIR : table->types[block].flags & role_flags[role];
}

// The first role that marks the same blocks of the range as this one; at worst, itself.
static bits_role first_alike(const karst_block_table *table, block_range range, bits_role role) {
    for (bits_role other = 0; other < role; other++) {
        int block = range.lowest;
        while (block <= range.highest &&
               has_role(table, block, other) == has_role(table, block, role)) {
            block++;
        }
        if (block > range.highest) {
            return other;
        }
    }
    return role;
}

static karst_result mark_blocks(heap *memory, const karst_world_desc *desc, block_range range,
                                bits_role role, voxels *contents, karst_error *error) {
    const bits_role alike = first_alike(desc->blocks, range, role);
    if (alike != role) {
        contents->bits[role] = karst_bits_share(contents->bits[alike]);
        return KARST_OK;
    }
    int marked = 0;
    for (int block = range.lowest; block <= range.highest; block++) {
        marked += has_role(desc->blocks, block, role);
    }
    if (marked == 0 || marked == range.highest - range.lowest + 1) {
        contents->bits[role] = marked ? karst_bits_full() : NULL;
        return KARST_OK;
    }
    karst_bits *bits = karst_buffer_create(memory, BUFFER_BITS);
    if (!bits) {
        return out_of_memory(error);
    }
    karst_bits_from_blocks(bits, contents->blocks, desc->blocks, role_flags[role], desc->simd);
    contents->bits[role] = bits;
    return KARST_OK;
}

static karst_result generate_blocks(heap *memory, const karst_world_desc *desc, karst_box box,
                                    voxels *contents, karst_error *error) {
    karst_block *blocks = karst_buffer_create(memory, BUFFER_BLOCKS);
    if (!blocks) {
        return out_of_memory(error);
    }
    contents->blocks = blocks;
    TRY(fill_layer(desc, (layer){box, blocks, NULL, NULL}, error));

    const block_range range = karst_block_range(blocks, desc->simd);
    if (range.highest >= desc->blocks->count) {
        return FAIL(error, KARST_ERROR_GENERATOR,
                    "the generator wrote block %d in the chunk at %d, %d, %d, but the last in the "
                    "block table is %u",
                    range.highest, box.min.x, box.min.y, box.min.z, desc->blocks->count - 1);
    }
    for (bits_role role = 0; role < BITS_ROLES; role++) {
        TRY(mark_blocks(memory, desc, range, role, contents, error));
    }
    if (range.lowest == range.highest) {
        karst_buffer_release(memory, blocks);
        contents->blocks = NULL;
        contents->uniform_block = range.lowest;
    }
    return KARST_OK;
}

static void replace_bits(heap *memory, const karst_bits **slot, const karst_bits *bits) {
    karst_bits_release(memory, *slot);
    *slot = bits;
}

static karst_result add_solid_ground(heap *memory, const karst_world_desc *desc, bits_role role,
                                     voxels *contents, karst_error *error) {
    if (!contents->has_surface) {
        replace_bits(memory, &contents->bits[role], karst_bits_full());
        return KARST_OK;
    }
    karst_bits *bits = karst_buffer_create(memory, BUFFER_BITS);
    if (!bits) {
        return out_of_memory(error);
    }
    karst_bits_from_ground(bits, contents->ground, desc->iso, contents->bits[role], desc->simd);
    replace_bits(memory, &contents->bits[role], bits);
    return KARST_OK;
}

// Solid ground stops light and casts shadows, beside whatever blocks do.
static karst_result mark_ground(heap *memory, const karst_world_desc *desc, voxels *contents,
                                karst_error *error) {
    const karst_bits **bits = contents->bits;
    const bool alike = bits[BITS_CASTS_SHADOW] == bits[BITS_STOPS_LIGHT];
    TRY(add_solid_ground(memory, desc, BITS_STOPS_LIGHT, contents, error));
    if (!alike) {
        return add_solid_ground(memory, desc, BITS_CASTS_SHADOW, contents, error);
    }
    replace_bits(memory, &bits[BITS_CASTS_SHADOW], karst_bits_share(bits[BITS_STOPS_LIGHT]));
    return KARST_OK;
}

static karst_result generate_ground(heap *memory, const karst_world_desc *desc, karst_box box,
                                    voxels *contents, karst_error *error) {
    karst_ground *ground = karst_buffer_create(memory, BUFFER_GROUND);
    if (!ground) {
        return out_of_memory(error);
    }
    contents->ground = ground;
    const layer array = {with_ground_border(box), NULL, ground,
                         PICK_KERNEL(clear_ground, desc->simd)};
    TRY(fill_layer(desc, array, error));

    const ground_range range = PICK_KERNEL(find_ground_range, desc->simd)(ground);
    const uint8_t solid = highest_solid_density(desc->iso);
    if (karst_ground_density(range.lowest) <= solid) {
        contents->has_surface = karst_ground_density(range.highest) > solid;
        TRY(mark_ground(memory, desc, contents, error));
    }
    const bool is_air = karst_ground_density(range.lowest) == KARST_GROUND_AIR;
    if (is_air || range.lowest == range.highest) {
        karst_buffer_release(memory, ground);
        contents->ground = NULL;
        contents->uniform_ground = is_air ? KARST_GROUND_AIR : range.lowest;
    }
    return KARST_OK;
}

karst_result karst_voxels_generate(heap *memory, const karst_world_desc *desc, karst_int3 chunk,
                                   voxels *contents, karst_error *error) {
    const karst_box box = box_of_chunk(chunk);
    *contents = air_voxels;
    karst_result result = KARST_OK;
    if (has_blocks(desc)) {
        result = generate_blocks(memory, desc, box, contents, error);
    }
    if (has_ground(desc) && result == KARST_OK) {
        result = generate_ground(memory, desc, box, contents, error);
    }
    if (result < 0) {
        karst_voxels_release(memory, contents);
    }
    return result;
}
