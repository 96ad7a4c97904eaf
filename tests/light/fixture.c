#include "light/fixture.h"

karst_lighter *lighters[KARST_SIMD_AVX512 + 1];
twin_lighter *twin;
test_scene world;

int create_lighters(void **state __attribute__((unused))) {
    FOR_EACH_SIMD(simd) {
        assert_ok(karst_lighter_create(NULL, simd, &lighters[simd], NULL));
    }
    twin = twin_lighter_create((karst_int3){0});
    return twin == NULL;
}

int destroy_lighters(void **state __attribute__((unused))) {
    FOR_EACH_SIMD(simd) {
        karst_lighter_destroy(lighters[simd]);
    }
    twin_lighter_destroy(twin);
    return 0;
}

void fill_layer(int32_t bottom, int32_t top, cell_kind kind) {
    scene_fill(&world, (karst_box){{-FAR, bottom, -FAR}, {FAR, top, FAR}}, kind);
}

karst_int3 random_cell(uint64_t *seed, int32_t low, int32_t high) {
    const int32_t x = random_between(seed, low, high);
    const int32_t y = random_between(seed, low, high);
    return (karst_int3){x, y, random_between(seed, low, high)};
}

karst_int3 sum(karst_int3 a, karst_int3 b) {
    return (karst_int3){a.x + b.x, a.y + b.y, a.z + b.z};
}

void build_random_scene(uint64_t *seed) {
    scene_reset(&world, AIR);
    fill_layer(-FAR, random_between(seed, -70, 90), ROCK);
    const int32_t largest = 2 << random_between(seed, 0, 5);
    for (int32_t count = random_between(seed, 0, 4000 / largest); count > 0; count--) {
        const karst_int3 corner = random_cell(seed, -30, 85);
        const karst_box box = {corner, sum(corner, random_cell(seed, 1, largest))};
        scene_fill(&world, box, (cell_kind)random_between(seed, AIR, ROCK));
    }
}

void set_lamp(karst_int3 cell, karst_glow glow) {
    static karst_lamp lists[KARST_NEIGHBOURHOOD][KARST_CHUNK_VOLUME];
    const int32_t chunk = karst_neighbour_index(cell.x >> 6, cell.y >> 6, cell.z >> 6);
    const uint32_t place = (uint32_t)karst_chunk_index(cell.x & 63, cell.y & 63, cell.z & 63);
    karst_lamp *list = lists[chunk];
    const uint32_t count = world.input.lamps[chunk].count;
    uint32_t after = count;
    while (after > 0 && list[after - 1] / 4096 > place) {
        after--;
    }
    const uint32_t at = after - (after > 0 && list[after - 1] / 4096 == place);
    const uint32_t rest = at + (glow != 0);
    memmove(list + rest, list + after, (count - after) * sizeof *list);
    if (glow) {
        list[at] = place * 4096 + glow;
    }
    world.input.lamps[chunk] = (karst_lamps){list, rest + count - after};
}
