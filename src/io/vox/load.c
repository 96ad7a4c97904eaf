// From a .vox file to a model.
#include "base/memory.h"
#include "base/result.h"
#include "io/file.h"
#include "io/file_error.h"
#include "io/vox/measure.h"
#include "io/vox/scene.h"

enum { BATCH_SIZE = 256 };

static int32_t place(const vox_transform *placement, int i, const uint8_t *voxel) {
    return (int32_t)placement->translation[i] + placement->sign[i] * voxel[placement->axis[i]];
}

static karst_result stamp_instance(void *builder, vox_model *model, const vox_transform *placement,
                                   karst_error *error) {
    const vox_transform to_scene = *placement;
    karst_model_voxel batch[BATCH_SIZE];
    size_t count = 0;
    for (size_t index = 0; index < model->voxel_count; index++) {
        const uint8_t *voxel = model->voxels + index * VOX_VOXEL_SIZE;
        if (voxel[3] == KARST_AIR) {
            continue;
        }
        batch[count++] = (karst_model_voxel){
            {place(&to_scene, 0, voxel), place(&to_scene, 1, voxel), place(&to_scene, 2, voxel)},
            voxel[3]};
        if (count == BATCH_SIZE) {
            TRY(karst_model_builder_add(builder, batch, count, error));
            count = 0;
        }
    }
    return count ? karst_model_builder_add(builder, batch, count, error) : KARST_OK;
}

static karst_result build_model(vox_document *document, karst_model **model, karst_error *error) {
    karst_model_builder *builder;
    TRY(karst_model_builder_create(&document->allocator, &builder, error));
    karst_result result = karst_vox_walk_scene(document, stamp_instance, builder, error);
    if (result == KARST_OK) {
        result = karst_model_builder_finish(builder, &document->palette, model, error);
    }
    karst_model_builder_destroy(builder);
    return result;
}

static karst_result read_scene(vox_document *document, const void *bytes, size_t size,
                               karst_model **model, karst_vox_info *info, karst_error *error) {
    uint32_t instances;
    TRY(karst_vox_read_document(document, bytes, size, error));
    TRY(karst_vox_index_scene(document, error));
    TRY(karst_vox_measure_scene(document, &instances, error));
    TRY(build_model(document, model, error));
    if (info) {
        *info = (karst_vox_info){.version = document->version,
                                 .models = document->model_count,
                                 .instances = instances,
                                 .nodes = document->node_count,
                                 .has_palette = document->has_palette};
    }
    return KARST_OK;
}

static karst_result check_arguments(bool has_source, const karst_allocator *allocator,
                                    karst_model **model, karst_error *error) {
    REQUIRE(model, error, "the place for the model is NULL");
    *model = NULL;
    REQUIRE(has_source, error, "the file's path or its bytes are NULL");
    TRY(check_allocator(allocator, error));
    return KARST_OK;
}

karst_result karst_vox_parse(const void *bytes, size_t size, const karst_allocator *allocator,
                             karst_model **model, karst_vox_info *info, karst_error *error) {
    TRY(check_arguments(bytes || size == 0, allocator, model, error));
    vox_document document = {.allocator = allocator_or_default(allocator)};
    const karst_result result = read_scene(&document, bytes, size, model, info, error);
    karst_vox_release_document(&document);
    return result;
}

// Looks at the header first, so that a large file of another kind is never read.
static karst_result read_file(int file, uint64_t size, const karst_allocator *allocator,
                              uint8_t **bytes, karst_error *error) {
    uint8_t header[VOX_HEADER_SIZE];
    TRY(karst_file_read(file, 0, header, size < sizeof header ? (size_t)size : sizeof header,
                        error));
    TRY(karst_vox_check_header(header, size, error));
    *bytes = memory_allocate(allocator, (size_t)size);
    return *bytes ? karst_file_read(file, 0, *bytes, (size_t)size, error) : out_of_memory(error);
}

karst_result karst_vox_load(const char *path, const karst_allocator *allocator, karst_model **model,
                            karst_vox_info *info, karst_error *error) {
    TRY(check_arguments(path, allocator, model, error));
    const karst_allocator memory = allocator_or_default(allocator);
    int file;
    uint64_t size;
    TRY(about_file(karst_file_open(path, &file, &size, error), path, error));
    uint8_t *bytes = NULL;
    karst_result result = read_file(file, size, &memory, &bytes, error);
    karst_system_close(file);
    if (result == KARST_OK) {
        result = karst_vox_parse(bytes, (size_t)size, allocator, model, info, error);
    }
    memory_release(&memory, bytes);
    return about_file(result, path, error);
}
