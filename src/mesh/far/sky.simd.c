// Sky heights over far cells. Within a storey they fit in bytes, which makes for wide vectors.
#include "base/coordinates.h"
#include "base/simd/vector.h"
#include "mesh/far/mesher.h"

enum { STOREY_SLICES = UINT8_MAX, RUN_COLUMNS = 1024 };

ALWAYS_INLINE void raise_run(int32_t *restrict sky, const karst_block *restrict blocks,
                             size_t columns, size_t area, int32_t slices, int32_t bottom) {
    uint8_t heights[RUN_COLUMNS] = {0};
    for (int32_t slice = 0; slice < slices; slice++, blocks += area) {
        for (size_t i = 0; i < columns; i++) {
            heights[i] = blocks[i] == KARST_AIR ? heights[i] : (uint8_t)(slice + 1);
        }
    }
    for (size_t i = 0; i < columns; i++) {
        sky[i] = max_i32(sky[i], heights[i] ? bottom + heights[i] : INT32_MIN);
    }
}

void KERNEL(raise_far_sky)(int32_t *sky, const karst_block *blocks, karst_int3 size,
                           int32_t bottom) {
    const size_t area = (size_t)size.x * (size_t)size.z;
    for (int32_t floor = 0; floor < size.y; floor += STOREY_SLICES) {
        for (size_t first = 0; first < area; first += RUN_COLUMNS) {
            raise_run(sky + first, blocks + (size_t)floor * area + first,
                      area - first < RUN_COLUMNS ? area - first : RUN_COLUMNS, area,
                      min_i32(size.y - floor, STOREY_SLICES), bottom + floor);
        }
    }
}
