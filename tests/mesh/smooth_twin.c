// The smooth mesher against its twin, on every instruction set.
#include "ground.h"

static void check_grid(karst_grid grid, float iso, bool has_surface) {
    karst_smooth_triangles mesh = checked_grid_mesh(&grid, iso);
    assert_int_equal(mesh.index_count > 0, has_surface);
    twin_smooth_free(&mesh);
    free(grid.samples);
}

static noisy random_noise(uint64_t *seed) {
    static const int32_t strays[] = {0, 3, 100, 1000};
    return (noisy){random_bits(seed), random_between(seed, 0, 90), strays[random_bits(seed) % 4],
                   (uint8_t)random_bits(seed)};
}

// The context is a case, and above it random bits for the densities.
static karst_ground corner_of_case(karst_int3 at, void *context) {
    const uint64_t bits = *(const uint64_t *)context;
    const int corner = at.x + 2 * at.y + 4 * at.z;
    const uint8_t depth = (uint8_t)(bits >> (8 + 7 * corner) & 127);
    return karst_ground_of(bits >> corner & 1 ? depth : 128 + depth, depth % 3);
}

TEST(every_case_equals_the_twin) {
    uint64_t seed = 1;
    for (uint64_t solids = 0; solids < 256; solids++) {
        uint64_t bits = random_bits(&seed) << 8 | solids;
        check_grid(shaped_grid((karst_int3){0}, (karst_int3){2, 2, 2}, corner_of_case, &bits),
                   KARST_DEFAULT_ISO, solids % 255 != 0);
    }
}

TEST(random_grids_of_any_size_step_and_level_equal_the_twin) {
    uint64_t seed = 2;
    for (int round = 0; round < 60; round++) {
        int32_t sizes[3];
        for (int axis = 0; axis < 3; axis++) {
            sizes[axis] = random_between(&seed, 2, axis == round % 3 ? 140 : 9);
        }
        noisy noise = random_noise(&seed);
        karst_grid grid =
            shaped_grid((karst_int3){-5, 7, 1000}, (karst_int3){sizes[0], sizes[1], sizes[2]},
                        noisy_ground, &noise);
        grid.region.step = random_between(&seed, 1, 7);
        grid.samples[0] = 0;
        grid.samples[1] = KARST_GROUND_AIR;
        const float iso =
            round < 2 ? 254.99F * (float)round : (float)random_between(&seed, 0, 2549) / 10;
        check_grid(grid, iso, true);
    }
}

// Slabs that are all solid, all air, or air but for a few samples, in runs of random length.
static karst_ground layered_ground(karst_int3 at, void *context) {
    uint64_t slab = (uint64_t)(at.y / 3) * 7 + (uint64_t)(at.y / 5);
    const uint64_t kind = random_bits(&slab) % 3;
    return kind == 0 ? 0 : kind == 1 ? KARST_GROUND_AIR : noisy_ground(at, context);
}

TEST(grids_with_empty_layers_equal_the_twin) {
    const karst_int3 sizes[] = {{200, 37, 90}, {65, 65, 65}, {62, 33, 3}, {2, 100, 2}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        noisy noise = {i, 99, 200, 0};
        check_grid(shaped_grid((karst_int3){0}, sizes[i], layered_ground, &noise), 100, true);
    }
}

// Past 2^21 samples in a layer, rows are found by another division.
TEST(grids_with_large_layers_equal_the_twin) {
    for (int32_t depth = 1440; depth <= 1450; depth += 10) {
        const karst_int3 size = {1447, 2, depth};
        const karst_grid grid = {{{0}, size, 1},
                                 test_memory((size_t)size.x * 2 * (size_t)depth * 2)};
        for (int32_t z = 0; z < depth; z++) {
            grid.samples[z * size.x] = grid.samples[(z + 1) * size.x - 1] = KARST_GROUND_AIR;
        }
        check_grid(grid, KARST_DEFAULT_ISO, true);
    }
}

TEST(a_grid_without_cells_has_no_mesh) {
    const karst_int3 sizes[] = {{1, 9, 9}, {9, 1, 9}, {9, 9, 1}, {1, 1, 1}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        noisy noise = {0};
        check_grid(shaped_grid((karst_int3){0}, sizes[i], noisy_ground, &noise), 100, false);
    }
}

TEST(random_chunks_at_any_level_in_any_light_equal_the_twin) {
    uint64_t seed = 3;
    uint8_t *sun = test_memory(KARST_LIGHT_VOLUME);
    karst_glow *lamps = test_memory(KARST_LIGHT_VOLUME * sizeof *lamps);
    for (size_t i = 0; i < KARST_LIGHT_VOLUME; i++) {
        lamps[i] = random_bits(&seed) & KARST_GLOW(15, 15, 15);
        const int32_t level = random_between(&seed, 0, KARST_FULL_SUN + 1);
        sun[i] = (uint8_t)(level > KARST_FULL_SUN ? KARST_LIGHT_OUTSIDE : level);
    }
    const karst_light lights[] = {{sun, 0, lamps}, {NULL, 0, lamps}, {NULL, KARST_FULL_SUN, NULL}};
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        noisy noise = {i, 95, 300, 255};
        karst_ground *samples =
            shaped_chunk((karst_int3){0, 1, 0}, i ? layered_ground : noisy_ground, &noise);
        // The vertices around these read the ends of the array.
        samples[karst_ground_index(0, 0, 0)] = samples[karst_ground_index(64, 64, 64)] = 0;
        karst_smooth_triangles mesh = checked_chunk_mesh(
            &(karst_ground_input){samples, lights[i], 50 + 70 * (float)i, 7 * (int32_t)i});
        assert_true(mesh.index_count > 0);
        twin_smooth_free(&mesh);
        free(samples);
    }
    free(lamps);
    free(sun);
}

TEST(lamps_that_are_all_dark_give_the_same_mesh_as_none) {
    noisy noise = {4, 98, 300, 1};
    karst_ground *samples = shaped_chunk((karst_int3){0}, noisy_ground, &noise);
    karst_glow *lamps = test_memory(KARST_LIGHT_VOLUME * sizeof *lamps);
    karst_ground_input input = {.samples = samples, .iso = KARST_DEFAULT_ISO};
    karst_smooth_triangles without = checked_chunk_mesh(&input);
    input.light.lamps = lamps;
    karst_smooth_triangles with = checked_chunk_mesh(&input);
    assert_true(with.index_count > 0);
    assert_identical(&with, &without);
    twin_smooth_free(&with);
    twin_smooth_free(&without);
    free(lamps);
    free(samples);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_equals_the_twin),
        cmocka_unit_test(random_grids_of_any_size_step_and_level_equal_the_twin),
        cmocka_unit_test(grids_with_empty_layers_equal_the_twin),
        cmocka_unit_test(grids_with_large_layers_equal_the_twin),
        cmocka_unit_test(a_grid_without_cells_has_no_mesh),
        cmocka_unit_test(random_chunks_at_any_level_in_any_light_equal_the_twin),
        cmocka_unit_test(lamps_that_are_all_dark_give_the_same_mesh_as_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
