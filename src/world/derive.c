// From a chunk's arrays to all that follows from them: bits, lamps, and whether it is uniform.
#include "base/result.h"
#include "voxel/blocks_range.h"
#include "voxel/ground.h"
#include "world/voxels.h"

#include <string.h>

// The first role that marks the same blocks of the range as this one; at worst, itself.
static bits_role first_alike(const karst_block_table *blocks, block_range range, bits_role role) {
    for (bits_role other = 0; other < role; other++) {
        int block = range.lowest;
        while (block <= range.highest &&
               has_role(blocks, block, other) == has_role(blocks, block, role)) {
            block++;
        }
        if (block > range.highest) {
            return other;
        }
    }
    return role;
}

static void replace_bits(heap *memory, const karst_bits **slot, const karst_bits *bits) {
    karst_bits_release(memory, *slot);
    *slot = bits;
}

// A range may span blocks that are not there, so bits can turn out empty, full or another role's.
static void share_if_alike(heap *memory, const karst_bits **bits, bits_role role) {
    const karst_bits *made = bits[role];
    if (made->used_slabs == 0 || made->full_slabs == UINT64_MAX) {
        replace_bits(memory, &bits[role], made->used_slabs ? karst_bits_full() : NULL);
        return;
    }
    for (bits_role other = 0; other < role; other++) {
        if (bits[other] && bits[other]->used_slabs == made->used_slabs &&
            memcmp(bits[other]->rows, made->rows, sizeof made->rows) == 0) {
            replace_bits(memory, &bits[role], karst_bits_share(bits[other]));
            return;
        }
    }
}

static karst_result mark_blocks(heap *memory, const karst_world_desc *desc,
                                const chunk_ranges *ranges, bits_role role, voxels *contents,
                                karst_error *error) {
    const bits_role alike = first_alike(desc->blocks, ranges->whole, role);
    if (alike != role) {
        contents->bits[role] = karst_bits_share(contents->bits[alike]);
        return KARST_OK;
    }
    const slab_guess guess = karst_guess_slabs(ranges, desc->blocks, role_flags(role));
    if (guess.some == 0 || guess.all == UINT64_MAX) {
        contents->bits[role] = guess.some ? karst_bits_full() : NULL;
        return KARST_OK;
    }
    karst_bits *bits = karst_buffer_create(memory, BUFFER_BITS);
    if (!bits) {
        return out_of_memory(error);
    }
    karst_bits_from_slabs(bits, contents->blocks, guess, desc->blocks, role_flags(role),
                          desc->simd);
    contents->bits[role] = bits;
    share_if_alike(memory, contents->bits, role);
    return KARST_OK;
}

static chunk_ranges ranges_of(const voxels *contents, karst_simd simd) {
    if (contents->blocks) {
        return karst_block_ranges(contents->blocks, simd);
    }
    chunk_ranges uniform;
    memset(&uniform, contents->uniform_block, sizeof uniform);
    return uniform;
}

static bool may_glow(const karst_block_table *blocks, block_range range) {
    bool glows = false;
    for (int block = range.lowest; block <= range.highest; block++) {
        glows |= blocks->types[block].glow != 0;
    }
    return glows;
}

static karst_result list_lamps(heap *memory, const karst_world_desc *desc, voxels *contents,
                               karst_error *error) {
    const uint32_t count = karst_find_lamps(contents->blocks, desc->blocks, NULL, 0, desc->simd);
    if (count == 0) {
        return KARST_OK;
    }
    karst_lamp *lamps = karst_buffer_create_sized(memory, count * sizeof *lamps);
    if (!lamps) {
        return out_of_memory(error);
    }
    karst_find_lamps(contents->blocks, desc->blocks, lamps, count, desc->simd);
    contents->lamps = (karst_lamps){lamps, count};
    return KARST_OK;
}

static karst_result derive_blocks(heap *memory, const karst_world_desc *desc, karst_int3 chunk,
                                  voxels *contents, karst_error *error) {
    const chunk_ranges ranges = ranges_of(contents, desc->simd);
    const block_range range = ranges.whole;
    if (range.highest >= desc->blocks->count) {
        const karst_int3 origin = box_of_chunk(chunk).min;
        return FAIL(error, KARST_ERROR_GENERATOR,
                    "the generator wrote block %d in the chunk at %d, %d, %d, but the last in the "
                    "block table is %u",
                    range.highest, origin.x, origin.y, origin.z, desc->blocks->count - 1);
    }
    for (bits_role role = 0; role < BITS_ROLES; role++) {
        TRY(mark_blocks(memory, desc, &ranges, role, contents, error));
    }
    if (may_glow(desc->blocks, range)) {
        return list_lamps(memory, desc, contents, error);
    }
    if (range.lowest == range.highest) {
        karst_buffer_release(memory, contents->blocks);
        contents->blocks = NULL;
        contents->uniform_block = range.lowest;
    }
    return KARST_OK;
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

static karst_result derive_ground(heap *memory, const karst_world_desc *desc, bool forgets_air,
                                  voxels *contents, karst_error *error) {
    const ground_range range =
        contents->ground ? PICK_KERNEL(find_ground_range, desc->simd)(contents->ground)
                         : (ground_range){contents->uniform_ground, contents->uniform_ground};
    const uint8_t solid = highest_solid_density(desc->iso);
    if (karst_ground_density(range.lowest) <= solid) {
        contents->has_surface = karst_ground_density(range.highest) > solid;
        TRY(mark_ground(memory, desc, contents, error));
    }
    const bool is_air = forgets_air && karst_ground_density(range.lowest) == KARST_GROUND_AIR;
    if (is_air || range.lowest == range.highest) {
        karst_buffer_release(memory, contents->ground);
        contents->ground = NULL;
        contents->uniform_ground = is_air ? KARST_GROUND_AIR : range.lowest;
    }
    return KARST_OK;
}

karst_result karst_voxels_derive(heap *memory, const karst_world_desc *desc, karst_int3 chunk,
                                 bool forgets_air, voxels *contents, karst_error *error) {
    TRY(derive_blocks(memory, desc, chunk, contents, error));
    return derive_ground(memory, desc, forgets_air, contents, error);
}
