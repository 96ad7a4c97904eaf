// A MagicaVoxel scene.
#include "karst/vox.h"
#include "failure.h"
#include "geometry.h"
#include "source/crew.h"
#include "source/files.h"

#include <stdlib.h>

typedef struct vox_file {
    karst_model *model;
    karst_vox_info info;
} vox_file;

static karst_result open_vox(const options *opts, source *out, karst_error *error) {
    vox_file *file = out->state = calloc(1, sizeof *file);
    if (!file) {
        return out_of_memory(error);
    }
    crew team;
    const karst_vox_desc desc = {.tasks = crew_tasks(&team, opts)};
    TRY(karst_vox_load(opts->source, &desc, &file->model, &file->info, error));
    const karst_model_info *model = karst_model_get_info(file->model);
    out->generator = karst_generator_model(file->model, out->layer);
    out->blocks = karst_model_get_block_table(file->model);
    out->palette = model->palette;
    out->colours_used = model->is_used;
    out->map = out->subject = model->bounds;
    return file_place(opts, out, error);
}

static void close_vox(void *state) {
    vox_file *file = state;
    karst_model_destroy(file->model);
    free(file);
}

static json_t *describe_vox(const void *state) {
    const vox_file *file = state;
    const karst_model_info *model = karst_model_get_info(file->model);
    // clang-format off
    return json_pack("{ss si sI sI sI so so sI sb}",
                     "format", "vox",
                     "version", file->info.version,
                     "models", (json_int_t)file->info.models,
                     "instances", (json_int_t)file->info.instances,
                     "voxels", (json_int_t)model->voxels,
                     "size", file_triple(box_size(model->bounds)),
                     "origin", file_triple(model->bounds.min),
                     "colours", (json_int_t)model->colours,
                     "has_palette", (int)file->info.has_palette);
    // clang-format on
}

const source_kind vox_source = {
    .extension = ".vox",
    .noun = "a .vox file",
    .takes = ANY_SOURCE_OPTIONS,
    .open = open_vox,
    .close = close_vox,
    .describe = describe_vox,
};
