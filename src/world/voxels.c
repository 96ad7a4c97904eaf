#include "world/voxels.h"

#include "base/coordinates.h"
#include "base/result.h"
#include "voxel/blocks_range.h"

#include <string.h>

static const uint32_t role_flags[BITS_ROLES] = {
    [BITS_HIDES_FACES] = KARST_BLOCK_HIDES_FACES,
    [BITS_STOPS_LIGHT] = KARST_BLOCK_STOPS_LIGHT,
    [BITS_CASTS_SHADOW] = KARST_BLOCK_STOPS_LIGHT | KARST_BLOCK_STOPS_SUN,
};

static bool has_role(const karst_block_table *table, int block, bits_role role) {
    return role == BITS_FILLED ? block != KARST_AIR : table->types[block].flags & role_flags[role];
}

static const karst_bits *buffer_of(const karst_bits *bits) {
    return bits == karst_bits_full() ? NULL : bits;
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

static karst_result find_bits(heap *memory, const karst_world_desc *desc, block_range range,
                              bits_role role, voxels *contents, karst_error *error) {
    const bits_role alike = first_alike(desc->blocks, range, role);
    if (alike != role) {
        contents->bits[role] = contents->bits[alike];
        karst_buffer_retain(buffer_of(contents->bits[role]));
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

static void clear_outside(karst_block *blocks, karst_box chunk, karst_box map) {
    const karst_box inside = box_intersection(chunk, map);
    const size_t before = (size_t)(inside.min.x - chunk.min.x);
    const size_t after = (size_t)(chunk.max.x - inside.max.x);
    karst_block *row = blocks;
    for (int32_t y = chunk.min.y; y < chunk.max.y; y++) {
        for (int32_t z = chunk.min.z; z < chunk.max.z; z++, row += KARST_CHUNK_SIZE) {
            if (!box_holds(inside, (karst_int3){inside.min.x, y, z})) {
                memset(row, KARST_AIR, KARST_CHUNK_SIZE);
            } else if (before || after) {
                memset(row, KARST_AIR, before);
                memset(row + KARST_CHUNK_SIZE - after, KARST_AIR, after);
            }
        }
    }
}

static karst_result fill_blocks(const karst_world_desc *desc, karst_box box, karst_block *blocks,
                                karst_error *error) {
    memset(blocks, KARST_AIR, KARST_CHUNK_VOLUME);
    const karst_fill fill = {
        .region = {box.min, box_size(box), 1}, .blocks = blocks, .simd = desc->simd};
    TRY(desc->generator.fill(desc->generator.context, &fill, error));
    if (!box_encloses(desc->map, box)) {
        clear_outside(blocks, box, desc->map);
    }
    return KARST_OK;
}

static karst_result generate(heap *memory, const karst_world_desc *desc, karst_box box,
                             voxels *contents, karst_error *error) {
    karst_block *blocks = karst_buffer_create(memory, BUFFER_BLOCKS);
    if (!blocks) {
        return out_of_memory(error);
    }
    *contents = (voxels){.detail = VOXELS_ARRAY, .blocks = blocks};
    TRY(fill_blocks(desc, box, blocks, error));

    const block_range range = karst_block_range(blocks, desc->simd);
    if (range.highest >= desc->blocks->count) {
        return FAIL(error, KARST_ERROR_GENERATOR,
                    "the generator wrote block %d in the chunk at %d, %d, %d, but the last in the "
                    "block table is %u",
                    range.highest, box.min.x, box.min.y, box.min.z, desc->blocks->count - 1);
    }
    for (bits_role role = 0; role < BITS_ROLES; role++) {
        TRY(find_bits(memory, desc, range, role, contents, error));
    }
    if (range.lowest == range.highest) {
        karst_voxels_drop_array(memory, contents);
        contents->detail = VOXELS_UNIFORM;
        contents->uniform = range.lowest;
    }
    return KARST_OK;
}

karst_result karst_voxels_generate(heap *memory, const karst_world_desc *desc, karst_int3 chunk,
                                   voxels *contents, karst_error *error) {
    *contents = (voxels){0};
    const karst_result result = generate(memory, desc, box_of_chunk(chunk), contents, error);
    if (result < 0) {
        karst_voxels_release(memory, contents);
    }
    return result;
}

voxels karst_voxels_from_span(karst_span span, karst_box map, karst_int3 chunk) {
    const karst_box box = box_of_chunk(chunk);
    const bool below = box.max.y <= span.bottom;
    if (box.min.y >= span.top || box.max.y <= map.min.y || (below && !span.solid_below)) {
        return (voxels){.detail = VOXELS_UNIFORM, .uniform = KARST_AIR};
    }
    if (below && box_encloses(map, box)) {
        const karst_bits *full = karst_bits_full();
        return (voxels){.detail = VOXELS_BITS, .bits = {full, full, full, full}};
    }
    return (voxels){0};
}

voxels karst_voxels_share(const voxels *contents) {
    karst_buffer_retain(contents->blocks);
    for (bits_role role = 0; role < BITS_ROLES; role++) {
        karst_buffer_retain(buffer_of(contents->bits[role]));
    }
    return *contents;
}

void karst_voxels_release(heap *memory, voxels *contents) {
    karst_buffer_release(memory, contents->blocks);
    for (bits_role role = 0; role < BITS_ROLES; role++) {
        karst_buffer_release(memory, buffer_of(contents->bits[role]));
    }
    *contents = (voxels){0};
}

void karst_voxels_drop_array(heap *memory, voxels *contents) {
    if (contents->detail == VOXELS_ARRAY) {
        karst_buffer_release(memory, contents->blocks);
        contents->blocks = NULL;
        contents->detail = VOXELS_BITS;
    }
}
