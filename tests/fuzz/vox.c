// MagicaVoxel files.
#include "base/coordinates.h"
#include "fuzz/harness.h"
#include "io/support/vox_file.h"

static void seed_file(vox_file *file) {
    fuzz_seed(file->bytes, file->size);
    free(file);
}

static vox_file *two_models(int32_t version) {
    vox_file *file = vox_start(version);
    vox_dot(file, 1);
    vox_model(file, (karst_int3){9, 2, 3}, (vox_voxel[]){{0, 0, 0, 7}, {8, 1, 2, 255}}, 2);
    return file;
}

static vox_file *scene_graph(void) {
    vox_file *file = two_models(200);
    vox_transform(file, 0, 1, NULL);
    vox_group(file, 1, INTEGERS(2, 4, 6));
    vox_transform(file, 2, 3, DICT("_t", "5 -6 70", "_r", "17", "_f", "0"));
    vox_shape(file, 3, 1);
    vox_transform_in_layer(file, 4, DICT("_name", "a", "_hidden", "0"), 5, 1, NULL);
    vox_shape(file, 5, 0);
    vox_transform(file, 6, 3, DICT("_t", "0 0 0"));
    vox_layer(file, 1, DICT("_hidden", "1"));
    return file;
}

void fuzz_make_seeds(void) {
    seed_file(scene_graph());

    vox_file *file = two_models(150);
    vox_chunk(file, "PACK");
    vox_put_integers(file, INTEGERS(2));
    seed_file(file);

    file = two_models(150);
    vox_chunk(file, "RGBA");
    vox_put_bytes(file, (uint8_t[1024]){1, 2, 3}, 1024);
    seed_file(file);
}

bool fuzz_run(const uint8_t *bytes, size_t size) {
    allocation_log log = {0};
    const karst_vox_desc desc = {.allocator = fuzz_allocator(&log)};
    karst_model *model;
    karst_vox_info info;
    karst_error error = {0};
    const bool is_accepted =
        fuzz_accepted(karst_vox_parse(bytes, size, &desc, &model, &info, &error), &error);
    if (is_accepted) {
        const karst_int3 across = box_size(karst_model_get_info(model)->bounds);
        assert_true(max_i32(across.x, max_i32(across.y, across.z)) <= KARST_VOX_EXTENT_LIMIT);
        karst_model_destroy(model);
    }
    assert_int_equal(log.bytes, 0);
    return is_accepted;
}
