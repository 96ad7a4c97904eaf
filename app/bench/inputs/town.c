// "town": hollow towers with floors and windows, speckled with all 255 block types. It is made to
// be unkind: faces are many, few of them merge by type, and light comes in at every storey.
#include "inputs.h"

enum {
    LOT = 16, // A power of two.
    STREET = 3,
    GROUND = 3,
    STOREY = 5,
    MOST_STOREYS = 12,
    TYPES_PER_TOWER = 3,
};

static uint32_t scramble(int32_t x, int32_t y, int32_t z) {
    uint32_t hash = (((uint32_t)x * 1021 + (uint32_t)y) * 1031 + (uint32_t)z) * 0x9E3779B1;
    hash = (hash ^ hash >> 15) * 0x9E3779B1;
    return hash ^ hash >> 15;
}

static karst_block town_block(int32_t x, int32_t y, int32_t z) {
    if (y < GROUND) {
        return KARST_STONE;
    }
    const int32_t u = x & (LOT - 1), v = z & (LOT - 1), height = y - GROUND;
    const uint32_t tower = scramble(x - u, 0, z - v);
    const int32_t roof = STOREY * (1 + (int32_t)(tower % MOST_STOREYS));
    if (u < STREET || v < STREET || height > roof) {
        return KARST_AIR;
    }
    const bool wall = u == STREET || v == STREET || u == LOT - 1 || v == LOT - 1;
    const bool window = height % STOREY > 2 && (u + v) % 3 != 0;
    if (height % STOREY != 0 && (!wall || window)) {
        return KARST_AIR;
    }
    return (karst_block)(1 + ((tower >> 8) + scramble(x, y, z) % TYPES_PER_TOWER) % 255);
}

static karst_result fill_town(void *context, const karst_fill *fill, karst_error *error) {
    (void)context, (void)error;
    const karst_int3 origin = fill->region.origin, size = fill->region.size;
    const int32_t step = fill->region.step;
    karst_block *block = fill->blocks;
    for (int32_t j = 0; j < size.y; j++) {
        for (int32_t k = 0; k < size.z; k++) {
            for (int32_t i = 0; i < size.x; i++) {
                *block++ =
                    town_block(origin.x + i * step, origin.y + j * step, origin.z + k * step);
            }
        }
    }
    return KARST_OK;
}

static karst_result bound_town(void *context, const karst_region *region, karst_simd simd,
                               karst_span *span, karst_error *error) {
    (void)context, (void)region, (void)simd, (void)error;
    *span = (karst_span){GROUND, GROUND + STOREY * MOST_STOREYS + 1, .solid_below = 1};
    return KARST_OK;
}

karst_result bench_town_chunks(bench_input *input, bench_arena *arena, karst_error *error) {
    karst_block_table *table = bench_copy(arena, karst_default_blocks(), sizeof *table);
    if (!table) {
        return bench_out_of_memory(error);
    }
    for (table->count = KARST_LAMP; table->count < KARST_BLOCK_TYPE_LIMIT; table->count++) {
        const karst_rgba colour = {(uint8_t)table->count, 128, 128, 255};
        table->types[table->count] = karst_solid_block("paint", colour);
    }
    input->world.generator = (karst_generator){.fill = fill_town, .bound = bound_town};
    input->world.blocks = table;
    return bench_sample_chunks(input, bench_area(0, 64), arena, error);
}
