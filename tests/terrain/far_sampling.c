// Far cells from any generator.
#include "far_cells.h"
#include "support/test.h"

enum { NOTCHES = KARST_CELL_NOTCHES, ISLAND_BOTTOM = 3000, ISLAND_TOP = 3333 };

static int32_t height_at(int32_t x, int32_t z) {
    return abs(x) % 1500 / 2 - abs(z) % 2000 / 3;
}

static karst_block voxel_at(karst_int3 at) {
    const int32_t depth = height_at(at.x, at.z) - at.y;
    if (at.y >= ISLAND_BOTTOM) {
        return at.y < ISLAND_TOP && at.x > 0 ? KARST_BRICK : KARST_AIR;
    }
    return depth <= 0 ? KARST_AIR : depth == 1 ? KARST_GRASS : KARST_STONE;
}

// The simplest kind of generator. Its context is the map, which it must not be asked to leave.
static karst_result fill_points(void *map, const karst_fill *fill, karst_error *error) {
    const karst_region region = fill->region;
    const karst_box samples = {{0, 0, 0}, region.size};
    FOR_EACH_IN_BOX (i, samples) {
        const karst_int3 at = {region.origin.x + i.x * region.step,
                               region.origin.y + i.y * region.step,
                               region.origin.z + i.z * region.step};
        if (!box_holds(*(karst_box *)map, at) || fill->tops) {
            return karst_fail(error, KARST_ERROR_GENERATOR, "asked too much");
        }
        if (voxel_at(at) != KARST_AIR) {
            fill->blocks[box_index(samples, i)] = voxel_at(at);
        }
    }
    return KARST_OK;
}

TEST(a_generator_of_points_keeps_its_heights_its_surface_and_what_floats) {
    karst_box map = all_coordinates();
    const karst_generator generator = {.fill = fill_points, .context = &map};
    const far_source source = endless_source(&generator);
    for (int32_t level = 1; level <= 8; level++) {
        const int32_t step = 1 << level;
        const karst_box box = {{-70, -1000 / step - 1, -3}, {70, 3400 / step + 1, 3}};
        const sampled_cells cells = sample_cells(&source, level, box);
        for (int32_t x = box.min.x; x < box.max.x; x++) {
            const int32_t height = height_at(x * step + step / 2, step / 2);
            const karst_int3 ground = {x, (height - 1) >> level, 0},
                             highest = highest_cell(&cells, x, 0);
            assert_int_equal(block_at(&cells, ground), KARST_GRASS);
            assert_int_equal(notches_at(&cells, ground),
                             karst_cell_top(height - ground.y * step, step));
            const int32_t top = (highest.y * NOTCHES + notches_at(&cells, highest)) * step;
            assert_true(abs(top - (x >= 0 ? ISLAND_TOP : height) * NOTCHES) <=
                        (level > 4 ? step : 0));
        }
        free_cells(cells);
    }
}

static karst_box random_box(uint64_t *seed, int32_t reach) {
    return (karst_box){{-random_between(seed, 0, reach), -random_between(seed, 0, reach),
                        -random_between(seed, 0, reach)},
                       {random_between(seed, 1, reach), random_between(seed, 1, reach),
                        random_between(seed, 1, reach)}};
}

static void check_span(const far_source *source, int32_t level, const sampled_cells *cells) {
    karst_span span;
    assert_ok(karst_bound_far(source, level, cells->box, &span, NULL));
    const int32_t step = 1 << level;
    FOR_EACH_IN_BOX (cell, cells->box) {
        const karst_int3 corner = {cell.x * step, cell.y * step, cell.z * step};
        const karst_box voxels = box_moved((karst_box){{0, 0, 0}, {step, step, step}}, corner);
        const bool is_outside = box_is_empty(box_intersection(voxels, source->map));
        if (is_outside || cell.y >= span.top) {
            assert_int_equal(notches_at(cells, cell), 0);
        } else if (cell.y < span.bottom) {
            assert_int_equal(notches_at(cells, cell), span.solid_below ? NOTCHES : 0);
        } else if (voxels.max.y > source->map.max.y) {
            assert_true(notches_at(cells, cell) <=
                        karst_cell_top(source->map.max.y - corner.y, step));
        }
    }
}

TEST(cells_depend_on_their_coordinates_alone_and_keep_within_the_map_and_the_span) {
    karst_box map;
    const karst_terrain_desc mountains = tall_mountains();
    const karst_generator generators[] = {{.fill = fill_points, .context = &map},
                                          karst_generator_ridged(&mountains),
                                          karst_generator_caves(NULL)};
    uint64_t seed = 1;
    for (int32_t round = 0; round < 90; round++) {
        const int32_t level = round / 3 % (KARST_LEVEL_LIMIT + 1);
        map = random_box(&seed, 40 << level);
        far_source source = {&generators[round % 3], map, KARST_SIMD_BEST, NULL};
        const sampled_cells whole = sample_cells(&source, level, random_box(&seed, 45));
        check_span(&source, level, &whole);
        FOR_EACH_SIMD(simd) {
            source.simd = simd;
            karst_box box = random_box(&seed, 45);
            box.max.x = simd == KARST_SIMD_BASELINE ? box.min.x + 2 : box.max.x;
            box.min.y = simd == KARST_SIMD_AVX2 ? -1 : box.min.y;
            box.max.y = simd == KARST_SIMD_AVX2 ? 1 : box.max.y;
            const sampled_cells part = sample_cells(&source, level, box);
            box = box_intersection(box, whole.box);
            FOR_EACH_IN_BOX (cell, box) {
                assert_int_equal(block_at(&part, cell), block_at(&whole, cell));
                assert_int_equal(notches_at(&part, cell), notches_at(&whole, cell));
            }
            free_cells(part);
        }
        free_cells(whole);
    }
}

TEST(built_in_tops_are_those_that_bisection_finds) {
    const karst_terrain_desc desc = tall_mountains();
    const karst_generator direct = karst_generator_ridged(&desc);
    karst_generator probed = direct;
    probed.fills_tops = 0;
    const far_source fast = endless_source(&direct), slow = endless_source(&probed);
    for (int32_t level = 1; level <= KARST_LEVEL_LIMIT; level++) {
        const karst_box box = {{-9, (-300 >> level) - 1, 40}, {9, (1100 >> level) + 1, 44}};
        const sampled_cells a = sample_cells(&fast, level, box),
                            b = sample_cells(&slow, level, box);
        FOR_EACH_IN_BOX (cell, box) {
            assert_int_equal(block_at(&a, cell), block_at(&b, cell));
            assert_int_equal(notches_at(&a, cell), notches_at(&b, cell));
        }
        free_cells(a);
        free_cells(b);
    }
}

TEST(a_generators_failure_reaches_the_caller) {
    karst_box nowhere = {0};
    const karst_generator generator = {.fill = fill_points, .context = &nowhere};
    const far_source source = endless_source(&generator);
    karst_block block;
    uint8_t top;
    karst_error error;
    assert_fails(karst_sample_far(&source, 3, box_of_voxel((karst_int3){0}), &block, &top, &error),
                 KARST_ERROR_GENERATOR, error, "asked too much");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_generator_of_points_keeps_its_heights_its_surface_and_what_floats),
        cmocka_unit_test(
            cells_depend_on_their_coordinates_alone_and_keep_within_the_map_and_the_span),
        cmocka_unit_test(built_in_tops_are_those_that_bisection_finds),
        cmocka_unit_test(a_generators_failure_reaches_the_caller),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
