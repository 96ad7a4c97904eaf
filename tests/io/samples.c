// Other people's scenes, from the folder that KARST_SAMPLES names, against figures from a reader
// written apart from Karst.
#include "io/support/folder.h"
#include "io/support/meshes.h"
#include "karst/vox.h"

#include <math.h>
#include <stdio.h>

static const struct sample {
    const char *name;
    double voxels, faces;
    karst_int3 extent;
    double centroid[3];
} samples[] = {
    {"placeholder", 4, 24, {2, 2, 2}, {1, 1, 1}},
    {"axes", 12452, 16020, {260, 199, 265}, {81.81, 45.47, 174.60}},
    {"test_groups", 1754, 3532, {84, 48, 8}, {38.13, 12.82, 4.27}},
    {"test_multiple_model_scene", 12926, 26760, {106, 16, 106}, {54.03, 4.20, 55.39}},
    {"test_meta_chunk", 64000, 9600, {40, 40, 40}, {20, 20, 20}},
    {"hidden_objects", 16188, 27704, {50, 41, 128}, {22.92, 10.02, 54.28}},
    {"8ontop", 8946, 19422, {452, 80, 491}, {215.89, 23.72, 239.06}},
    {"deer", 355, 700, {16, 22, 9}, {7.56, 9.95, 4.50}},
    {"dragon", 40265, 78290, {126, 89, 57}, {66.07, 34.74, 31.09}},
    {"monu10", 150764, 50264, {72, 122, 72}, {36.17, 34.26, 39.23}},
    {"nature", 75835, 130480, {120, 60, 120}, {61.94, 26.73, 61.71}},
};

static karst_model *models[COUNT_OF(samples)];

static void assert_matches(measures found, const struct sample *sample) {
    const karst_box box = found.bounds;
    bool right = found.volume == sample->voxels && found.area == sample->faces &&
                 box.max.x - box.min.x == sample->extent.x &&
                 box.max.y - box.min.y == sample->extent.y &&
                 box.max.z - box.min.z == sample->extent.z;
    for (int axis = 0; axis < 3; axis++) {
        right = right && fabs(found.centroid[axis] - sample->centroid[axis]) < 0.0051;
    }
    if (!right) {
        fail_msg("%s: volume %g, area %g, centroid %.2f %.2f %.2f", sample->name, found.volume,
                 found.area, found.centroid[0], found.centroid[1], found.centroid[2]);
    }
}

static void add_voxel(measures *sum, const karst_model *model, karst_int3 at) {
    sum->volume++;
    sum->centroid[0] += at.x + 0.5 - sum->bounds.min.x;
    sum->centroid[1] += at.y + 0.5 - sum->bounds.min.y;
    sum->centroid[2] += at.z + 0.5 - sum->bounds.min.z;
    for (int32_t step = -1; step <= 1; step += 2) {
        sum->area += !karst_model_get_block(model, (karst_int3){at.x + step, at.y, at.z}) +
                     !karst_model_get_block(model, (karst_int3){at.x, at.y + step, at.z}) +
                     !karst_model_get_block(model, (karst_int3){at.x, at.y, at.z + step});
    }
}

static measures measure_model(const karst_model *model) {
    const karst_box box = karst_model_get_info(model)->bounds;
    const karst_int3 size = {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
    karst_block *blocks = test_memory((size_t)size.x * (size_t)size.y * (size_t)size.z);
    const karst_generator generator = karst_generator_model(model, KARST_LAYER_BLOCKS);
    const karst_fill fill = {.region = {box.min, size, 1}, .blocks = blocks};
    assert_ok(generator.fill(generator.context, &fill, NULL));
    measures sum = {.bounds = box};
    const karst_block *next = blocks;
    for (int32_t y = box.min.y; y < box.max.y; y++) {
        for (int32_t z = box.min.z; z < box.max.z; z++) {
            for (int32_t x = box.min.x; x < box.max.x; x++) {
                if (*next++) {
                    add_voxel(&sum, model, (karst_int3){x, y, z});
                }
            }
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        sum.centroid[axis] /= sum.volume;
    }
    free(blocks);
    return sum;
}

TEST(models_give_the_known_figures) {
    for (size_t index = 0; index < COUNT_OF(samples); index++) {
        assert_int_equal(karst_model_get_info(models[index])->voxels, samples[index].voxels);
        assert_matches(measure_model(models[index]), &samples[index]);
    }
}

TEST(exported_meshes_give_the_known_figures) {
    for (size_t index = 0; index < COUNT_OF(samples); index++) {
        FOR_EACH_MESH_PATH {
            export_model(models[index], path, NULL);
            assert_matches(measure_mesh(path), &samples[index]);
            assert_int_equal(remove(path), 0);
        }
    }
}

int main(void) {
    const char *folder = getenv("KARST_SAMPLES");
    if (!folder || !*folder) {
        return 77;
    }
    for (size_t index = 0; index < COUNT_OF(samples); index++) {
        char path[4096];
        karst_error error;
        (void)snprintf(path, sizeof path, "%s/vox/%s.vox", folder, samples[index].name);
        if (karst_vox_load(path, NULL, &models[index], NULL, &error) != KARST_OK) {
            print_error("%s\n", error.message);
            return 1;
        }
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(models_give_the_known_figures),
        TEST_IN_FOLDER(exported_meshes_give_the_known_figures),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    for (size_t index = 0; index < COUNT_OF(samples); index++) {
        karst_model_destroy(models[index]);
    }
    return failures;
}
