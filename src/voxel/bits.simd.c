#include "voxel/bits.h"
#include "base/simd/byte_pairs.h"
#include "base/simd/byte_rows.h"
#include "voxel/ground.h"

// Air wraps round to 255 when one is taken off, so it fails the comparison too.
ALWAYS_INLINE vi8 in_prefix(vu8 blocks, const block_set *set) {
    return (vi8)(blocks - 1 < splat_u8(set->count));
}

// Most vectors of terrain hold a single type.
ALWAYS_INLINE vi8 look_up_types(vu8 blocks, const block_set *set) {
    vi8 members = splat_i8(set->by_type[blocks[0]]);
    if (top_bits_i8((vi8)(blocks != blocks[0]))) {
#pragma GCC unroll 16
        for (int lane = 1; lane < LANES_8; lane++) {
            members[lane] = set->by_type[blocks[lane]];
        }
    }
    return members;
}

ALWAYS_INLINE vi8 in_any_set(vu8 blocks, const block_set *set) {
    if (!HAS_BYTE_SHUFFLE) {
        return look_up_types(blocks, set);
    }
    static const uint8_t low_bit[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    static const uint8_t high_bit[16] = {[8] = 1, 2, 4, 8, 16, 32, 64, 128};
    const vu8 column = blocks & 15;
    const vu8 row = blocks >> 4;
    const vu8 low = look_up_nibbles(set->by_nibble[0], column) & look_up_nibbles(low_bit, row);
    const vu8 high = look_up_nibbles(set->by_nibble[1], column) & look_up_nibbles(high_bit, row);
    return (vi8)((low | high) != 0);
}

ALWAYS_INLINE void mark_slab(uint64_t *rows, const karst_block *blocks, block_set set,
                             vi8 (*is_member)(vu8, const block_set *)) {
    for (int z = 0; z < KARST_CHUNK_SIZE; z++, blocks += KARST_CHUNK_SIZE) {
        vi8 members[ROW_VECTORS];
        for (int i = 0; i < ROW_VECTORS; i++) {
            members[i] = is_member(load_u8(blocks + i * LANES_8), &set);
        }
        rows[z] = top_bits_of_row(members);
    }
}

static void summarise_slab(karst_bits *bits, int y) {
    uint64_t low_x = 0;
    uint64_t high_x = 0;
    uint64_t any = 0;
    uint64_t all = UINT64_MAX;
    for (uint64_t z = 0; z < KARST_CHUNK_SIZE; z++) {
        const uint64_t row = bits->rows[y][z];
        low_x |= (row & 1) << z;
        high_x |= row >> 63 << z;
        any |= row;
        all &= row;
    }
    bits->low_x[y] = low_x;
    bits->high_x[y] = high_x;
    bits->used_slabs |= (uint64_t)(any != 0) << y;
    bits->full_slabs |= (uint64_t)(all == UINT64_MAX) << y;
}

static void fill_slab(karst_bits *bits, int y, uint64_t bit) {
    for (int z = 0; z < KARST_CHUNK_SIZE; z += LANES_64) {
        store_u64(bits->rows[y] + z, splat_u64(-bit));
    }
    bits->low_x[y] = bits->high_x[y] = -bit;
    bits->used_slabs |= bit << y;
    bits->full_slabs |= bit << y;
}

void KERNEL(mark_blocks)(karst_bits *bits, const karst_block *blocks, const block_set *set,
                         slab_guess guess) {
    bits->used_slabs = 0;
    bits->full_slabs = 0;
    for (int y = 0; y < KARST_CHUNK_SIZE; y++, blocks += KARST_CHUNK_AREA) {
        if ((guess.all | ~guess.some) >> y & 1) {
            fill_slab(bits, y, guess.all >> y & 1);
            continue;
        }
        if (set->is_prefix) {
            mark_slab(bits->rows[y], blocks, *set, in_prefix);
        } else {
            mark_slab(bits->rows[y], blocks, *set, in_any_set);
        }
        summarise_slab(bits, y);
    }
}

void KERNEL(erase_blocks)(karst_block *blocks, size_t count, const block_set *set) {
    const size_t rest = count % LANES_8;
    for (size_t at = 0; at < count - rest; at += LANES_8) {
        const vu8 some = load_u8(blocks + at);
        store_u8(blocks + at, some & ~(vu8)in_any_set(some, set));
    }
    vu8 last = {0};
    memcpy(&last, blocks + count - rest, rest);
    last &= ~(vu8)in_any_set(last, set);
    memcpy(blocks + count - rest, &last, rest);
}

void KERNEL(mark_ground)(karst_bits *bits, const karst_ground *ground, uint8_t solid,
                         const karst_bits *others) {
    bits->used_slabs = 0;
    bits->full_slabs = 0;
    for (int y = 0; y < KARST_CHUNK_SIZE; y++) {
        for (int z = 0; z < KARST_CHUNK_SIZE; z++) {
            const karst_ground *samples = ground + karst_ground_index(0, y, z);
            vi8 solids[ROW_VECTORS];
            for (int i = 0; i < ROW_VECTORS; i++) {
                solids[i] = (vi8)(load_pairs_u8(samples + i * LANES_8).first <= splat_u8(solid));
            }
            bits->rows[y][z] = top_bits_of_row(solids) | (others ? others->rows[y][z] : 0);
        }
        summarise_slab(bits, y);
    }
}
