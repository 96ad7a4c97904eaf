// The compute mesher against the plain twin and the processor's mesher.
#include "twins/smooth_mesh.h"
#include "vulkan/rig.h"

static karst_ground samples[KARST_GROUND_VOLUME];
static uint8_t sun[KARST_LIGHT_VOLUME];
static karst_glow lamps[KARST_LIGHT_VOLUME];

static karst_gpu_mesher *new_mesher(void) {
    karst_gpu_mesher *mesher;
    assert_ok(karst_gpu_mesher_create(device, &mesher, NULL));
    return mesher;
}

static void assert_same(const karst_smooth_triangles *a, const karst_smooth_triangles *b,
                        int32_t step) {
    const char *difference = smooth_mesh_difference(a, b, step, 1e-4f);
    if (difference) {
        fail_msg("%s", difference);
    }
}

static void assert_is_mesh_of(const karst_smooth_triangles *mesh, const karst_ground_input *input) {
    karst_smooth_triangles twin = twin_mesh_ground(input);
    assert_same(mesh, &twin, 1 << input->level);
    twin_smooth_free(&twin);

    karst_smooth_mesher *mesher;
    karst_smooth_triangles on_cpu;
    assert_ok(karst_smooth_mesher_create(NULL, KARST_SIMD_BEST, &mesher, NULL));
    assert_ok(karst_mesh_ground(mesher, input, &on_cpu, NULL));
    assert_int_equal(mesh->vertex_count, on_cpu.vertex_count);
    assert_same(mesh, &on_cpu, 1 << input->level);
    karst_smooth_mesher_destroy(mesher);
}

static karst_smooth_triangles checked_mesh(karst_gpu_mesher *mesher, karst_ground_input input) {
    karst_smooth_triangles mesh;
    assert_ok(mesh_one_chunk(mesher, &input, &mesh, NULL));
    assert_is_mesh_of(&mesh, &input);
    return mesh;
}

// Air, with about one sample in `rarity` at random.
static void scatter(karst_ground *ground, size_t count, uint32_t rarity, uint32_t materials,
                    uint64_t *seed) {
    for (size_t i = 0; i < count; i++) {
        const uint64_t bits = random_bits(seed);
        ground[i] = karst_ground_of((bits >> 32) % rarity ? KARST_GROUND_AIR : (uint8_t)bits,
                                    (uint8_t)(255 - (bits >> 8 & 255) % materials));
    }
}

static void clear_samples(void) {
    for (size_t i = 0; i < KARST_GROUND_VOLUME; i++) {
        samples[i] = KARST_GROUND_AIR;
    }
}

static karst_ground_input sunlit(void) {
    return (karst_ground_input){samples, {.uniform_sun = KARST_FULL_SUN}, KARST_DEFAULT_ISO, 0};
}

TEST(all_256_cases_match) {
    clear_samples();
    uint64_t seed = 1;
    for (int32_t solids = 0; solids < 256; solids++) {
        for (int32_t corner = 0; corner < 8; corner++) {
            const uint64_t bits = random_bits(&seed);
            samples[karst_ground_index(solids % 8 * 9 + corner % 2,
                                       solids / 64 * 21 + corner / 2 % 2,
                                       solids / 8 % 8 * 9 + corner / 4)] =
                (karst_ground)((bits & 0x37F) | (solids >> corner & 1 ? 0 : 128));
        }
    }
    karst_gpu_mesher *mesher = new_mesher();
    assert_true(checked_mesh(mesher, sunlit()).index_count > 3 * 256);
    karst_gpu_mesher_destroy(mesher);
}

TEST(random_fields_match_at_any_iso_level_and_in_any_light) {
    static const struct {
        float iso;
        uint32_t rarity, materials;
    } fields[] = {{127.5f, 60, 2}, {0, 1, 3}, {254.9f, 200, 1}, {12, 1, 256}, {200.2f, 90, 256}};
    karst_gpu_mesher *mesher = new_mesher();
    uint64_t seed = 2;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        scatter(samples, KARST_GROUND_VOLUME, fields[i].rarity, fields[i].materials, &seed);
        for (size_t cell = 0; cell < KARST_LIGHT_VOLUME; cell++) {
            const uint8_t level = (uint8_t)(random_bits(&seed) % 17);
            sun[cell] = level > KARST_FULL_SUN ? KARST_LIGHT_OUTSIDE : level;
            lamps[cell] = random_bits(&seed) & KARST_GLOW(15, 15, 15);
        }
        const karst_light light = {i == 2 ? NULL : sun, 0, i % 2 ? NULL : lamps};
        const karst_ground_input input = {samples, light, fields[i].iso, (int32_t)(i * 7 / 2)};
        assert_true(checked_mesh(mesher, input).index_count > 1000);
    }
    karst_gpu_mesher_destroy(mesher);
}

TEST(the_densest_chunk_is_whole_and_buffers_grow_for_it) {
    karst_gpu_mesher *mesher = new_mesher();
    clear_samples();
    assert_int_equal(checked_mesh(mesher, sunlit()).index_count, 0);
    samples[karst_ground_index(5, 5, 5)] = 0;
    assert_int_equal(checked_mesh(mesher, sunlit()).vertex_count, 6);

    // Rows and layers are of odd length, so this is a checkerboard, in which every edge is crossed.
    for (size_t i = 0; i < KARST_GROUND_VOLUME; i++) {
        samples[i] = i % 2 ? 0 : KARST_GROUND_AIR;
    }
    assert_int_equal(checked_mesh(mesher, sunlit()).vertex_count, 3 * 64 * 65 * 65);
    karst_gpu_mesher_destroy(mesher);
}

// Chunk i has i % 50 specks, so some have no surface.
static karst_ground_input specks(uint32_t chunk) {
    clear_samples();
    for (int32_t i = 0; i < (int32_t)chunk % 50; i++) {
        samples[karst_ground_index(1 + i, 1 + (int32_t)chunk % 60, 2 + i % 2)] =
            (karst_ground)(chunk << 8 | chunk);
    }
    return sunlit();
}

TEST(each_chunk_of_a_large_batch_gets_its_own_mesh) {
    enum { CHUNKS = 70 };
    karst_gpu_mesher *mesher = new_mesher();
    for (uint32_t chunk = 0; chunk < CHUNKS; chunk++) {
        const karst_ground_input input = specks(chunk);
        assert_ok(karst_gpu_mesher_add(mesher, &input, NULL));
        if (chunk == 2 || chunk == CHUNKS - 1) {
            assert_ok(karst_gpu_mesher_run(mesher, NULL));
        }
    }
    for (uint32_t chunk = 0; chunk < CHUNKS; chunk++) {
        karst_smooth_triangles mesh;
        assert_ok(karst_gpu_mesher_read(mesher, chunk, &mesh, NULL));
        assert_int_equal(mesh.vertex_count, chunk % 50 * 6);
        assert_null(smooth_mesh_flaw(&mesh));
        if (chunk % 16 == 1) {
            const karst_ground_input input = specks(chunk);
            assert_is_mesh_of(&mesh, &input);
        }
    }
    karst_gpu_mesher_destroy(mesher);
}

TEST(a_mesh_comes_in_the_same_order_every_time) {
    karst_gpu_mesher *mesher = new_mesher();
    scatter(samples, KARST_GROUND_VOLUME, 40, 4, &(uint64_t){3});
    const karst_ground_input input = sunlit();
    karst_smooth_triangles mesh;
    assert_ok(mesh_one_chunk(mesher, &input, &mesh, NULL));
    const size_t size = mesh.vertex_count * sizeof *mesh.vertices;
    void *first = memcpy(test_memory(size), mesh.vertices, size);
    void *order = memcpy(test_memory(mesh.index_count * sizeof(uint32_t)), mesh.indices,
                         mesh.index_count * sizeof(uint32_t));
    assert_ok(karst_gpu_mesher_add(mesher, &input, NULL));
    assert_ok(karst_gpu_mesher_run(mesher, NULL));
    for (uint32_t chunk = 0; chunk < 2; chunk++) {
        assert_ok(karst_gpu_mesher_read(mesher, chunk, &mesh, NULL));
        assert_memory_equal(mesh.vertices, first, size);
        assert_memory_equal(mesh.indices, order, mesh.index_count * sizeof(uint32_t));
    }
    free(order);
    free(first);
    karst_gpu_mesher_destroy(mesher);
}

static void check_grid(karst_gpu_mesher *mesher, karst_int3 size, int32_t step, uint32_t rarity) {
    enum { MARGIN = 12, UNTOUCHED = 0xAB };
    const size_t count = (size_t)size.x * (size_t)size.y * (size_t)size.z;
    const karst_grid grid = {{{7, -9, 11}, size, step}, test_memory(count * sizeof(karst_ground))};
    scatter(grid.samples, count, rarity, 3, &(uint64_t){count});
    karst_smooth_triangles twin = twin_mesh_grid(&grid, 150);
    karst_buffer_mesh mesh;
    karst_error error;
    assert_fails(karst_gpu_mesh_grid(mesher, &grid, 150, (karst_buffer_range){0}, &mesh, &error),
                 KARST_ERROR_LIMIT, error, "needs");
    assert_int_equal(mesh.index_count, twin.index_count);

    const uint64_t needed = mesh.size;
    const host_buffer buffer = new_host_buffer(device, MARGIN + needed + MARGIN);
    memset(buffer.bytes, UNTOUCHED, MARGIN + needed + MARGIN);
    karst_buffer_range range = {buffer.handle, MARGIN, needed - 1};
    assert_int_equal(karst_gpu_mesh_grid(mesher, &grid, 150, range, &mesh, NULL),
                     KARST_ERROR_LIMIT);
    assert_int_equal(buffer.bytes[MARGIN], UNTOUCHED);
    range.size = needed;
    assert_ok(karst_gpu_mesh_grid(mesher, &grid, 150, range, &mesh, NULL));
    const karst_smooth_triangles written = {
        (const void *)(buffer.bytes + MARGIN),
        (const void *)(buffer.bytes + MARGIN + mesh.index_offset), mesh.vertex_count,
        mesh.index_count};
    assert_same(&written, &twin, step);
    assert_int_equal(buffer.bytes[MARGIN - 1], UNTOUCHED);
    assert_int_equal(buffer.bytes[MARGIN + needed], UNTOUCHED);
    free_host_buffer(device, buffer);
    twin_smooth_free(&twin);
    free(grid.samples);
}

TEST(grids_of_odd_sizes_fill_a_hosts_buffer) {
    karst_gpu_mesher *mesher = new_mesher();
    check_grid(mesher, (karst_int3){2, 2, 2}, 1, 1);
    check_grid(mesher, (karst_int3){13, 7, 31}, 4, 1);
    check_grid(mesher, (karst_int3){65, 3, 64}, 1, 3);
    check_grid(mesher, (karst_int3){67, 130, 66}, 2, 90);
    check_grid(mesher, (karst_int3){515, 2, 450}, 1, 90); // More tiles than a submission takes.

    karst_buffer_mesh mesh;
    const karst_grid flat = {{.size = {9, 1, 9}, .step = 1}, samples};
    assert_ok(karst_gpu_mesh_grid(mesher, &flat, 150, (karst_buffer_range){0}, &mesh, NULL));
    assert_int_equal(mesh.size, 0);
    karst_gpu_mesher_destroy(mesher);
}

TEST(bad_input_is_refused) {
    karst_gpu_mesher *mesher = new_mesher();
    karst_error error;
    karst_smooth_triangles mesh;
    karst_ground_input input = sunlit();
    assert_refused(karst_gpu_mesher_create(NULL, &mesher, &error), "NULL");
    assert_refused(karst_gpu_mesher_add(mesher, NULL, &error), "NULL");
    assert_ok(karst_gpu_mesher_run(mesher, NULL));
    assert_ok(karst_gpu_mesher_add(mesher, &input, NULL));
    assert_refused(karst_gpu_mesher_read(mesher, 0, &mesh, &error), "not been meshed");
    input.iso = 255;
    assert_refused(karst_gpu_mesher_add(mesher, &input, &error), "iso");

    karst_buffer_mesh sizes;
    karst_grid grid = {{.size = {4, 4, 4}, .step = 1}, samples};
    assert_refused(
        karst_gpu_mesh_grid(mesher, &grid, 9, (karst_buffer_range){.size = 4}, &sizes, &error),
        "no buffer");
    assert_refused(
        karst_gpu_mesh_grid(mesher, &grid, 9, (karst_buffer_range){.offset = 2}, &sizes, &error),
        "multiple");
    assert_refused(karst_gpu_mesh_grid(mesher, &grid, -1, (karst_buffer_range){0}, &sizes, &error),
                   "iso");
    grid.region.size.y = -4;
    assert_refused(karst_gpu_mesh_grid(mesher, &grid, 9, (karst_buffer_range){0}, &sizes, &error),
                   "size");
    grid.region.size.y = KARST_GRID_LIMIT;
    assert_fails(karst_gpu_mesh_grid(mesher, &grid, 9, (karst_buffer_range){0}, &sizes, &error),
                 KARST_ERROR_LIMIT, error, "at most");
    karst_gpu_mesher_destroy(mesher);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(all_256_cases_match),
        STAGED_TEST(random_fields_match_at_any_iso_level_and_in_any_light),
        DEVICE_TEST(the_densest_chunk_is_whole_and_buffers_grow_for_it),
        STAGED_TEST(each_chunk_of_a_large_batch_gets_its_own_mesh),
        DEVICE_TEST(a_mesh_comes_in_the_same_order_every_time),
        STAGED_TEST(grids_of_odd_sizes_fill_a_hosts_buffer),
        DEVICE_TEST(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
