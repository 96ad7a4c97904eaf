// Finds the blocks that are like the ones before them, whose faces alone may merge in a plain mesh.
#include "base/simd/byte_rows.h"
#include "base/simd/transpose.h"
#include "mesh/blocks/mesher.h"

// Also asks for rows further up, which mostly have faces too. Spread thinly, requests do not queue.
ALWAYS_INLINE void match_group(block_matches *matches, size_t word, const karst_block *row,
                               const karst_block *previous, const karst_block *below) {
#pragma GCC unroll 8
    for (int i = 0; i < GROUP_ROWS; i++, word++, previous = row, row += ROW_BYTES) {
        prefetch_beyond(row, (MATCH_LAG + 1) * KARST_CHUNK_AREA);
        const uint64_t along_x = repeats_in_row(row);
        const uint64_t along_y = equal_in_rows(row, below + i * ROW_BYTES);
        const uint64_t along_z = equal_in_rows(row, previous);
        matches->along_x[word] = along_x;
        matches->along_y[word] = along_y;
        matches->along_z[word] = along_z;
    }
}

// No face looks for a match in a row that has none, so any row that is at hand stands in for those.
void KERNEL(match_blocks)(karst_block_mesher *mesher, size_t y) {
    block_matches *matches = &mesher->matches;
    const karst_block *slab = mesher->input.blocks + y * KARST_CHUNK_AREA;
    const uint64_t groups_below = y > 0 ? mesher->groups[y - 1] : 0;
    const size_t first = y * PADDED_ROWS;
    const karst_block *previous = slab + lowest_bit_or_any(mesher->groups[y]) * ROW_BYTES;
    FOR_EACH_BIT(z, mesher->groups[y]) {
        const karst_block *row = slab + z * ROW_BYTES;
        match_group(matches, first + z, row, previous,
                    row - (groups_below >> z & 1) * KARST_CHUNK_AREA);
        previous = row + (GROUP_ROWS - 1) * ROW_BYTES;
    }
    transpose_bits(matches->transposed_along_y + first, matches->along_y + first);
    transpose_bits(matches->transposed_along_z + first, matches->along_z + first);
}
