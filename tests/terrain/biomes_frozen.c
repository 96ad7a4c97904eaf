// Saved worlds depend on these voxels. If this fails, mend the generator and not the hash.
#include "lands.h"

static const uint64_t hashes[] = {
    [KARST_LAYER_BLOCKS] = 0x9BA6646A731C43E0U, [KARST_LAYER_GROUND] = 0xE3BAAC39F403F534U};

// Woods, water and caves, across many chunks' corners.
static const karst_box box = {{-130, -20, -130}, {70, 90, 70}};

typedef struct loading {
    karst_simd simd;
    int32_t threads;
    karst_vec3 viewer; // Chunks load outward from it.
} loading;

static uint64_t hash_world(const karst_biomes_desc *land, loading way) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_biomes(land);
    desc.map = box;
    desc.view_distance = desc.query_distance = 400;
    desc.detail_distance = INFINITY;
    desc.outputs = 0;
    desc.threads = way.threads;
    desc.simd = way.simd;
    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    assert_ok(karst_world_add_viewer(world, way.viewer, NULL, NULL));
    for (karst_event event; karst_world_wait(world, &event, NULL) == KARST_OK;) {
    }
    const size_t count = (size_t)200 * 110 * 200;
    void *voxels = test_memory(count * sizeof(karst_ground));
    assert_ok(karst_world_read_blocks(world, box, voxels, NULL));
    uint64_t hash = hash_bytes(0, voxels, count);
    if (land->terrain.layer == KARST_LAYER_GROUND) {
        assert_ok(karst_world_read_ground(world, box, voxels, NULL));
        hash = hash_bytes(hash, voxels, count * sizeof(karst_ground));
    }
    free(voxels);
    karst_world_destroy(world);
    return hash;
}

// Every biome, far from the origin: the land at full detail, and its voxels at coarse steps.
static uint64_t hash_far(const karst_biomes_desc *desc, karst_simd simd, uint64_t hash) {
    const karst_region wide = {{5000000, 0, -5000000}, {64, 1, 64}, 1000};
    karst_land *land = test_memory(sample_count(&wide) * sizeof *land);
    assert_ok(karst_land_grid(desc, &wide, simd, land, NULL));
    karst_xz columns[64];
    for (int32_t i = 0; i < 64; i++) {
        columns[i] = (karst_xz){wide.origin.x + 977 * i, wide.origin.z + 331 * i};
    }
    assert_ok(karst_land_at(desc, columns, COUNT_OF(columns), 1, simd, land, NULL));
    hash = hash_bytes(hash, land, sample_count(&wide) * sizeof *land);
    free(land);
    for (int32_t step = 2; step <= 1 << 14; step *= 8) {
        const karst_region region = {{-32 * step, -8 * step, -32 * step}, {64, 48, 64}, step};
        uint16_t *voxels = layer_of(desc, desc->terrain.layer, region, simd);
        hash = hash_bytes(hash, voxels, sample_count(&region) * sizeof *voxels);
        free(voxels);
    }
    return hash;
}

TEST(each_layer_has_one_hash_for_any_load_order_threads_and_instruction_set) {
    static const loading ways[] = {{KARST_SIMD_BASELINE, 0, {-130, -20, -130}},
                                   {KARST_SIMD_AVX2, 1, {70, 90, 70}},
                                   {KARST_SIMD_BEST, 8, {0, 30, -60}}};
    for (uint32_t layer = KARST_LAYER_BLOCKS; layer <= KARST_LAYER_GROUND; layer++) {
        karst_biomes_desc desc = karst_biomes_defaults();
        desc.terrain.seed = 28;
        desc.terrain.layer = layer;
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            assert_int_equal(hash_far(&desc, ways[i].simd, hash_world(&desc, ways[i])),
                             hashes[layer]);
        }
    }
}

// Cores from under the sea bed to over the peaks, scattered widely enough to meet every landform.
static uint64_t hash_cores(uint32_t layer, karst_simd simd) {
    enum { SIDE = 8, HEIGHT = 1024, COUNT = SIDE * SIDE * HEIGHT };
    karst_biomes_desc land = karst_biomes_defaults();
    land.terrain.layer = layer;
    const karst_generator generator = karst_generator_biomes(&land);
    static karst_block blocks[COUNT];
    static karst_ground ground[COUNT];
    uint64_t hash = 0;
    for (int32_t i = 0; i < 144; i++) {
        const karst_region core = {
            {i % 12 * 1777 - 9000, -128, i / 12 * 1913 - 9000}, {SIDE, HEIGHT, SIDE}, 1};
        memset(blocks, KARST_AIR, sizeof blocks);
        assert_ok(generator.fill(generator.context,
                                 &(karst_fill){.region = core, .blocks = blocks, .simd = simd},
                                 NULL));
        hash = hash_bytes(hash, blocks, sizeof blocks);
        if (layer == KARST_LAYER_GROUND) {
            const karst_grid grid = {core, ground};
            assert_ok(karst_grid_fill(&grid, &generator, simd, NULL));
            hash = hash_bytes(hash, ground, sizeof ground);
        }
    }
    return hash;
}

TEST(seas_and_mountains_far_from_the_origin_are_frozen_too) {
    FOR_EACH_SIMD(simd) {
        assert_int_equal(hash_cores(KARST_LAYER_BLOCKS, simd), 0xEE8EE900586DB81U);
        assert_int_equal(hash_cores(KARST_LAYER_GROUND, simd), 0x83B26362C3FE71F9U);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_layer_has_one_hash_for_any_load_order_threads_and_instruction_set),
        cmocka_unit_test(seas_and_mountains_far_from_the_origin_are_frozen_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
