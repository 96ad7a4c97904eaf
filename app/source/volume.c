// An 8-bit raw volume.
#include "karst/volume.h"
#include "failure.h"
#include "source/crew.h"
#include "source/files.h"

static karst_result load(const options *opts, uint32_t layer, karst_volume **volume,
                         karst_error *error) {
    karst_volume_desc desc = karst_volume_defaults();
    desc.size = karst_voxel_at(option_vec3(opts, OPTION_SIZE));
    desc.iso = (float)option_number(opts, OPTION_ISO, desc.iso);
    desc.layer = layer;
    crew team;
    desc.tasks = crew_tasks(&team, opts);
    const karst_result result = karst_volume_load(opts->source, &desc, volume, error);
    if (result == KARST_ERROR_ARGUMENT) { // The options are in range, so the size is missing.
        const karst_error cause = *error;
        return karst_fail(error, result, "%s; give it with --size XxYxZ", cause.message);
    }
    return result;
}

static karst_result open_volume(const options *opts, source *out, karst_error *error) {
    karst_volume *volume;
    TRY(load(opts, out->layer, &volume, error));
    out->state = volume;
    const karst_volume_info *info = karst_volume_get_info(volume);
    out->generator = karst_generator_volume(volume);
    out->map = info->map;
    out->subject = info->bounds;
    snprintf(out->why_empty, sizeof out->why_empty,
             "its values run from %u to %u, and none is above --iso %g", info->lowest,
             info->highest, out->iso);
    out->iso = info->world_iso;
    return file_place(opts, out, error);
}

static void close_volume(void *state) {
    karst_volume_destroy(state);
}

static json_t *describe_volume(const void *state) {
    const karst_volume_info *info = karst_volume_get_info(state);
    // clang-format off
    return json_pack("{ss so si si sf sI}",
                     "format", "raw",
                     "size", file_triple(info->map.max),
                     "lowest", (int)info->lowest,
                     "highest", (int)info->highest,
                     "iso", UINT8_MAX - (double)info->world_iso,
                     "voxels", (json_int_t)info->voxels);
    // clang-format on
}

const source_kind volume_source = {
    .extension = ".raw",
    .noun = "a volume",
    .takes = ANY_SOURCE_OPTIONS | OPTION(SIZE),
    .holds_densities = true,
    .open = open_volume,
    .close = close_volume,
    .describe = describe_volume,
};
