// Raw volumes, as ground and as blocks.
#include "karst/volume.h"
#include "io/support/folder.h"
#include "io/support/meshes.h"
#include "io/support/surface.h"
#include "io/support/tasks.h"
#include "support/allocator.h"

#include <math.h>

#define NAME "a_70x37x41_uint8.raw"
enum { WIDTH = 70, HEIGHT = 37, DEPTH = 41 };

static uint8_t values[DEPTH][HEIGHT][WIDTH];

static uint8_t value_at(karst_int3 at) {
    const bool is_inside =
        at.x >= 0 && at.x < WIDTH && at.y >= 0 && at.y < HEIGHT && at.z >= 0 && at.z < DEPTH;
    return is_inside ? values[at.z][at.y][at.x] : 0;
}

// Zeros, with noise in a box.
static void write_noise(karst_box box, uint64_t seed) {
    memset(values, 0, sizeof values);
    for (int32_t z = box.min.z; z < box.max.z; z++) {
        for (int32_t y = box.min.y; y < box.max.y; y++) {
            for (int32_t x = box.min.x; x < box.max.x; x++) {
                values[z][y][x] = (uint8_t)random_bits(&seed);
            }
        }
    }
    write_file(NAME, values, sizeof values);
}

static karst_volume *load(uint32_t layer, float iso) {
    karst_volume *volume;
    thread_per_task system = {0};
    const karst_volume_desc desc = {.iso = iso, layer, .tasks = threaded_tasks(&system)};
    assert_ok(karst_volume_load(NAME, &desc, &volume, NULL));
    assert_true(system.submitted > 0 && system.running == 0);
    return volume;
}

static karst_region random_region(uint64_t *seed) {
    return (karst_region){
        {random_between(seed, -30, 80), random_between(seed, -20, 40),
         random_between(seed, -20, 45)},
        {random_between(seed, 1, 70), random_between(seed, 1, 20), random_between(seed, 1, 20)},
        1};
}

static void check_region(const karst_volume *volume, karst_region region, float iso) {
    static karst_ground ground[70 * 20 * 20];
    static karst_block blocks[COUNT_OF(ground)];
    for (size_t index = 0; index < COUNT_OF(ground); index++) {
        ground[index] = KARST_GROUND_AIR;
        blocks[index] = KARST_AIR;
    }
    const karst_generator generator = karst_generator_volume(volume);
    const bool is_ground = generator.layers == KARST_LAYER_GROUND;
    const karst_fill fill = {region, is_ground ? NULL : blocks, is_ground ? ground : NULL, 0, NULL};
    karst_span span;
    assert_ok(generator.fill(generator.context, &fill, NULL));
    assert_ok(generator.bound(generator.context, &region, 0, &span, NULL));
    const karst_int3 size = region.size;
    for (int32_t index = 0; index < size.x * size.y * size.z; index++) {
        const karst_int3 at = {region.origin.x + index % size.x * region.step,
                               region.origin.y + index / size.x / size.z * region.step,
                               region.origin.z + index / size.x % size.z * region.step};
        const bool is_solid = (float)value_at(at) > iso;
        if (is_ground) {
            assert_int_equal(ground[index], 255 - value_at(at));
            assert_true((ground[index] < floorf(karst_volume_get_info(volume)->world_iso) + 0.5) ==
                        is_solid);
        } else {
            assert_int_equal(blocks[index], is_solid ? KARST_STONE : KARST_AIR);
        }
        const bool is_air = ground[index] == KARST_GROUND_AIR && blocks[index] == KARST_AIR;
        assert_true(is_air || (at.y >= span.bottom && at.y < span.top));
    }
}

TEST(any_region_has_the_files_values_on_the_same_axes_solid_above_any_level) {
    static const float levels[] = {0, 0.99F, 20, 20.5F, 127.5F, 128, 254, 254.9F};
    uint64_t seed = 1;
    for (size_t index = 0; index < 2 * COUNT_OF(levels); index++) {
        write_noise(index % 4 < 2 ? (karst_box){{0, 0, 0}, {WIDTH, HEIGHT, DEPTH}}
                                  : (karst_box){{15, 9, 17}, {49, 20, 33}},
                    index);
        karst_volume *volume =
            load(index % 2 ? KARST_LAYER_GROUND : KARST_LAYER_BLOCKS, levels[index / 2]);
        for (int round = 0; round < 30; round++) {
            check_region(volume, random_region(&seed), levels[index / 2]);
        }
        karst_volume_destroy(volume);
    }
}

typedef struct distant_look {
    karst_generator generator;
    karst_ground ground[8 * 8 * 8];
    karst_result result;
} distant_look;

static void look_from_afar(void *argument) {
    distant_look *look = argument;
    const karst_fill fill = {.region = {{0, 0, 0}, {8, 8, 8}, 4}, .ground = look->ground};
    look->result = look->generator.fill(look->generator.context, &fill, NULL);
}

TEST(threads_that_are_first_to_look_from_afar_see_what_later_ones_do) {
    write_noise((karst_box){.max = {WIDTH, HEIGHT, DEPTH}}, 5);
    karst_volume *volume = load(KARST_LAYER_GROUND, 90);
    const karst_task_system tasks = threaded_tasks(&(thread_per_task){0});
    distant_look first[4], later = {.generator = karst_generator_volume(volume)};
    for (size_t index = 0; index < COUNT_OF(first); index++) {
        first[index] = later;
        tasks.submit(tasks.context, look_from_afar, &first[index]);
    }
    tasks.drain(tasks.context);
    look_from_afar(&later);
    for (size_t index = 0; index < COUNT_OF(first); index++) {
        assert_ok(first[index].result);
        assert_memory_equal(first[index].ground, later.ground, sizeof later.ground);
    }
    karst_volume_destroy(volume);
}

// A checkerboard, whose every other voxel is 0 and whose mean falls by 2 for each voxel of height.
TEST(from_afar_a_volume_is_its_mean) {
    for (int32_t i = 0; i < WIDTH * HEIGHT * DEPTH; i++) {
        const int32_t x = i % WIDTH, y = i / WIDTH % HEIGHT, z = i / WIDTH / HEIGHT;
        values[z][y][x] = (uint8_t)((x ^ z) & 1 ? 254 - 4 * y : 0);
    }
    write_file(NAME, values, sizeof values);
    karst_volume *smooth = load(KARST_LAYER_GROUND, 90), *blocky = load(KARST_LAYER_BLOCKS, 90);
    const karst_generator of_ground = karst_generator_volume(smooth),
                          of_blocks = karst_generator_volume(blocky);
    for (int32_t step = 2; step <= 8; step *= 2) {
        karst_ground ground = KARST_GROUND_AIR;
        karst_block blocks[2] = {KARST_AIR};
        uint8_t tops[2] = {0};
        const karst_region one = {{16, 16, 16}, {1, 1, 1}, step};
        assert_ok(of_ground.fill(of_ground.context, &(karst_fill){.region = one, .ground = &ground},
                                 NULL));
        assert_in_range(ground, 255 - 96 - 1, 255 - 96 + 1);
        const karst_region two = {{16, 18 & -step, 16}, {1, 2, 1}, step};
        assert_ok(of_blocks.fill(
            of_blocks.context, &(karst_fill){.region = two, .blocks = blocks, .tops = tops}, NULL));
        assert_true(blocks[0] == KARST_STONE && blocks[1] == KARST_AIR);
        assert_true(fabs(two.origin.y + tops[0] * step / 16.0 - 18.75) < 0.6);
    }
    karst_volume_destroy(smooth);
    karst_volume_destroy(blocky);
}

TEST(info_and_spans_are_tight) {
    memset(values, 3, sizeof values);
    values[40][5][20] = 200;
    values[7][30][69] = 101;
    values[2][1][0] = 100;
    write_file(NAME, values, sizeof values);
    karst_volume *volume = load(KARST_LAYER_BLOCKS, 100);
    const karst_volume_info *info = karst_volume_get_info(volume);
    assert_memory_equal(&info->bounds, &((karst_box){{20, 5, 7}, {70, 31, 41}}), sizeof(karst_box));
    assert_true(info->voxels == 2 && info->lowest == 3 && info->highest == 200);
    const karst_generator generator = karst_generator_volume(volume);
    karst_span span;
    assert_ok(
        generator.bound(generator.context, &(karst_region){{0}, {64, 1, 64}, 1}, 0, &span, NULL));
    assert_true(span.bottom == 5 && span.top == 6 && !span.solid_below);
    karst_volume_destroy(volume);
    volume = load(KARST_LAYER_GROUND, 200);
    assert_memory_equal(&karst_volume_get_info(volume)->bounds, &(karst_box){0}, sizeof(karst_box));
    karst_volume_destroy(volume);
}

// Edges between a solid voxel and an open one, with zeros all round.
static size_t count_crossings(float iso) {
    size_t count = 0;
    for (int32_t index = 0; index < (WIDTH + 1) * (HEIGHT + 1) * (DEPTH + 1); index++) {
        const int32_t x = index % (WIDTH + 1), y = index / (WIDTH + 1) % (HEIGHT + 1);
        const int32_t z = index / (WIDTH + 1) / (HEIGHT + 1);
        const karst_int3 before[] = {{x - 1, y, z}, {x, y - 1, z}, {x, y, z - 1}};
        for (int axis = 0; axis < 3; axis++) {
            count += ((float)value_at(before[axis]) > iso) !=
                     ((float)value_at((karst_int3){x, y, z}) > iso);
        }
    }
    return count;
}

TEST(white_noise_across_chunks_welds_closed_in_every_format) {
    write_noise((karst_box){{56, 0, 0}, {WIDTH, 12, DEPTH}}, 7);
    karst_volume *volume = load(KARST_LAYER_GROUND, 90);
    FOR_EACH_MESH_PATH {
        export_volume(volume, path);
        const welded mesh = weld_closed_mesh(path);
        assert_int_equal(mesh.vertices, count_crossings(90));
        assert_true(mesh.volume > 0);
    }
    karst_volume_destroy(volume);
}

static karst_result try_name(const char *path, size_t length, karst_int3 size, karst_error *error) {
    write_file(path, values, length);
    karst_volume_desc desc = karst_volume_defaults();
    desc.size = size;
    karst_volume *volume;
    const karst_result result = karst_volume_load(path, &desc, &volume, error);
    assert_true(result == KARST_OK || !volume);
    if (volume) {
        assert_memory_equal(&karst_volume_get_info(volume)->map.max, &((karst_int3){2, 3, 4}),
                            sizeof size);
    }
    karst_volume_destroy(volume);
    return result;
}

TEST(the_size_comes_from_the_name_unless_it_is_given) {
    static const char *const names[] = {
        "2x3x4.raw",     "Été 2X3X4_UINT8.RAW",  "box7_1x1x1_2x3x4.raw",   "print16_002x3x4x.raw",
        "2x3x4_5x6.raw", "ct_2x3x4_1x1x3mm.raw", "ct_2x3x4_0.5x1x1.5.raw", "2x3x4_2x3x4_9x9x9.raw"};
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        assert_ok(try_name(names[index], 24, (karst_int3){0}, NULL));
    }
    assert_ok(try_name("plain.raw", 24, (karst_int3){2, 3, 4}, NULL));
    assert_ok(try_name("a_4x3x2.raw", 24, (karst_int3){2, 3, 4}, NULL));
    assert_ok(try_name("2x3x4_4x3x2.raw", 24, (karst_int3){2, 3, 4}, NULL));
    assert_ok(try_name("1x2x3_3x2x1_2x3x4.raw", 24, (karst_int3){0}, NULL));
}

TEST(a_wrong_length_an_unknown_size_and_another_type_are_named) {
    static const struct {
        const char *path;
        size_t length;
        karst_result code;
        const char *words;
    } files[] = {
        {"a_2x3x4.raw", 23, KARST_ERROR_FORMAT,
         "a_2x3x4.raw: its length of 23 bytes does not fit a size of 2x3x4, which needs 24"},
        {"a_2x3x4.raw", 0, KARST_ERROR_FORMAT, "0 bytes does not fit"},
        {"a_2x3x4.raw", 48, KARST_ERROR_FORMAT, "only 8-bit samples"},
        {"ct_2x3x4_1x1x3mm.raw", 48, KARST_ERROR_FORMAT, "2x3x4, which needs 24: only 8-bit"},
        {"9x9x9_2x3x4_1x1x3.raw", 11, KARST_ERROR_FORMAT, "a size of 2x3x4"},
        {"4x3x2_2x3x4.raw", 23, KARST_ERROR_FORMAT, "which needs 24"},
        {"4x3x2_2x3x4.raw", 24, KARST_ERROR_ARGUMENT, "both 4x3x2 and 2x3x4 fit its length"},
        {"2x3x4_6x4x1_9x9x9_2x3x4.raw", 24, KARST_ERROR_ARGUMENT, "both 2x3x4 and 6x4x1"},
        {"a.raw", 24, KARST_ERROR_ARGUMENT, "a.raw: the volume's size is unknown"},
        {"a_2x3x4x1.raw", 24, KARST_ERROR_ARGUMENT, "size is unknown"},
        {"a_0x3x4.raw", 0, KARST_ERROR_ARGUMENT, "size is unknown"},
        {"a_2x3x4_uint16.raw", 48, KARST_ERROR_FORMAT, "says uint16"},
        {"a_2x3x4_Float32.raw", 24, KARST_ERROR_FORMAT, "says float32"},
        {"a_2x3x4_int8.raw", 24, KARST_ERROR_FORMAT, "says int8"},
        {"a_4096x4096x4096.raw", 24, KARST_ERROR_LIMIT, "past the limit"},
        {"a_1x1x99999999999999999999.raw", 24, KARST_ERROR_LIMIT, "past the limit"},
    };
    for (size_t index = 0; index < COUNT_OF(files); index++) {
        karst_error error;
        assert_fails(try_name(files[index].path, files[index].length, (karst_int3){0}, &error),
                     files[index].code, error, files[index].words);
    }
}

TEST(bad_arguments_are_refused) {
    static const karst_volume_desc descs[] = {{.iso = 255, KARST_LAYER_GROUND},
                                              {.iso = NAN, KARST_LAYER_GROUND},
                                              {{1, 0, 1}, .layer = KARST_LAYER_GROUND},
                                              {.iso = 1, KARST_LAYER_BLOCKS | KARST_LAYER_GROUND}};
    write_noise((karst_box){0}, 0);
    karst_volume *volume;
    for (size_t index = 0; index < COUNT_OF(descs); index++) {
        assert_int_equal(karst_volume_load(NAME, &descs[index], &volume, NULL),
                         KARST_ERROR_ARGUMENT);
    }
    assert_int_equal(karst_volume_load(NULL, NULL, &volume, NULL), KARST_ERROR_ARGUMENT);
    assert_int_equal(karst_volume_load(NAME, NULL, NULL, NULL), KARST_ERROR_ARGUMENT);
    volume = load(KARST_LAYER_GROUND, 1);
    const karst_generator generator = karst_generator_volume(volume);
    const karst_fill fill = {.region = {.size = {1, 1, 1}, 1}, .blocks = &(karst_block){0}};
    karst_error error;
    assert_fails(generator.fill(volume, &fill, &error), KARST_ERROR_ARGUMENT, error, "ground only");
    assert_fails(generator.fill(NULL, &fill, &error), KARST_ERROR_ARGUMENT, error, "NULL");
    karst_volume_destroy(volume);
}

TEST(each_allocation_may_fail) {
    write_noise((karst_box){0}, 0);
    karst_result result = KARST_ERROR_MEMORY;
    size_t call = 0;
    while (result == KARST_ERROR_MEMORY) {
        allocation_log log = {.failing_call = ++call};
        karst_volume_desc desc = karst_volume_defaults();
        desc.allocator = logging_allocator(&log);
        desc.tasks = threaded_tasks(&(thread_per_task){0});
        karst_volume *volume;
        result = karst_volume_load(NAME, &desc, &volume, NULL);
        assert_true((result == KARST_OK) == (log.calls < call));
        karst_volume_destroy(volume);
        assert_int_equal(log.bytes, 0);
    }
    assert_ok(result);
    assert_true(call > 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(any_region_has_the_files_values_on_the_same_axes_solid_above_any_level),
        TEST_IN_FOLDER(info_and_spans_are_tight),
        TEST_IN_FOLDER(threads_that_are_first_to_look_from_afar_see_what_later_ones_do),
        TEST_IN_FOLDER(from_afar_a_volume_is_its_mean),
        TEST_IN_FOLDER(white_noise_across_chunks_welds_closed_in_every_format),
        TEST_IN_FOLDER(the_size_comes_from_the_name_unless_it_is_given),
        TEST_IN_FOLDER(a_wrong_length_an_unknown_size_and_another_type_are_named),
        TEST_IN_FOLDER(bad_arguments_are_refused),
        TEST_IN_FOLDER(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
