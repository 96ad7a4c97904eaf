// Where the voxels of valid .vox files end up, and in what colours.
#include "io/support/tasks.h"
#include "io/support/vox_file.h"

#include <math.h>
#include <stdio.h>

static karst_block block_at(const karst_model *model, int32_t x, int32_t y, int32_t z) {
    return karst_model_get_block(model, (karst_int3){x, y, z});
}

// Checks the blocks that dots translated by 0, 1, 2... along X became, and destroys the model.
static void assert_row_of_dots(karst_model *model, const char *blocks) {
    uint64_t voxels = 0;
    for (int32_t x = 0; blocks[x]; x++) {
        assert_int_equal(block_at(model, x, 0, -1), blocks[x] - '0');
        voxels += blocks[x] != '0';
    }
    assert_int_equal(karst_model_get_info(model)->voxels, voxels);
    karst_model_destroy(model);
}

static void assert_colour(const karst_model *model, karst_block block, uint32_t rgb) {
    const karst_rgba expected = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    assert_memory_equal(&karst_model_get_info(model)->palette.colours[block], &expected, 4);
    assert_memory_equal(&karst_model_get_block_table(model)->types[block].colours[0], &expected, 4);
}

TEST(z_up_turns_to_y_up_without_mirroring) {
    const vox_voxel axes[] = {{2, 2, 2, 9}, {3, 2, 2, 1}, {2, 3, 2, 2}, {2, 2, 3, 3}};
    vox_file *file = vox_start(150);
    vox_model(file, (karst_int3){4, 4, 4}, axes, COUNT_OF(axes));
    karst_vox_info info;
    karst_model *model = vox_finish(file, &info);
    assert_int_equal(block_at(model, 0, 0, -1), 9);
    assert_int_equal(block_at(model, 1, 0, -1), 1);
    assert_int_equal(block_at(model, 0, 0, -2), 2);
    assert_int_equal(block_at(model, 0, 1, -1), 3);
    assert_int_equal(karst_model_get_info(model)->colours, 4);
    assert_memory_equal(&info, &((karst_vox_info){150, 1, 1, 0, 0}), sizeof info);
    karst_model_destroy(model);
}

typedef struct pose {
    int rotation;
    int translation[3];
} pose;

static pose random_pose(int index, uint64_t *seed) {
    static const int axis_codes[] = {1, 2, 4, 6, 8, 9};
    pose made = {.rotation = axis_codes[index % 6] | index / 6 << 4};
    for (int axis = 0; axis < 3; axis++) {
        made.translation[axis] = random_between(seed, -300, 300);
    }
    return made;
}

static void put_pose(vox_file *file, int32_t id, int32_t child, pose with) {
    char rotation[16], translation[48];
    (void)snprintf(rotation, sizeof rotation, "%d", with.rotation);
    (void)snprintf(translation, sizeof translation, "%d %d %d", with.translation[0],
                   with.translation[1], with.translation[2]);
    vox_transform(file, id, child, DICT("_r", rotation, "_t", translation));
}

// Multiplies by the matrix that the specification describes.
static void apply_pose(pose with, double *point) {
    const int columns[3] = {with.rotation & 3, with.rotation >> 2 & 3,
                            3 ^ (with.rotation & 3) ^ (with.rotation >> 2 & 3)};
    const double before[3] = {point[0], point[1], point[2]};
    for (int row = 0; row < 3; row++) {
        const double sign = with.rotation & 16 << row ? -1 : 1;
        point[row] = sign * before[columns[row]] + with.translation[row];
    }
}

static karst_int3 cell_after(const pose *poses, size_t count, karst_int3 size, vox_voxel voxel) {
    double point[3] = {voxel.x + 0.5 - floor(size.x / 2.0), voxel.y + 0.5 - floor(size.y / 2.0),
                       voxel.z + 0.5 - floor(size.z / 2.0)};
    for (size_t index = 0; index < count; index++) {
        apply_pose(poses[index], point);
    }
    return karst_voxel_at((karst_vec3){point[0], point[2], -point[1]});
}

static void check_nested_poses(karst_int3 size, pose outer, pose inner) {
    const vox_voxel voxels[] = {{0, 0, 0, 1}, {1, 0, 0, 2}, {0, 2, 0, 3}, {1, 2, 3, 4}};
    vox_file *file = vox_start(150);
    vox_model(file, size, voxels, COUNT_OF(voxels));
    put_pose(file, 0, 1, outer);
    vox_group(file, 1, INTEGERS(2));
    put_pose(file, 2, 3, inner);
    vox_shape(file, 3, 0);
    karst_model *model = vox_finish(file, NULL);
    for (const vox_voxel *voxel = voxels; voxel < voxels + COUNT_OF(voxels); voxel++) {
        const karst_int3 cell = cell_after((pose[]){inner, outer}, 2, size, *voxel);
        assert_int_equal(karst_model_get_block(model, cell), voxel->colour);
    }
    assert_int_equal(karst_model_get_info(model)->voxels, COUNT_OF(voxels));
    karst_model_destroy(model);
}

TEST(every_pair_of_rotations_composes_for_odd_and_even_sizes) {
    uint64_t seed = 1;
    for (int outer = 0; outer < 48; outer++) {
        for (int inner = 0; inner < 48; inner++) {
            const karst_int3 size = {2 + (outer & 1), 3 + (outer >> 1 & 1), 4 + (outer >> 2 & 1)};
            const pose outer_pose = random_pose(outer, &seed);
            check_nested_poses(size, outer_pose, random_pose(inner, &seed));
        }
    }
}

// Its rows are (0 1 0), (0 0 -1) and (-1 0 0).
TEST(the_rotation_in_the_specifications_example_is_row_major) {
    vox_file *file = vox_start(150);
    vox_model(file, (karst_int3){1, 1, 1}, &(vox_voxel){10, 20, 30, 1}, 1);
    put_pose(file, 0, 1, (pose){.rotation = 1 << 0 | 2 << 2 | 0 << 4 | 1 << 5 | 1 << 6});
    vox_shape(file, 1, 0);
    karst_model *model = vox_finish(file, NULL);
    assert_int_equal(block_at(model, 20, -11, 30), 1);
    karst_model_destroy(model);
}

TEST(threads_place_a_large_scene_as_if_voxel_by_voxel) {
    enum { VOXELS = 40000, INSTANCES = 20 };
    static vox_voxel voxels[VOXELS];
    static karst_int3 cells[INSTANCES * VOXELS];
    uint64_t seed = 3;
    for (size_t index = 0; index < VOXELS; index++) {
        const uint64_t bits = random_bits(&seed);
        voxels[index] = (vox_voxel){(uint8_t)bits, (uint8_t)((bits >> 8) % 24),
                                    (uint8_t)((bits >> 16) % 40), (uint8_t)(bits >> 32)};
    }
    const karst_int3 size = {256, 24, 40};
    vox_file *file = vox_start(200);
    vox_model(file, size, voxels, VOXELS);
    vox_shape(file, 1, 0);
    int32_t children[INSTANCES];
    karst_model_builder *builder;
    assert_ok(karst_model_builder_create(NULL, &builder, NULL));
    for (int32_t i = 0; i < INSTANCES; i++) {
        // A row of ten that share bricks but no cell, then others across them.
        const pose with = i < 10 ? (pose){4, {3, 24 * i + 1, 0}}
                                 : (pose){random_pose(5 * i % 48, &seed).rotation, {i, 9 * i, 0}};
        put_pose(file, children[i] = 2 + i, 1, with);
        for (const vox_voxel *voxel = voxels; voxel < voxels + VOXELS; voxel++) {
            const karst_model_voxel placed = {cell_after(&with, 1, size, *voxel), voxel->colour};
            cells[i * VOXELS + (voxel - voxels)] = placed.position;
            assert_ok(karst_model_builder_add(builder, &placed, voxel->colour != 0, NULL));
        }
    }
    vox_group(file, 0, children, INSTANCES);

    thread_per_task system = {0};
    karst_model *found, *expected;
    assert_ok(karst_vox_parse(file->bytes, file->size,
                              &(karst_vox_desc){.tasks = threaded_tasks(&system)}, &found, NULL,
                              NULL));
    assert_true(system.submitted > 0 && system.running == 0);
    const karst_model_info *info = karst_model_get_info(found);
    assert_ok(karst_model_builder_finish(builder, &info->palette, &expected, NULL));
    assert_int_equal(info->voxels, karst_model_get_info(expected)->voxels);
    for (size_t index = 0; index < COUNT_OF(cells); index++) {
        assert_int_equal(karst_model_get_block(found, cells[index]),
                         karst_model_get_block(expected, cells[index]));
    }
    karst_model_builder_destroy(builder);
    karst_model_destroy(expected);
    karst_model_destroy(found);
    free(file);
}

TEST(models_are_shared_and_later_instances_win) {
    vox_file *file = vox_start(200);
    vox_dot(file, 1);
    vox_dot(file, 2);
    vox_shape(file, 90, 0); // Ids need be neither in order nor dense.
    vox_shape(file, 80, 1);
    vox_transform(file, 0, 5, NULL);
    vox_group(file, 5, INTEGERS(40, 30, 20, 10));
    vox_transform(file, 10, 90, DICT("_t", "1 0 0"));
    vox_transform(file, 20, 80, DICT("_t", "1 0 0"));
    vox_transform(file, 30, 80, NULL);
    vox_transform(file, 40, 90, NULL);
    karst_vox_info info;
    assert_row_of_dots(vox_finish(file, &info), "21");
    assert_memory_equal(&info, &((karst_vox_info){200, 2, 4, 8, 0}), sizeof info);
}

TEST(the_root_need_not_have_the_lowest_id) {
    vox_file *file = vox_start(150);
    vox_dot(file, 6);
    vox_shape(file, 0, 0);
    vox_transform(file, 1, 0, NULL);
    vox_transform(file, 2, 0, DICT("_t", "2 0 0"));
    vox_group(file, 3, INTEGERS(1, 2));
    vox_transform(file, 4, 3, DICT("_t", "1 0 0"));
    assert_row_of_dots(vox_finish(file, NULL), "0606");
}

TEST(hidden_nodes_groups_and_layers_are_left_out) {
    vox_file *file = vox_start(150);
    vox_dot(file, 7);
    vox_group(file, 0, INTEGERS(1, 2, 3, 4, 5, 6));
    vox_transform_in_layer(file, 1, DICT("_name", "a", "_hidden", "0"), 9, 0, NULL);
    vox_transform_in_layer(file, 2, DICT("_hidden", "1"), 9, 0, DICT("_t", "1 0 0"));
    vox_transform_in_layer(file, 3, NULL, 9, 1, DICT("_t", "2 0 0"));
    vox_transform_in_layer(file, 4, DICT("_hidden", "1"), 7, 0, DICT("_t", "3 0 0"));
    vox_transform_in_layer(file, 5, NULL, 7, 1, DICT("_t", "4 0 0"));
    vox_transform_in_layer(file, 6, NULL, 7, 77, DICT("_t", "5 0 0"));
    vox_group(file, 7, INTEGERS(8));
    vox_transform_in_layer(file, 8, NULL, 9, 0, NULL);
    vox_shape(file, 9, 0);
    vox_layer(file, 0, DICT("_hidden", "0"));
    vox_layer(file, 1, DICT("_hidden", "1"));
    karst_vox_info info;
    assert_row_of_dots(vox_finish(file, &info), "700007");
    assert_int_equal(info.instances, 2);
}

TEST(a_scene_with_nothing_visible_is_an_empty_model) {
    vox_file *file = vox_start(150);
    vox_dot(file, 7);
    vox_transform_in_layer(file, 0, DICT("_hidden", "1"), 1, -1, NULL);
    vox_shape(file, 1, 0);
    assert_row_of_dots(vox_finish(file, NULL), "0");
}

TEST(an_old_animation_shows_its_first_frame) {
    vox_file *file = vox_start(150);
    vox_chunk(file, "PACK");
    vox_put_integers(file, INTEGERS(2));
    vox_dot(file, 3);
    vox_dot(file, 4);
    assert_row_of_dots(vox_finish(file, NULL), "3");
}

TEST(keyframes_show_the_earliest_in_whatever_order_they_are_stored) {
    vox_file *file = vox_start(200);
    vox_dot(file, 3);
    vox_dot(file, 4);
    vox_chunk(file, "nTRN");
    vox_put_integers(file, INTEGERS(0, 0, 1, -1, -1, 3));
    vox_put_dict(file, DICT("_f", "9", "_t", "0 0 0"));
    vox_put_dict(file, DICT("_f", "0", "_t", "1 0 0"));
    vox_put_dict(file, DICT("_f", "5", "_t", "2 0 0"));
    vox_chunk(file, "nSHP");
    vox_put_integers(file, INTEGERS(1, 0, 2, 0));
    vox_put_dict(file, DICT("_f", "7"));
    vox_put_integers(file, INTEGERS(1));
    vox_put_dict(file, DICT("_f", "2"));
    assert_row_of_dots(vox_finish(file, NULL), "040");
}

TEST(index_i_is_palette_entry_i_less_one_whatever_the_index_map_says) {
    vox_file *file = vox_start(150);
    vox_dot(file, 1);
    vox_chunk(file, "RGBA");
    for (int entry = 0; entry < 256; entry++) {
        vox_put_bytes(file, &(karst_rgba){(uint8_t)entry, 0x20, 0x30, 0}, 4);
    }
    vox_chunk(file, "IMAP");
    for (int entry = 255; entry >= 0; entry--) {
        vox_put_bytes(file, &(uint8_t){(uint8_t)entry}, 1);
    }
    karst_vox_info info;
    karst_model *model = vox_finish(file, &info);
    assert_true(info.has_palette);
    assert_colour(model, 1, 0x002030);
    assert_colour(model, 255, 0xFE2030);
    assert_row_of_dots(model, "1");
}

TEST(a_file_with_no_palette_has_the_default_one) {
    static const uint32_t known[][2] = {
        {1, 0xFFFFFF},   {2, 0xFFFFCC},   {7, 0xFFCCFF},   {37, 0xCCFFFF},  {215, 0x000033},
        {216, 0xEE0000}, {218, 0xBB0000}, {225, 0x110000}, {226, 0x00EE00}, {236, 0x0000EE},
        {246, 0xEEEEEE}, {250, 0x888888}, {255, 0x111111}};
    vox_file *file = vox_start(150);
    vox_dot(file, 1);
    karst_model *model = vox_finish(file, NULL);
    for (size_t index = 0; index < COUNT_OF(known); index++) {
        assert_colour(model, (karst_block)known[index][0], known[index][1]);
    }
    karst_model_destroy(model);
}

TEST(unknown_chunks_are_skipped_by_length) {
    vox_file *file = vox_start(200);
    vox_chunk(file, "ODD?");
    vox_put_bytes(file, "SIZEXYZInTRN!", 13);
    vox_chunk(file, "NONE");
    vox_dot(file, 5);
    assert_row_of_dots(vox_finish(file, NULL), "5");
}

TEST(the_habits_of_other_exporters_are_accepted) {
    // Outside its size, given twice, and of colour 0.
    const vox_voxel voxels[] = {{2, 0, 0, 1}, {0, 0, 0, 2}, {0, 0, 0, 3}, {0, 0, 0, 0}};
    vox_file *file = vox_start(150);
    vox_model(file, (karst_int3){1, 1, 1}, voxels, COUNT_OF(voxels));
    vox_transform(file, 1, 2, DICT("_r", "0", "_t", " 1.000000 0.0 -0 "));
    vox_shape(file, 2, 0);
    memset(file->bytes + 16, 0, 4); // MAIN declares no children.
    file->size += 5;                // Padding.
    assert_row_of_dots(vox_finish(file, NULL), "0301");
}

TEST(a_scene_as_wide_as_the_limit_at_the_edge_of_space_loads) {
    vox_file *file = vox_start(150);
    vox_dot(file, 1);
    vox_group(file, 0, INTEGERS(1, 2));
    vox_transform(file, 1, 3, DICT("_t", "1073741823 0 0"));
    vox_transform(file, 2, 3, DICT("_t", "1073725440 -16383 16383"));
    vox_shape(file, 3, 0);
    karst_model *model = vox_finish(file, NULL);
    const karst_box bounds = {{(1 << 30) - 16384, 0, -1}, {1 << 30, 16384, 16383}};
    assert_memory_equal(&karst_model_get_info(model)->bounds, &bounds, sizeof bounds);
    karst_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(z_up_turns_to_y_up_without_mirroring),
        cmocka_unit_test(every_pair_of_rotations_composes_for_odd_and_even_sizes),
        cmocka_unit_test(the_rotation_in_the_specifications_example_is_row_major),
        cmocka_unit_test(threads_place_a_large_scene_as_if_voxel_by_voxel),
        cmocka_unit_test(models_are_shared_and_later_instances_win),
        cmocka_unit_test(the_root_need_not_have_the_lowest_id),
        cmocka_unit_test(hidden_nodes_groups_and_layers_are_left_out),
        cmocka_unit_test(a_scene_with_nothing_visible_is_an_empty_model),
        cmocka_unit_test(an_old_animation_shows_its_first_frame),
        cmocka_unit_test(keyframes_show_the_earliest_in_whatever_order_they_are_stored),
        cmocka_unit_test(index_i_is_palette_entry_i_less_one_whatever_the_index_map_says),
        cmocka_unit_test(a_file_with_no_palette_has_the_default_one),
        cmocka_unit_test(unknown_chunks_are_skipped_by_length),
        cmocka_unit_test(the_habits_of_other_exporters_are_accepted),
        cmocka_unit_test(a_scene_as_wide_as_the_limit_at_the_edge_of_space_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
