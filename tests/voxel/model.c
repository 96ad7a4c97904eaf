#include "support/allocator.h"
#include "support/test.h"

enum { WIDTH = 45, VOLUME = WIDTH * WIDTH * WIDTH };

// Straddles zero, and starts in the middle of a brick.
static const karst_box box = {{-19, -30, 3}, {-19 + WIDTH, -30 + WIDTH, 3 + WIDTH}};
static const karst_palette palette = {.colours = {[1] = {1, 2, 3, 255}, [255] = {9, 8, 7, 255}}};

// The plain twin of a model: an array over `box`.
static karst_block array[VOLUME];

static karst_int3 place_of(int32_t index) {
    return (karst_int3){box.min.x + index % WIDTH, box.min.y + index / WIDTH / WIDTH,
                        box.min.z + index / WIDTH % WIDTH};
}

static karst_block array_at(karst_int3 voxel) {
    const int32_t x = voxel.x - box.min.x, y = voxel.y - box.min.y, z = voxel.z - box.min.z;
    const bool inside = x >= 0 && x < WIDTH && y >= 0 && y < WIDTH && z >= 0 && z < WIDTH;
    return inside ? array[(y * WIDTH + z) * WIDTH + x] : KARST_AIR;
}

static void scatter(uint64_t *seed, int count) {
    memset(array, 0, sizeof array);
    while (count-- > 0) {
        const int32_t index = random_between(seed, 0, VOLUME - 1);
        array[index] = (karst_block)random_between(seed, 1, 255);
    }
}

static karst_model *model_of_voxels(const karst_model_voxel *voxels, size_t count,
                                    const karst_allocator *allocator) {
    karst_model_builder *builder;
    karst_model *model;
    assert_ok(karst_model_builder_create(allocator, &builder, NULL));
    assert_ok(karst_model_builder_add(builder, voxels, count, NULL));
    assert_ok(karst_model_builder_finish(builder, &palette, &model, NULL));
    karst_model_builder_destroy(builder);
    return model;
}

static karst_span span_over(const karst_model *model, karst_region region) {
    const karst_generator generator = karst_generator_model(model, KARST_LAYER_BLOCKS);
    karst_span span;
    assert_ok(generator.bound(generator.context, &region, KARST_SIMD_BEST, &span, NULL));
    assert_int_equal(span.solid_below, 0);
    return span;
}

// How far up the highest voxel lies in the cell that a sample stands for; 0 if it has none.
static int32_t height_in_cell(karst_int3 sample, int32_t step) {
    for (int32_t i = step * step * step; i-- > 0;) {
        const karst_int3 voxel = {sample.x - step / 2 + i % step, sample.y + i / step / step,
                                  sample.z - step / 2 + i / step % step};
        if (array_at(voxel) != KARST_AIR) {
            return voxel.y - sample.y + 1;
        }
    }
    return 0;
}

static void check_ground(const karst_model *model, karst_region region, const karst_block *blocks) {
    const int32_t count = region.size.x * region.size.y * region.size.z;
    karst_ground *ground = test_memory((size_t)count * sizeof *ground);
    for (int32_t index = 0; index < count; index++) {
        ground[index] = KARST_GROUND_AIR;
    }
    region.origin.y += region.step / 2; // Ground is sampled at the middle of a cell.
    const karst_generator generator = karst_generator_model(model, KARST_LAYER_GROUND);
    assert_ok(generator.fill(generator.context, &(karst_fill){region, .ground = ground}, NULL));
    for (int32_t index = 0; index < count; index++) {
        assert_int_equal(ground[index],
                         blocks[index] ? karst_ground_of(0, blocks[index]) : KARST_GROUND_AIR);
    }
    free(ground);
}

// Above step 1, the region's cells must be in line with the model's.
static void check_region(const karst_model *model, karst_region region) {
    const karst_int3 size = region.size;
    const int32_t count = size.x * size.y * size.z, step = region.step;
    const karst_generator generator = karst_generator_model(model, KARST_LAYER_BLOCKS);
    const karst_fill fill = {.region = region,
                             .blocks = test_memory((size_t)count),
                             .tops = step > 1 ? test_memory((size_t)count) : NULL};
    assert_ok(generator.fill(generator.context, &fill, NULL));
    const karst_span span = span_over(model, region);
    for (int32_t index = 0; index < count; index++) {
        const karst_int3 voxel = {region.origin.x + index % size.x * step,
                                  region.origin.y + index / size.x / size.z * step,
                                  region.origin.z + index / size.x % size.z * step};
        if (fill.tops) {
            const int32_t height = height_in_cell(voxel, step);
            assert_int_equal(fill.blocks[index] != KARST_AIR, height > 0);
            assert_int_equal(fill.tops[index], height ? karst_cell_top(height, step) : 0);
        } else {
            assert_int_equal(fill.blocks[index], array_at(voxel));
        }
        assert_true(!fill.blocks[index] || (voxel.y >= span.bottom && voxel.y < span.top));
    }
    check_ground(model, region, fill.blocks);
    free(fill.blocks);
    free(fill.tops);
}

static void check_against_array(karst_model *model, uint64_t *seed) {
    uint64_t voxels = 0;
    for (int32_t index = 0; index < VOLUME; index++) {
        assert_int_equal(karst_model_get_block(model, place_of(index)), array[index]);
        voxels += array[index] != KARST_AIR;
    }
    assert_int_equal(karst_model_get_info(model)->voxels, voxels);
    for (int round = 0; round < 60; round++) {
        karst_region region = {.origin = place_of(random_between(seed, 0, VOLUME - 1))};
        const int32_t step = region.step = round % 2 ? 1 : 1 << random_between(seed, 1, 5);
        region.origin.x = ((region.origin.x - 20) & -step) + step / 2;
        region.origin.y = (region.origin.y - 20) & -step;
        region.origin.z = ((region.origin.z - 20) & -step) + step / 2;
        region.size.x = random_between(seed, 1, 40 / step + 1);
        region.size.y = random_between(seed, 1, 40 / step + 1);
        region.size.z = random_between(seed, 1, 40 / step + 1);
        check_region(model, region);
    }
    karst_model_destroy(model);
}

TEST(models_equal_an_array_over_any_region_and_step) {
    uint64_t seed = 1;
    karst_model_voxel *voxels = test_memory(VOLUME * sizeof *voxels);
    for (int count = 2; count < 4 * VOLUME; count *= 10) {
        scatter(&seed, count);
        karst_model *model;
        assert_ok(karst_model_from_array(array, box, &palette, NULL, &model, NULL));
        check_against_array(model, &seed);
        for (int32_t index = 0; index < VOLUME; index++) {
            voxels[index] = (karst_model_voxel){place_of(index), array[index]};
        }
        check_against_array(model_of_voxels(voxels, VOLUME, NULL), &seed);
    }
    free(voxels);
}

TEST(later_voxels_replace_and_erase_earlier_ones) {
    const karst_model_voxel voxels[] = {{{1, 2, 3}, 7},   {{-9, 5, 3}, 1}, {{500, 500, 500}, 2},
                                        {{1, 2, 3}, 255}, {{0, 3, 4}, 1},  {{500, 500, 500}, 0}};
    karst_model *model = model_of_voxels(voxels, COUNT_OF(voxels), NULL);
    const karst_model_info *info = karst_model_get_info(model);
    assert_int_equal(karst_model_get_block(model, (karst_int3){1, 2, 3}), 255);
    assert_int_equal(info->voxels, 3);
    assert_int_equal(info->colours, 2);
    assert_memory_equal(&info->bounds, &((karst_box){{-9, 2, 3}, {2, 6, 5}}), sizeof(karst_box));
    karst_model_destroy(model);
}

TEST(far_apart_voxels_cost_little_and_are_bounded_tightly) {
    enum { LIMIT = KARST_COORDINATE_LIMIT };
    const karst_model_voxel voxels[] = {{{-LIMIT, -LIMIT, -LIMIT}, 1},
                                        {{LIMIT - 1, LIMIT - 1, LIMIT - 1}, 2},
                                        {{0, 13, 63}, 3},
                                        {{63, -2, 0}, 4},
                                        {{64, 900, 0}, 5}};
    allocation_log log = {0};
    const karst_allocator allocator = logging_allocator(&log);
    karst_model *model = model_of_voxels(voxels, COUNT_OF(voxels), &allocator);
    assert_in_range(log.bytes, 1, 100000);

    karst_span span = span_over(model, (karst_region){{0, 0, 0}, {64, 1, 64}, 1});
    assert_true(span.bottom == -2 && span.top == 14);
    span = span_over(model, (karst_region){{0, 0, 64}, {64, 1, 64}, 1});
    assert_int_equal(span.bottom, span.top);

    karst_block blocks[27] = {0};
    const karst_fill fill = {.region = {{-LIMIT, -LIMIT, -LIMIT}, {3, 3, 3}, INT32_MAX},
                             .blocks = blocks};
    const karst_generator generator = karst_generator_model(model, KARST_LAYER_BLOCKS);
    assert_ok(generator.fill(generator.context, &fill, NULL));
    assert_true(blocks[0] != KARST_AIR && blocks[13] == 2 && blocks[26] == KARST_AIR);
    karst_model_destroy(model);
}

TEST(the_table_has_a_solid_block_for_each_colour) {
    karst_model *model = model_of_voxels(&(karst_model_voxel){.block = 255}, 1, NULL);
    const karst_block_table *table = karst_model_get_block_table(model);
    assert_ok(karst_block_table_check(table, NULL));
    assert_int_equal(table->types[255].flags, KARST_BLOCK_SOLID);
    assert_memory_equal(&table->types[255].colours[KARST_SIDE_POS_Z], &palette.colours[255], 4);

    const karst_generator generator = karst_generator_model(model, KARST_LAYER_BLOCKS);
    karst_error error;
    assert_ok(generator.check(generator.context, table, NULL));
    assert_fails(generator.check(generator.context, karst_default_blocks(), &error),
                 KARST_ERROR_ARGUMENT, error, "block 255");
    karst_model_destroy(model);
}

TEST(an_empty_model_is_all_air) {
    uint64_t seed = 2;
    scatter(&seed, 0);
    karst_model *model = model_of_voxels(NULL, 0, NULL);
    assert_memory_equal(&karst_model_get_info(model)->bounds, &(karst_box){0}, sizeof(karst_box));
    check_against_array(model, &seed);
}

TEST(bad_arguments_are_refused) {
    karst_model *model;
    karst_model_builder *builder;
    karst_error error;
    assert_fails(karst_model_from_array(NULL, box, &palette, NULL, &model, &error),
                 KARST_ERROR_ARGUMENT, error, "NULL");
    assert_fails(karst_model_from_array(array, (karst_box){0}, &palette, NULL, &model, &error),
                 KARST_ERROR_ARGUMENT, error, "empty");
    assert_ok(karst_model_builder_create(NULL, &builder, NULL));
    const karst_model_voxel outside = {{0, KARST_COORDINATE_LIMIT, 0}, 1};
    assert_fails(karst_model_builder_add(builder, &outside, 1, &error), KARST_ERROR_ARGUMENT, error,
                 "coordinate limit");
    assert_ok(karst_model_builder_finish(builder, &palette, &model, NULL));
    const karst_generator generator = karst_generator_model(model, KARST_LAYER_BLOCKS);
    assert_fails(generator.fill(generator.context, &(karst_fill){.blocks = array}, &error),
                 KARST_ERROR_ARGUMENT, error, "size and step");
    assert_fails(generator.check(NULL, karst_default_blocks(), &error), KARST_ERROR_ARGUMENT, error,
                 "NULL");
    karst_model_builder_destroy(builder);
    karst_model_destroy(model);
}

TEST(each_allocation_can_fail) {
    memset(array, 1, sizeof array);
    karst_model *model = NULL;
    for (size_t call = 1; !model; call++) {
        allocation_log log = {.failing_call = call};
        const karst_allocator allocator = logging_allocator(&log);
        const karst_result result =
            karst_model_from_array(array, box, &palette, &allocator, &model, NULL);
        assert_int_equal(result, log.calls >= call ? KARST_ERROR_MEMORY : KARST_OK);
        karst_model_destroy(model);
        assert_int_equal(log.bytes, 0);
    }
}

TEST(from_afar_a_model_has_the_colour_of_its_skin_and_keeps_its_thin_parts) {
    enum { CORE = 1, SKIN, MAST, SIDE = 32, HEIGHT = 100 };
    static karst_block house[HEIGHT][SIDE][SIDE];
    memset(house, SKIN, SIDE * sizeof house[0]);
    for (int32_t i = 0; i < (SIDE - 1) * (SIDE - 2); i++) {
        memset(&house[i / (SIDE - 2)][1 + i % (SIDE - 2)][1], CORE, SIDE - 2);
    }
    for (int32_t y = SIDE; y < HEIGHT; y++) {
        house[y][9][21] = MAST;
    }
    karst_model *model;
    assert_ok(karst_model_from_array(house[0][0], (karst_box){.max = {SIDE, HEIGHT, SIDE}},
                                     &palette, NULL, &model, NULL));
    const karst_generator generator = karst_generator_model(model, KARST_LAYER_BLOCKS);
    for (int32_t step = 2; step <= 1 << 15; step += step / 2) {
        karst_block blocks[60][20][20] = {0};
        const karst_fill fill = {.region = {{-step, -1, 1 - step}, {20, 60, 20}, step},
                                 .blocks = blocks[0][0]};
        assert_ok(generator.fill(generator.context, &fill, NULL));
        assert_true(step > 32 || memchr(blocks[HEIGHT / step], MAST, sizeof blocks[0]));
        assert_true((step > 32 && step < 128) || memchr(blocks, SKIN, sizeof blocks));
        assert_true(step < 16 || !memchr(blocks, CORE, sizeof blocks));
        assert_true(step < 128 || !memchr(blocks, MAST, sizeof blocks));
    }
    karst_model_destroy(model);
}

TEST(from_afar_the_cells_inside_a_solid_model_are_whole_and_have_their_first_voxel) {
    enum { SIDE = 40, INSET = 8 };
    static karst_block voxels[SIDE * SIDE * SIDE];
    uint64_t random = 1;
    for (size_t i = 0; i < sizeof voxels; i++) {
        voxels[i] = (karst_block)random_between(&random, 1, 255);
    }
    karst_model *model;
    assert_ok(karst_model_from_array(voxels, (karst_box){.max = {SIDE, SIDE, SIDE}},
                                     karst_default_palette(), NULL, &model, NULL));
    const karst_generator generator = karst_generator_model(model, KARST_LAYER_BLOCKS);
    for (int32_t step = 2; step <= INSET; step *= 2) {
        for (int32_t round = 0; round < 100; round++) {
            const int32_t last = (SIDE - 2 * INSET) / step - 1;
            const int32_t x = INSET + step * random_between(&random, 0, last);
            const int32_t y = INSET + step * random_between(&random, 0, last);
            const int32_t z = INSET + step * random_between(&random, 0, last);
            karst_block block = KARST_AIR;
            uint8_t top = 0;
            const karst_fill fill = {.region = {{x + step / 2, y, z + step / 2}, {1, 1, 1}, step},
                                     .blocks = &block,
                                     .tops = &top};
            assert_ok(generator.fill(generator.context, &fill, NULL));
            assert_int_equal(block, voxels[(y * SIDE + z) * SIDE + x]);
            assert_int_equal(top, KARST_CELL_NOTCHES);
        }
    }
    karst_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(from_afar_a_model_has_the_colour_of_its_skin_and_keeps_its_thin_parts),
        cmocka_unit_test(
            from_afar_the_cells_inside_a_solid_model_are_whole_and_have_their_first_voxel),
        cmocka_unit_test(models_equal_an_array_over_any_region_and_step),
        cmocka_unit_test(later_voxels_replace_and_erase_earlier_ones),
        cmocka_unit_test(far_apart_voxels_cost_little_and_are_bounded_tightly),
        cmocka_unit_test(the_table_has_a_solid_block_for_each_colour),
        cmocka_unit_test(an_empty_model_is_all_air),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(each_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
