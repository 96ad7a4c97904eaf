#include "twins/bits.h"

#include <string.h>

static bool is_marked(karst_block block, const karst_block_table *table, uint32_t flags) {
    if (flags == 0) {
        return block != KARST_AIR;
    }
    return block < table->count && (table->types[block].flags & flags);
}

void twin_bits_from_blocks(karst_bits *bits, const karst_block *blocks,
                           const karst_block_table *table, uint32_t flags) {
    memset(bits, 0, sizeof *bits);
    for (int y = 0; y < KARST_CHUNK_SIZE; y++) {
        int count = 0;
        for (int z = 0; z < KARST_CHUNK_SIZE; z++) {
            for (int x = 0; x < KARST_CHUNK_SIZE; x++) {
                const bool marked = is_marked(blocks[karst_chunk_index(x, y, z)], table, flags);
                bits->rows[y][z] |= (uint64_t)marked << x;
                bits->low_x[y] |= (uint64_t)(marked && x == 0) << z;
                bits->high_x[y] |= (uint64_t)(marked && x == KARST_CHUNK_SIZE - 1) << z;
                count += marked;
            }
        }
        bits->used_slabs |= (uint64_t)(count > 0) << y;
        bits->full_slabs |= (uint64_t)(count == KARST_CHUNK_AREA) << y;
    }
}
