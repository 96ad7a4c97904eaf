// Mending what follows from a chunk's arrays after an edit: cell by cell for a few blocks, and
// otherwise from scratch.
#include "base/memory.h"
#include "voxel/ground.h"
#include "world/world.h"

enum { FEW_BLOCKS = 64, LAMP_GLOWS = 4096 };

static const uint32_t role_effects[BITS_ROLES] = {
    [BITS_HIDES_FACES] = EFFECT_FACES,
    [BITS_STOPS_LIGHT] = EFFECT_LIGHT | EFFECT_FACES, // It hides the faces of liquids.
    [BITS_CASTS_SHADOW] = EFFECT_SHADOW,
    [BITS_CUT_OUT] = EFFECT_FACES,
    [BITS_TRANSLUCENT] = EFFECT_FACES,
    [BITS_LIQUID] = EFFECT_FACES,
};

static uint64_t with_bit(uint64_t word, int32_t bit, bool is_set) {
    return (word & ~((uint64_t)1 << bit)) | (uint64_t)is_set << bit;
}

// NULL if memory runs out.
static karst_bits *unshare_bits(heap *memory, const karst_bits *bits) {
    if (bits && bits != karst_bits_full()) {
        return karst_buffer_unshare(memory, bits);
    }
    karst_bits *made = karst_buffer_create(memory, BUFFER_BITS);
    return !made ? NULL : bits ? memcpy(made, bits, sizeof *made) : memset(made, 0, sizeof *made);
}

static void flip_bit(karst_bits *bits, karst_int3 cell) {
    const uint64_t row = bits->rows[cell.y][cell.z] ^= (uint64_t)1 << cell.x;
    bits->low_x[cell.y] = with_bit(bits->low_x[cell.y], cell.z, row & 1);
    bits->high_x[cell.y] = with_bit(bits->high_x[cell.y], cell.z, row >> 63);
    // One row that is neither empty nor full settles both.
    uint64_t any = row;
    uint64_t all = row;
    for (int z = 0; z < KARST_CHUNK_SIZE && (any == 0 || all == UINT64_MAX); z++) {
        any |= bits->rows[cell.y][z];
        all &= bits->rows[cell.y][z];
    }
    bits->used_slabs = with_bit(bits->used_slabs, cell.y, any != 0);
    bits->full_slabs = with_bit(bits->full_slabs, cell.y, all == UINT64_MAX);
}

static bool refresh_bits(karst_world *world, edited_chunk *chunk, karst_int3 cell,
                         karst_block block) {
    voxels *contents = &chunk->awake;
    const karst_ground ground = ground_at(contents, cell);
    const bool in_ground = karst_ground_density(ground) <= highest_solid_density(world->desc.iso);
    for (bits_role role = 0; role < BITS_ROLES; role++) {
        const bool is_set = has_role(&world->blocks, block, role) ||
                            (in_ground && role_flags(role) & KARST_BLOCK_STOPS_LIGHT);
        if (is_set == bit_at(contents->bits[role], cell)) {
            continue;
        }
        karst_bits *bits = unshare_bits(&world->memory, contents->bits[role]);
        if (!bits) {
            return false;
        }
        flip_bit(bits, cell);
        contents->bits[role] = bits;
        chunk->effects |= role_effects[role];
    }
    return true;
}

// The number of lamps that come before one.
static uint32_t lamps_before(karst_lamps lamps, karst_lamp lamp) {
    uint32_t low = 0;
    for (uint32_t high = lamps.count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        *(lamps.items[middle] < lamp ? &low : &high) = middle + (lamps.items[middle] < lamp);
    }
    return low;
}

static bool refresh_lamp(heap *memory, edited_chunk *chunk, int32_t index, karst_glow glow) {
    const karst_lamps old = chunk->awake.lamps;
    const karst_lamp lamp = (uint32_t)index * LAMP_GLOWS + glow;
    const uint32_t before = lamps_before(old, lamp - glow);
    const bool had_one = before < old.count && old.items[before] / LAMP_GLOWS == (uint32_t)index;
    if (had_one ? old.items[before] == lamp : glow == 0) {
        return true;
    }
    const uint32_t after = old.count - before - had_one;
    const uint32_t count = before + (glow != 0) + after;
    karst_lamp *lamps = karst_buffer_create_sized(memory, (count + 1) * sizeof *lamps);
    if (!lamps) {
        return false;
    }
    lamps[before] = lamp;
    if (old.items) {
        memcpy(lamps, old.items, before * sizeof *lamps);
        memcpy(lamps + count - after, old.items + old.count - after, after * sizeof *lamps);
    }
    karst_buffer_release(memory, old.items);
    chunk->awake.lamps = (karst_lamps){lamps, count};
    chunk->effects |= EFFECT_LIGHT;
    return true;
}

static karst_result refresh_blocks(karst_world *world, edited_chunk *chunk, karst_error *error) {
    FOR_EACH_IN_BOX (voxel, chunk->changed) {
        const karst_int3 cell = cell_of(voxel);
        const int32_t index = karst_chunk_index(cell.x, cell.y, cell.z);
        const karst_block block = block_at(&chunk->awake, cell);
        if (!refresh_bits(world, chunk, cell, block) ||
            !refresh_lamp(&world->memory, chunk, index, world->blocks.types[block].glow)) {
            return out_of_memory(error);
        }
    }
    return KARST_OK;
}

static bool bits_differ(const karst_bits *a, const karst_bits *b) {
    if (!a || !b) {
        return a ? a->used_slabs : b && b->used_slabs;
    }
    return a != b && memcmp(a->rows, b->rows, sizeof a->rows) != 0;
}

static bool lamps_differ(karst_lamps a, karst_lamps b) {
    return a.count != b.count ||
           (a.count && memcmp(a.items, b.items, a.count * sizeof *a.items) != 0);
}

static karst_result refresh_whole(karst_world *world, edited_chunk *chunk, karst_error *error) {
    voxels *old = &chunk->awake;
    voxels fresh = karst_voxels_share(&(voxels){.detail = VOXELS_WHOLE,
                                                .uniform_block = old->uniform_block,
                                                .uniform_ground = old->uniform_ground,
                                                .blocks = old->blocks,
                                                .ground = old->ground});
    const karst_result result =
        karst_voxels_derive(&world->memory, &world->desc, chunk->entry.place, false, &fresh, error);
    if (result < 0) {
        karst_voxels_release(&world->memory, &fresh);
        return result;
    }
    for (bits_role role = 0; role < BITS_ROLES; role++) {
        chunk->effects |= bits_differ(old->bits[role], fresh.bits[role]) ? role_effects[role] : 0;
    }
    chunk->effects |= lamps_differ(old->lamps, fresh.lamps) ? EFFECT_LIGHT : 0;
    karst_voxels_release(&world->memory, old);
    *old = fresh;
    return KARST_OK;
}

karst_result karst_refresh_chunk(karst_world *world, edited_chunk *chunk, karst_error *error) {
    return chunk->changed_layers == 1U << LAYER_BLOCKS && box_volume(chunk->changed) <= FEW_BLOCKS
               ? refresh_blocks(world, chunk, error)
               : refresh_whole(world, chunk, error);
}
