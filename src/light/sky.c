#include "light/sky.h"

void karst_sky_clear(karst_sky *sky) {
    if (!sky) {
        return;
    }
    for (int z = 0; z < KARST_CHUNK_SIZE; z++) {
        for (int x = 0; x < KARST_CHUNK_SIZE; x++) {
            sky->heights[z][x] = INT32_MIN;
        }
    }
    sky->lowest = sky->highest = INT32_MIN;
}

void karst_sky_add(karst_sky *sky, const karst_bits *shadows, int32_t base_y, karst_simd simd) {
    if (!sky || !shadows || !shadows->used_slabs || base_y < -KARST_COORDINATE_LIMIT ||
        base_y >= KARST_COORDINATE_LIMIT) {
        return;
    }
    const int32_t top = base_y + KARST_CHUNK_SIZE - __builtin_clzll(shadows->used_slabs);
    if (top > sky->lowest) {
        PICK_KERNEL(raise_sky, simd)(sky, shadows, base_y);
    }
}
