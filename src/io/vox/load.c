// From a .vox file to a model.
#include "base/memory.h"
#include "base/result.h"
#include "io/file.h"
#include "io/file_error.h"
#include "io/share.h"
#include "io/vox/measure.h"
#include "io/vox/scene.h"
#include "io/vox/stamp.h"

enum { PIECE_SIZE = 1 << 19 }; // What one thread reads at a time.

static karst_result build_model(vox_document *document, const karst_task_system *tasks,
                                karst_model **model, karst_error *error) {
    karst_model_builder *builder;
    TRY(karst_model_builder_create(&document->allocator, &builder, error));
    karst_result result = karst_vox_stamp_scene(document, tasks, builder, error);
    if (result == KARST_OK) {
        result = karst_model_builder_finish(builder, &document->palette, model, error);
    }
    karst_model_builder_destroy(builder);
    return result;
}

static karst_result read_scene(vox_document *document, const void *bytes, size_t size,
                               const karst_task_system *tasks, karst_model **model,
                               karst_vox_info *info, karst_error *error) {
    uint32_t instances;
    TRY(karst_vox_read_document(document, bytes, size, error));
    TRY(karst_vox_index_scene(document, error));
    TRY(karst_vox_measure_scene(document, &instances, error));
    TRY(build_model(document, tasks, model, error));
    if (info) {
        *info = (karst_vox_info){.version = document->version,
                                 .models = document->model_count,
                                 .instances = instances,
                                 .nodes = document->node_count,
                                 .has_palette = document->has_palette};
    }
    return KARST_OK;
}

static karst_result check_arguments(bool has_source, const karst_vox_desc *desc,
                                    karst_model **model, karst_error *error) {
    REQUIRE(model, error, "the place for the model is NULL");
    *model = NULL;
    REQUIRE(has_source, error, "the file's path or its bytes are NULL");
    TRY(check_allocator(&desc->allocator, error));
    return check_tasks(&desc->tasks, error);
}

karst_result karst_vox_parse(const void *bytes, size_t size, const karst_vox_desc *desc,
                             karst_model **model, karst_vox_info *info, karst_error *error) {
    const karst_vox_desc settings = desc ? *desc : (karst_vox_desc){0};
    TRY(check_arguments(bytes || size == 0, &settings, model, error));
    vox_document document = {.allocator = settings.allocator};
    const karst_result result =
        read_scene(&document, bytes, size, &settings.tasks, model, info, error);
    karst_vox_release_document(&document);
    return result;
}

typedef struct reading {
    int file;
    uint64_t size;
    uint8_t *bytes;
} reading;

// As much of `most` bytes from `start` on as the file has.
static karst_result read_part(const reading *from, size_t start, size_t most, uint8_t *to,
                              karst_error *error) {
    const uint64_t left = from->size - start;
    return karst_file_read(from->file, start, to, left < most ? (size_t)left : most, error);
}

static karst_result read_piece(void *context, size_t index, karst_error *error) {
    const reading *from = context;
    return read_part(from, index * PIECE_SIZE, PIECE_SIZE, from->bytes + index * PIECE_SIZE, error);
}

// Looks at the header first, so that a large file of another kind is never read.
static karst_result read_file(reading *from, const karst_vox_desc *desc, karst_error *error) {
    uint8_t header[VOX_HEADER_SIZE];
    TRY(read_part(from, 0, sizeof header, header, error));
    TRY(karst_vox_check_header(header, from->size, error));
    from->bytes = memory_allocate(&desc->allocator, (size_t)from->size);
    const size_t pieces = ((size_t)from->size + PIECE_SIZE - 1) / PIECE_SIZE;
    return from->bytes ? karst_share_steps(&desc->tasks, pieces, read_piece, from, error)
                       : out_of_memory(error);
}

karst_result karst_vox_load(const char *path, const karst_vox_desc *desc, karst_model **model,
                            karst_vox_info *info, karst_error *error) {
    const karst_vox_desc settings = desc ? *desc : (karst_vox_desc){0};
    TRY(check_arguments(path, &settings, model, error));
    reading from = {0};
    TRY(about_file(karst_file_open(path, &from.file, &from.size, error), path, error));
    karst_result result = read_file(&from, &settings, error);
    karst_system_close(from.file);
    if (result == KARST_OK) {
        result = karst_vox_parse(from.bytes, (size_t)from.size, desc, model, info, error);
    }
    memory_release(&settings.allocator, from.bytes);
    return about_file(result, path, error);
}
