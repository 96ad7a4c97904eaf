#include "source/vox.h"

#include "failure.h"
#include "geometry.h"
#include "karst/vox.h"
#include "source/moved.h"

#include <stdlib.h>

typedef struct vox_file {
    karst_model *model;
    karst_vox_info info;
    moved_generator moved;
} vox_file;

// No light enters a map from outside, so a margin of air lets the sun in under overhangs.
static void add_margin(int32_t *min, int32_t *max) {
    if (*max - *min + 2 <= KARST_WHOLE_MAP_LIMIT) {
        *min -= *min > -KARST_COORDINATE_LIMIT;
        *max += *max < KARST_COORDINATE_LIMIT;
    }
}

static karst_result open_vox(const options *opts, source *out, karst_error *error) {
    vox_file *file = out->state = calloc(1, sizeof *file);
    if (!file) {
        return out_of_memory(error);
    }
    TRY(karst_vox_load(opts->source, NULL, &file->model, &file->info, error));
    const karst_box bounds = karst_model_get_info(file->model)->bounds;
    out->generator = karst_model_generator(file->model);
    out->blocks = karst_model_blocks(file->model);
    out->subject = bounds;
    out->finite = true;
    if (option_given(opts, OPTION_ORIGIN)) {
        TRY(source_box_at_origin(opts, box_size(bounds), &out->subject, error));
        file->moved = (moved_generator){out->generator, bounds.min, out->subject.min};
        out->generator = moved_generator_of(&file->moved);
    }
    out->map = out->subject;
    add_margin(&out->map.min.x, &out->map.max.x);
    add_margin(&out->map.min.y, &out->map.max.y);
    add_margin(&out->map.min.z, &out->map.max.z);
    return KARST_OK;
}

static void close_vox(void *state) {
    vox_file *file = state;
    karst_model_destroy(file->model);
    free(file);
}

static json_t *triple(karst_int3 v) {
    return json_pack("[iii]", v.x, v.y, v.z);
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
                     "size", triple(box_size(model->bounds)),
                     "origin", triple(model->bounds.min),
                     "colours", (json_int_t)model->colours,
                     "has_palette", (int)file->info.has_palette);
    // clang-format on
}

const source_kind vox_source = {
    .extension = ".vox",
    .noun = "a .vox file",
    .takes = OPTION(TERRAIN) | OPTION(ORIGIN),
    .open = open_vox,
    .close = close_vox,
    .describe = describe_vox,
};
