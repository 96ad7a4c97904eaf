// A PNG heightmap.
#include "karst/heightmap.h"
#include "failure.h"
#include "geometry.h"
#include "source/files.h"

static karst_result open_heightmap(const options *opts, source *out, karst_error *error) {
    karst_heightmap_desc desc = karst_heightmap_defaults();
    desc.scale = (float)option_number(opts, OPTION_HEIGHT_SCALE, desc.scale);
    desc.layer = out->layer;
    karst_heightmap *heightmap;
    TRY(karst_heightmap_load(opts->source, &desc, &heightmap, error));
    out->state = heightmap;
    out->generator = karst_generator_heightmap(heightmap);
    out->map = out->subject = karst_heightmap_get_info(heightmap)->map;
    out->landscape = true;
    return file_place(opts, out, error);
}

static void close_heightmap(void *state) {
    karst_heightmap_destroy(state);
}

static json_t *describe_heightmap(const void *state) {
    const karst_heightmap_info *info = karst_heightmap_get_info(state);
    // clang-format off
    return json_pack("{ss si si si sb si si sf so so}",
                     "format", "png",
                     "width", info->map.max.x,
                     "height", info->map.max.z,
                     "bit_depth", (int)info->bit_depth,
                     "coloured", (int)info->is_coloured,
                     "lowest", (int)info->lowest,
                     "highest", (int)info->highest,
                     "height_scale", (double)info->scale,
                     "size", file_triple(box_size(info->map)),
                     "origin", file_triple(info->map.min));
    // clang-format on
}

const source_kind heightmap_source = {
    .extension = ".png",
    .noun = "a heightmap",
    .takes = ANY_SOURCE_OPTIONS | OPTION(HEIGHT_SCALE),
    .open = open_heightmap,
    .close = close_heightmap,
    .describe = describe_heightmap,
};
