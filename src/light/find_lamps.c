#include "base/simd/words.h"
#include "light/lamps.h"
#include "voxel/bits.h"

static block_set glowing_types(const karst_block_table *table) {
    block_set set = {.is_prefix = true};
    for (uint32_t type = 1; type < table->count && type < KARST_BLOCK_TYPE_LIMIT; type++) {
        if (glow_of(table->types[type].glow)) {
            block_set_add(&set, type);
        }
    }
    return set;
}

uint32_t karst_find_lamps(const karst_block *blocks, const karst_block_table *table,
                          karst_lamp *lamps, uint32_t room, karst_simd simd) {
    table = table ? table : karst_default_blocks();
    const block_set glowing = glowing_types(table);
    if (!blocks || !glowing.count) {
        return 0;
    }
    karst_bits marks;
    PICK_KERNEL(mark_blocks, simd)(&marks, blocks, &glowing, any_slabs);
    uint32_t count = 0;
    FOR_EACH_BIT(y, marks.used_slabs) {
        for (int32_t z = 0; z < KARST_CHUNK_SIZE; z++) {
            FOR_EACH_BIT(x, marks.rows[y][z]) {
                const uint32_t at = (uint32_t)karst_chunk_index((int32_t)x, (int32_t)y, z);
                if (lamps && count < room) {
                    lamps[count] = at << GLOW_BITS | glow_of(table->types[blocks[at]].glow);
                }
                count++;
            }
        }
    }
    return count;
}
