// A uniformly sunlit chunk's light, written out.
#include "light/bricks.h"
#include "light/sun.h"

static uint8_t sun_unless(uint64_t stops) {
    return stops & 1 ? 0 : KARST_FULL_SUN;
}

// Writes the rows from `start` up to `end`, which lie among the vector of rows at `first`.
ALWAYS_INLINE void expand_rows(const karst_light_input *input, uint8_t *sun, int32_t y,
                               int32_t first, int32_t start, int32_t end) {
    const uint64_t *west = stops_from(input, -1, y, first), *east = stops_from(input, 1, y, first);
    const vu64 open = ~load_u64(stops_from(input, 0, y, first));
    nibble_rows levels;
    planes_to_bytes((vu64[]){open, open, open, open}, &levels);
#pragma GCC unroll 8
    for (int32_t i = start - first; i < end - first; i++) {
        uint8_t *row = sun + karst_light_index(0, y, first + i);
        row[-1] = sun_unless(west[i] >> (KARST_CHUNK_SIZE - 1));
        memcpy(row, levels.rows[i], KARST_CHUNK_SIZE);
        row[KARST_CHUNK_SIZE] = sun_unless(east[i]);
    }
}

void KERNEL(expand_sun)(const karst_light_input *input, uint8_t *sun) {
    for (int32_t y = -1; y <= KARST_CHUNK_SIZE; y++) {
        expand_rows(input, sun, y, -LANES_64, -1, 0);
        for (int32_t z = 0; z < KARST_CHUNK_SIZE; z += LANES_64) {
            expand_rows(input, sun, y, z, z, z + LANES_64);
        }
        expand_rows(input, sun, y, KARST_CHUNK_SIZE, KARST_CHUNK_SIZE, KARST_CHUNK_SIZE + 1);
    }
}
