// PNG heightmaps, as blocks and as ground.
#include "karst/heightmap.h"
#include "io/support/folder.h"
#include "io/support/meshes.h"
#include "io/support/png_file.h"
#include "io/support/surface.h"
#include "io/support/tasks.h"
#include "support/allocator.h"

#include <math.h>
#include <stdio.h>

static const png_kind grey_8 = {PNG_GREY, 8, false}, grey_16 = {PNG_GREY, 16, false};
static const karst_heightmap_desc as_blocks = {.layer = KARST_LAYER_BLOCKS};
static const karst_heightmap_desc as_ground = {.layer = KARST_LAYER_GROUND};

// Heights of the surface, found in the generator's voxels.
typedef struct relief {
    karst_heightmap_info info;
    double *heights;
} relief;

static double height_at(const relief *land, int32_t x, int32_t z) {
    return land->heights[z * land->info.map.max.x + x];
}

static double top_of_column(const karst_fill *fill, size_t column) {
    const size_t area = (size_t)fill->region.size.x * (size_t)fill->region.size.z;
    for (size_t y = (size_t)fill->region.size.y - 1; y > 0; y--) {
        const size_t below = (y - 1) * area + column;
        if (fill->blocks && fill->blocks[below]) {
            return fill->region.origin.y + (double)y;
        }
        if (fill->ground && karst_ground_density(fill->ground[below]) < 128) {
            const double solid = karst_ground_density(fill->ground[below]);
            const double open = karst_ground_density(fill->ground[below + area]);
            return fill->region.origin.y + (double)y - 0.5 + (127.5 - solid) / (open - solid);
        }
    }
    return NAN;
}

// Release the heights with free.
static relief load_relief(const char *path, karst_heightmap_desc desc, float scale) {
    karst_heightmap *heightmap;
    desc.scale = scale;
    assert_ok(karst_heightmap_load(path, &desc, &heightmap, NULL));
    relief land = {.info = *karst_heightmap_get_info(heightmap)};
    const karst_box map = land.info.map;
    const size_t area = (size_t)map.max.x * (size_t)map.max.z;
    karst_fill fill = {
        .region = {{0, map.min.y - 1, 0}, {map.max.x, map.max.y - map.min.y + 2, map.max.z}, 1}};
    karst_ground *voxels = test_memory(area * (size_t)fill.region.size.y * sizeof *voxels);
    if (desc.layer == KARST_LAYER_GROUND) {
        fill.ground = voxels;
        for (size_t index = 0; index < area * (size_t)fill.region.size.y; index++) {
            voxels[index] = KARST_GROUND_AIR;
        }
    } else {
        fill.blocks = (karst_block *)voxels;
    }
    const karst_generator generator = karst_generator_heightmap(heightmap);
    assert_ok(generator.fill(generator.context, &fill, NULL));
    land.heights = test_memory(area * sizeof *land.heights);
    for (size_t column = 0; column < area; column++) {
        land.heights[column] = top_of_column(&fill, column);
    }
    free(voxels);
    karst_heightmap_destroy(heightmap);
    return land;
}

static void assert_heights(relief land, grey_picture *picture, double scale, double tolerance) {
    for (int32_t z = 0; z < land.info.map.max.z; z++) {
        for (int32_t x = 0; x < land.info.map.max.x; x++) {
            const double found = height_at(&land, x, z), wanted = picture(x, z) * scale;
            if (!(fabs(found - wanted) <= tolerance)) {
                fail_msg("the height at %d, %d is %g, not %g", x, z, found, wanted);
            }
        }
    }
    free(land.heights);
}

static uint32_t speckle(int32_t column, int32_t row) {
    return (uint32_t)(random_bits(&(uint64_t){(uint64_t)(column * 1000 + row)}) & 255);
}

TEST(a_pixel_is_the_column_at_its_x_and_z_rounded_to_blocks) {
    write_grey_png("a.png", grey_8, 70, 37, speckle);
    assert_heights(load_relief("a.png", as_blocks, 1), speckle, 1, 0);
    const relief land = load_relief("a.png", as_blocks, 0.25F);
    assert_memory_equal(&land.info.map, &((karst_box){{0, 0, 0}, {70, 64, 37}}), sizeof(karst_box));
    assert_true(land.info.lowest == 0 && land.info.highest == 255 && land.info.bit_depth == 8);
    for (int32_t x = 0; x < 70; x++) {
        assert_int_equal(height_at(&land, x, 5), (speckle(x, 5) + 2) / 4);
    }
    free(land.heights);
}

static uint32_t chequered_ramp(int32_t column, int32_t row) {
    return (uint32_t)(column + 60 * ((column ^ row) & 1));
}

TEST(from_afar_a_column_has_the_mean_height_of_its_pixels) {
    write_grey_png("a.png", grey_8, 131, 67, chequered_ramp);
    karst_heightmap *heightmap;
    assert_ok(karst_heightmap_load("a.png", &(karst_heightmap_desc){.scale = 1, KARST_LAYER_BLOCKS},
                                   &heightmap, NULL));
    const karst_generator generator = karst_generator_heightmap(heightmap);
    for (int32_t step = 2; step <= 64; step *= 2) {
        karst_block blocks[128] = {KARST_AIR};
        uint8_t tops[128] = {0};
        const karst_fill fill = {
            {{64 + step / 2, 0, step / 2}, {1, 128, 1}, step}, blocks, .tops = tops};
        assert_ok(generator.fill(generator.context, &fill, NULL));
        const size_t top = strlen((const char *)blocks) - 1;
        const double height = ((double)top + (double)tops[top] / KARST_CELL_NOTCHES) * step;
        assert_true(fabs(height - (64 + (step - 1) / 2.0 + 30)) <= 1 + step / 32.0);
    }
    karst_heightmap_destroy(heightmap);
}

typedef struct distant_look {
    karst_generator generator;
    karst_block blocks[16 * 64 * 16];
    karst_result result;
} distant_look;

static void look_from_afar(void *argument) {
    distant_look *look = argument;
    const karst_fill fill = {.region = {{2, 0, 2}, {16, 64, 16}, 4}, .blocks = look->blocks};
    look->result = look->generator.fill(look->generator.context, &fill, NULL);
}

TEST(threads_that_are_first_to_look_from_afar_see_what_later_ones_do) {
    write_grey_png("a.png", grey_8, 300, 300, speckle);
    karst_heightmap *heightmap;
    assert_ok(karst_heightmap_load("a.png", &(karst_heightmap_desc){.scale = 1, KARST_LAYER_BLOCKS},
                                   &heightmap, NULL));
    const karst_task_system tasks = threaded_tasks(&(thread_per_task){0});
    distant_look first[4], later = {.generator = karst_generator_heightmap(heightmap)};
    for (size_t index = 0; index < COUNT_OF(first); index++) {
        first[index] = later;
        tasks.submit(tasks.context, look_from_afar, &first[index]);
    }
    tasks.drain(tasks.context);
    look_from_afar(&later);
    for (size_t index = 0; index < COUNT_OF(first); index++) {
        assert_ok(first[index].result);
        assert_memory_equal(first[index].blocks, later.blocks, sizeof later.blocks);
    }
    karst_heightmap_destroy(heightmap);
}

// Within three levels of an 8-bit reader's.
static uint32_t fine_slope(int32_t column, int32_t row) {
    return (uint32_t)(300 + 7 * column + 3 * row);
}

TEST(sixteen_bits_are_not_cut_to_eight) {
    static const uint8_t types[] = {PNG_GREY, PNG_GREY_ALPHA, PNG_RGB, PNG_RGBA};
    for (size_t index = 0; index < 2 * COUNT_OF(types); index++) {
        write_grey_png("a.png", (png_kind){types[index / 2], 16, index % 2}, 41, 23, fine_slope);
        assert_heights(load_relief("a.png", as_blocks, 1), fine_slope, 1, 0);
        assert_heights(load_relief("a.png", as_ground, 0.05F), fine_slope, 0.05, 0.03);
    }
}

static uint32_t shades; // The highest value that the picture's bits can hold.

static uint32_t shaded(int32_t column, int32_t row) {
    return (uint32_t)(column * column / 40 + row / 3) % (shades + 1) * (255 / shades);
}

static uint32_t widened(int32_t column, int32_t row) {
    return shaded(column, row) * 257;
}

static void assert_same_terrain(png_kind kind, karst_heightmap_desc desc) {
    write_grey_png("b.png", kind, 43, 21, kind.bit_depth == 16 ? widened : shaded);
    const relief plain = load_relief("a.png", desc, 0.2578125F);
    const relief other =
        load_relief("b.png", desc, kind.bit_depth == 16 ? 0.2578125F / 257 : 0.2578125F);
    assert_false(other.info.is_coloured);
    for (size_t index = 0; index < 43 * 21; index++) {
        // Two scales differ by a rounding, which can tip a density or a height that ends in a half.
        const double slack = kind.bit_depth < 16 ? 0 : desc.layer == KARST_LAYER_GROUND ? 0.1 : 0;
        assert_true(fabs(plain.heights[index] - other.heights[index]) <= slack);
    }
    free(plain.heights);
    free(other.heights);
}

TEST(every_kind_of_file_of_one_picture_gives_the_same_terrain) {
    static const png_kind kinds[] = {
        {PNG_GREY, 1, 0},    {PNG_GREY, 2, 0},       {PNG_GREY, 4, 0},    {PNG_GREY, 8, 0},
        {PNG_INDEXED, 1, 0}, {PNG_INDEXED, 2, 0},    {PNG_INDEXED, 4, 0}, {PNG_INDEXED, 8, 0},
        {PNG_RGB, 8, 0},     {PNG_GREY_ALPHA, 8, 0}, {PNG_RGBA, 8, 0},    {PNG_GREY, 16, 0},
    };
    for (size_t index = 0; index < 2 * COUNT_OF(kinds); index++) {
        png_kind kind = kinds[index / 2];
        kind.interlaced = index % 2;
        shades = kind.bit_depth < 8 ? (1U << kind.bit_depth) - 1 : 255;
        write_grey_png("a.png", grey_8, 43, 21, shaded);
        assert_same_terrain(kind, as_blocks);
        assert_same_terrain(kind, as_ground);
    }
}

TEST(interlaced_pictures_too_small_for_some_passes_are_whole) {
    for (int32_t size = 0; size < 9 * 9; size++) {
        write_grey_png("a.png", (png_kind){PNG_GREY, 8, true}, size % 9 + 1, size / 9 + 1, speckle);
        assert_heights(load_relief("a.png", as_blocks, 1), speckle, 1, 0);
    }
}

static double slope_x, slope_z;

static uint32_t ramp(int32_t column, int32_t row) {
    return (uint32_t)lround(10 + slope_x * column + slope_z * row);
}

// The most that the surface strays from the ramp's plane, away from the picture's edges.
static double worst_error(karst_heightmap_desc desc) {
    const relief land = load_relief("a.png", desc, 1);
    double worst = 0;
    for (int32_t z = 60; z < land.info.map.max.z - 60; z++) {
        for (int32_t x = 60; x < land.info.map.max.x - 60; x++) {
            worst = fmax(worst, fabs(height_at(&land, x, z) - (10 + slope_x * x + slope_z * z)));
        }
    }
    assert_heights(land, ramp, 1, 0.75);
    return worst;
}

TEST(gentle_slopes_in_eight_bits_have_no_terraces_unless_steps_are_kept) {
    static const double slopes[][2] = {{0.02, 0}, {0, 0.02}, {0.13, 0}, {0.031, 0.047}, {0, 0.7}};
    for (size_t index = 0; index < COUNT_OF(slopes); index++) {
        slope_x = slopes[index][0];
        slope_z = slopes[index][1];
        write_grey_png("a.png", grey_8, 190, 180, ramp);
        assert_true(worst_error(as_ground) < (slope_z > 0.5 ? 0.2 : 0.1));
        assert_true(worst_error((karst_heightmap_desc){0, KARST_LAYER_GROUND, .keep_steps = 1}) >
                    0.4);
    }
}

static double swell_at(int32_t x, int32_t z) {
    return 20 + 6 * sin(x * 0.045) * cos(z * 0.035);
}

static uint32_t swell(int32_t column, int32_t row) {
    return (uint32_t)lround(swell_at(column, row));
}

TEST(rolling_land_in_eight_bits_has_no_creases_along_its_contours) {
    write_grey_png("a.png", grey_8, 200, 200, swell);
    const relief land = load_relief("a.png", as_ground, 1);
    for (int32_t z = 20; z < 180; z++) {
        for (int32_t x = 20; x < 180; x++) {
            const double error = height_at(&land, x, z) - swell_at(x, z);
            assert_true(fabs(height_at(&land, x + 1, z) - swell_at(x + 1, z) - error) < 0.15);
            assert_true(fabs(height_at(&land, x, z + 1) - swell_at(x, z + 1) - error) < 0.15);
        }
    }
    assert_heights(land, swell, 1, 1.25);
}

static uint32_t mesas(int32_t column, int32_t row) {
    return column > 70 ? 8 : column > 30 && row > 20 ? 12 : 5;
}

TEST(cliffs_and_level_ground_stay_as_they_are) {
    write_grey_png("a.png", grey_8, 100, 80, mesas);
    assert_heights(load_relief("a.png", as_ground, 1), mesas, 1, 0.05);
    write_grey_png("a.png", grey_8, 70, 70, speckle);
    assert_heights(load_relief("a.png", as_ground, 0.02F), speckle, 0.02, 0.12);
}

static uint32_t level;

static uint32_t flat(int32_t column, int32_t row) {
    (void)column;
    (void)row;
    return level;
}

static uint32_t raised_slope(int32_t column, int32_t row) {
    return level + (uint32_t)(column + row);
}

TEST(the_default_scale_shows_the_relief_at_any_altitude) {
    static const uint32_t levels[] = {0, 100, 60000};
    for (size_t index = 0; index < COUNT_OF(levels); index++) {
        level = levels[index];
        write_grey_png("a.png", grey_16, 160, 41, raised_slope);
        const relief land = load_relief("a.png", as_blocks, 0);
        assert_int_equal(height_at(&land, 159, 40) - height_at(&land, 0, 0), 20);
        assert_in_range(height_at(&land, 0, 0) - land.info.map.min.y, 1, 23);
        assert_heights(land, raised_slope, land.info.scale, 0.501);
    }
}

TEST(the_default_scale_halves_the_relief_of_rough_land) {
    write_grey_png("a.png", grey_8, 160, 41, speckle);
    const relief land = load_relief("a.png", as_blocks, 0);
    assert_heights(land, speckle, 10.0 / 255, 0.501);
}

TEST(a_flat_picture_of_any_size_and_value_is_a_closed_slab) {
    for (int index = 0; index < 8; index++) {
        const int32_t side = index & 1 ? 1 : 70;
        level = index & 2 ? 0 : 200;
        write_grey_png("a.png", grey_8, side, side, flat);
        karst_heightmap *heightmap;
        assert_ok(karst_heightmap_load("a.png", index & 4 ? &as_ground : NULL, &heightmap, NULL));
        karst_world_desc world = karst_world_defaults();
        world.generator = karst_generator_heightmap(heightmap);
        world.map = karst_heightmap_get_info(heightmap)->map;
        export_world(world, "a.ply", NULL);
        const double volume =
            index & 4 ? weld_closed_mesh("a.ply").volume : measure_mesh("a.ply").volume;
        assert_true(volume > (side - 1) * (side - 1) && volume < 10 * side * side);
        karst_heightmap_destroy(heightmap);
    }
}

TEST(a_coloured_pixel_counts_by_its_luma) {
    const karst_rgba pixels[] = {{255, 0, 0, 255}, {0, 255, 0, 0}, {0, 0, 255, 9}};
    assert_ok(karst_png_write("a.png", pixels, 3, 1, NULL));
    const relief land = load_relief("a.png", as_blocks, 1);
    assert_true(land.info.is_coloured);
    assert_true(land.heights[0] == 76 && land.heights[1] == 150 && land.heights[2] == 29);
    free(land.heights);
}

static void assert_refused(float scale, karst_result code, const char *words) {
    karst_heightmap *heightmap;
    karst_error error;
    const karst_heightmap_desc desc = {.scale = scale, .layer = KARST_LAYER_GROUND};
    assert_fails(karst_heightmap_load("a.png", &desc, &heightmap, &error), code, error, words);
    assert_null(heightmap);
}

// Some file systems would flush a file to disk each time that it is overwritten.
static void rewrite(const char *bytes, size_t size) {
    assert_ok(remove("a.png"));
    write_file("a.png", bytes, size);
}

TEST(every_truncation_and_every_flipped_byte_is_refused) {
    for (int interlaced = 0; interlaced < 2; interlaced++) {
        write_grey_png("a.png", (png_kind){PNG_INDEXED, 4, interlaced}, 13, 11, speckle);
        size_t size;
        char *bytes = read_file("a.png", &size);
        for (size_t length = 0; length < size; length++) {
            rewrite(bytes, length);
            assert_refused(1, KARST_ERROR_FORMAT, "a.png: the PNG file is cut off");
            bytes[length] ^= 0x10;
            rewrite(bytes, size);
            karst_heightmap *heightmap;
            assert_true(karst_heightmap_load("a.png", NULL, &heightmap, NULL) < 0);
            bytes[length] ^= 0x10;
        }
        free(bytes);
    }
}

TEST(metadata_of_any_size_is_passed_over) {
    write_grey_png("a.png", grey_8, 13, 11, speckle);
    const relief clean = load_relief("a.png", as_blocks, 1);
    add_png_chunk("a.png", "iTXt", 70 << 20);
    const relief laden = load_relief("a.png", as_blocks, 1);
    assert_memory_equal(laden.heights, clean.heights, sizeof *clean.heights * 13 * 11);
    free(clean.heights);
    free(laden.heights);
}

TEST(a_tiny_file_that_declares_a_huge_picture_is_refused_before_any_allocation_for_it) {
    allocation_log log = {.failing_call = 2};
    const karst_heightmap_desc desc = {.layer = KARST_LAYER_BLOCKS,
                                       .allocator = logging_allocator(&log)};
    karst_heightmap *heightmap;
    karst_error error;
    write_png_that_claims("a.png", KARST_HEIGHTMAP_SIDE_LIMIT, KARST_HEIGHTMAP_SIDE_LIMIT);
    assert_fails(karst_heightmap_load("a.png", &desc, &heightmap, &error), KARST_ERROR_FORMAT,
                 error, "too short for its 16384x16384 pixels");
    write_png_that_claims("a.png", 1, INT32_MAX);
    assert_refused(1, KARST_ERROR_LIMIT, "1x2147483647, past the limit of 16384");
}

TEST(bad_files_scales_and_arguments_are_refused) {
    assert_refused(1, KARST_ERROR_SYSTEM, "a.png: cannot open it");
    write_file("a.png", "Words that are longer than the header of a picture.", 51);
    assert_refused(1, KARST_ERROR_FORMAT, "a.png: not a PNG file");
    write_grey_png("a.png", grey_8, 30, 30, speckle);
    assert_refused(100, KARST_ERROR_LIMIT, "a scale of 100 gives heights from 0 to 25500");
    assert_refused(3e38F, KARST_ERROR_LIMIT, "a scale of");
    assert_refused(NAN, KARST_ERROR_ARGUMENT, "scale");
    assert_refused(-1, KARST_ERROR_ARGUMENT, "scale");
    karst_heightmap *heightmap;
    karst_error error;
    assert_fails(karst_heightmap_load("a.png", &(karst_heightmap_desc){0}, &heightmap, &error),
                 KARST_ERROR_ARGUMENT, error, "layer");
    assert_int_equal(karst_heightmap_load(NULL, NULL, &heightmap, NULL), KARST_ERROR_ARGUMENT);
    assert_int_equal(karst_heightmap_load("a.png", NULL, NULL, NULL), KARST_ERROR_ARGUMENT);
    const karst_generator generator = karst_generator_heightmap(NULL);
    const karst_fill fill = {.region = {.size = {1, 1, 1}, 1}, .blocks = &(karst_block){0}};
    assert_fails(generator.fill(generator.context, &fill, &error), KARST_ERROR_ARGUMENT, error,
                 "heightmap is NULL");
}

TEST(each_allocation_may_fail) {
    write_grey_png("a.png", grey_8, 30, 30, speckle);
    karst_result result = KARST_ERROR_MEMORY;
    size_t call = 0;
    while (result == KARST_ERROR_MEMORY) {
        allocation_log log = {.failing_call = ++call};
        const karst_heightmap_desc desc = {.layer = KARST_LAYER_GROUND,
                                           .allocator = logging_allocator(&log)};
        karst_heightmap *heightmap;
        result = karst_heightmap_load("a.png", &desc, &heightmap, NULL);
        karst_heightmap_destroy(heightmap);
        assert_int_equal(log.bytes, 0);
    }
    assert_ok(result);
    assert_true(call > 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(a_pixel_is_the_column_at_its_x_and_z_rounded_to_blocks),
        TEST_IN_FOLDER(sixteen_bits_are_not_cut_to_eight),
        TEST_IN_FOLDER(every_kind_of_file_of_one_picture_gives_the_same_terrain),
        TEST_IN_FOLDER(interlaced_pictures_too_small_for_some_passes_are_whole),
        TEST_IN_FOLDER(from_afar_a_column_has_the_mean_height_of_its_pixels),
        TEST_IN_FOLDER(threads_that_are_first_to_look_from_afar_see_what_later_ones_do),
        TEST_IN_FOLDER(gentle_slopes_in_eight_bits_have_no_terraces_unless_steps_are_kept),
        TEST_IN_FOLDER(rolling_land_in_eight_bits_has_no_creases_along_its_contours),
        TEST_IN_FOLDER(cliffs_and_level_ground_stay_as_they_are),
        TEST_IN_FOLDER(the_default_scale_shows_the_relief_at_any_altitude),
        TEST_IN_FOLDER(the_default_scale_halves_the_relief_of_rough_land),
        TEST_IN_FOLDER(a_flat_picture_of_any_size_and_value_is_a_closed_slab),
        TEST_IN_FOLDER(a_coloured_pixel_counts_by_its_luma),
        TEST_IN_FOLDER(metadata_of_any_size_is_passed_over),
        TEST_IN_FOLDER(every_truncation_and_every_flipped_byte_is_refused),
        TEST_IN_FOLDER(
            a_tiny_file_that_declares_a_huge_picture_is_refused_before_any_allocation_for_it),
        TEST_IN_FOLDER(bad_files_scales_and_arguments_are_refused),
        TEST_IN_FOLDER(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
