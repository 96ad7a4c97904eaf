// One edited world, bit for bit the same on every platform, compiler and instruction set.
// A change that means to alter light or meshes renews those hashes. Saves and peers depend on the
// voxels and their encoding: if those fail, mend the code.
#include "voxel/codec.h"
#include "world/host.h"

#include <pthread.h>

enum { SIDE = KARST_CHUNK_SIZE, HOST_STACK_BYTES = 512 << 10 };

// Where the edits are, across the corner of eight chunks.
static const karst_box site = {{-32, -8, -32}, {32, 56, 32}};

typedef struct hashes {
    uint64_t voxels, encoded, light, near_meshes, far_meshes;
} hashes;

typedef struct trial {
    uint32_t layer;
    karst_simd simd;
    int32_t threads;
    hashes found;
} trial;

static void edit_site(karst_world *world) {
    const karst_shape ball = karst_shape_sphere((karst_vec3){3.3, 24.1, -2.7}, 14.6);
    const karst_shape shaft =
        karst_shape_capsule((karst_vec3){-20.2, 50, 9.9}, (karst_vec3){11.1, -3.4, -17}, 4.3);
    const karst_shape roof = karst_shape_box((karst_vec3){-25, 44, -25}, (karst_vec3){9, 46, 20});
    const karst_edit edits[] = {
        karst_edit_add(ball, KARST_MATERIAL_SNOW),
        karst_edit_fill(roof, KARST_BRICK),
        karst_edit_fill(karst_shape_sphere((karst_vec3){-18, 33, -15}, 6.2), KARST_GLASS),
        karst_edit_dig(shaft),
        karst_edit_fill(shaft, KARST_AIR),
        karst_edit_smooth(karst_shape_sphere((karst_vec3){-4, 30, 0}, 15), 0.7F),
        karst_edit_flatten(karst_shape_sphere((karst_vec3){14, 28, 9}, 12), (karst_vec3){14, 27, 9},
                           (karst_vec3){0.3, 1, -0.2}, 0.9F, KARST_MATERIAL_SAND),
        karst_edit_paint(shaft, KARST_MATERIAL_SAND),
        karst_edit_fill(karst_shape_sphere((karst_vec3){-9.5, 42.5, 0.5}, 1), KARST_RED_LAMP),
        karst_edit_fill(karst_shape_sphere((karst_vec3){9.5, 0.5, -15.5}, 1), KARST_CRYSTAL),
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        assert_true(karst_world_edit(world, &edits[i], NULL, NULL) >= KARST_OK);
    }
}

static void hash_cells(const void *cells, uint32_t cell_bytes, trial *run) {
    const cell_layout layout = {{SIDE, SIDE, SIDE}, cell_bytes};
    uint8_t *bytes = test_memory(karst_encoded_bound(layout));
    const size_t size = karst_encode_cells(cells, layout, bytes, run->simd);
    memset(bytes + size, 0, sizeof(uint32_t)); // It is hashed in whole words.
    run->found.encoded = hash_words(run->found.encoded + size, bytes, size);
    run->found.voxels = hash_words(run->found.voxels, cells, KARST_CHUNK_VOLUME * cell_bytes);
    free(bytes);
}

static void hash_voxels(const karst_world *world, trial *run) {
    void *cells = test_memory(KARST_CHUNK_VOLUME * sizeof(karst_ground));
    assert_ok(karst_world_read_blocks(world, site, cells, NULL));
    hash_cells(cells, sizeof(karst_block), run);
    assert_ok(karst_world_read_ground(world, site, cells, NULL));
    hash_cells(cells, sizeof(karst_ground), run);
    free(cells);
}

static uint64_t hash_light(const karst_world *world) {
    uint64_t hash = 0;
    size_t shaded = 0, lamplit = 0;
    for (int32_t i = 0; i < KARST_CHUNK_VOLUME; i++) {
        const karst_int3 voxel = {site.min.x + i % SIDE, site.min.y + i / (SIDE * SIDE),
                                  site.min.z + i / SIDE % SIDE};
        karst_light_levels light;
        assert_ok(karst_world_get_light(world, voxel, &light, NULL));
        shaded += light.sun > 0 && light.sun < KARST_FULL_SUN;
        lamplit += light.lamps != 0;
        hash = hash_words(hash, &(uint32_t){(uint32_t)light.lamps << 8 | light.sun}, 4);
    }
    assert_true(shaded > 1000 && lamplit > 1000);
    return hash;
}

// The edits come first and the meshes are final, so each is shown once, in whatever order.
static void hash_all_meshes(karst_world *world, hashes *found) {
    karst_event event;
    karst_result result;
    while ((result = karst_world_wait(world, &event, NULL)) == KARST_OK) {
        const uint64_t hash = hash_words(hash_meshes(&event), &event.chunk, sizeof event.chunk);
        *(event.chunk.level == 0 ? &found->near_meshes : &found->far_meshes) += hash;
    }
    assert_int_equal(result, KARST_DONE);
}

static void *run_trial(void *argument) {
    trial *run = argument;
    karst_biomes_desc land = karst_biomes_defaults();
    land.terrain.seed = 28;
    land.terrain.layer = run->layer;
    karst_world_desc desc = karst_world_defaults();
    desc.generator = karst_generator_biomes(&land);
    desc.map = (karst_box){{-70, -20, -70}, {400, 90, 70}};
    desc.view_distance = 512;
    desc.detail_distance = 32;
    desc.query_distance = 64;
    desc.coarse_first = 0;
    desc.outputs = KARST_OUTPUT_PACKED | KARST_OUTPUT_TRIANGLES;
    desc.simd = run->simd;
    desc.threads = run->threads;
    karst_world *world;
    assert_ok(karst_world_create(&desc, &world, NULL));
    edit_site(world);
    assert_ok(karst_world_finish_edits(world, NULL));
    assert_ok(karst_world_add_viewer(world, (karst_vec3){0, 24, 0}, NULL, NULL));
    hash_all_meshes(world, &run->found);
    hash_voxels(world, run);
    run->found.light = hash_light(world);
    karst_world_destroy(world);
    return NULL;
}

// On a thread with no more stack than the manual asks a host for.
static hashes hashes_of(trial run) {
    pthread_attr_t attributes;
    pthread_t thread;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstacksize(&attributes, HOST_STACK_BYTES), 0);
    assert_int_equal(pthread_create(&thread, &attributes, run_trial, &run), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
    return run.found;
}

static void assert_frozen(uint32_t layer, hashes expected) {
    FOR_EACH_SIMD(simd) {
        for (int32_t threads = 0; threads <= 2; threads += 2) {
            const hashes found = hashes_of((trial){.layer = layer, simd, threads});
            assert_int_equal(found.voxels, expected.voxels);
            assert_int_equal(found.encoded, expected.encoded);
            assert_int_equal(found.light, expected.light);
            assert_int_equal(found.near_meshes, expected.near_meshes);
            assert_int_equal(found.far_meshes, expected.far_meshes);
        }
    }
}

TEST(an_edited_world_of_blocks_is_frozen) {
    assert_frozen(KARST_LAYER_BLOCKS,
                  (hashes){0xF32A3A95E8B53768U, 0xA3F99E0B123A4BB4U, 0xC73DF4141AC840FDU,
                           0xC6F65DF4F09AEC92U, 0x44DB6908E29D64BFU});
}

TEST(an_edited_world_of_ground_is_frozen) {
    assert_frozen(KARST_LAYER_GROUND,
                  (hashes){0x3068C1658C6635CCU, 0xAC1BB32FE98825AEU, 0x5D64B5B8B9A8B145U,
                           0x2C541A2E0B1B0D61U, 0x4E9D6CE822A8CFDDU});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edited_world_of_blocks_is_frozen),
        cmocka_unit_test(an_edited_world_of_ground_is_frozen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
