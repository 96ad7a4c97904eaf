#include "source/source.h"

#include "failure.h"
#include "karst/palette.h"
#include "names.h"
#include "output.h"
#include "source/files.h"
#include "source/generated.h"
#include "source/saved.h"

#define VOLUME_LIMIT (4096.0 * 4096 * 4096)

static const source_kind *const file_kinds[] = {&vox_source, &heightmap_source, &volume_source,
                                                &saved_source, NULL};

const char *source_extension(int row) {
    return file_kinds[row] ? file_kinds[row]->extension : NULL;
}

const source_kind *source_kind_of(const char *path) {
    const int row = names_find_extension(source_extension, path);
    return row < 0 ? NULL : file_kinds[row];
}

karst_result source_set_name(source *terrain, const char *name, karst_error *error) {
    json_decref(terrain->name);
    terrain->name = text_as_json(name);
    return terrain->name ? KARST_OK : out_of_memory(error);
}

static karst_result choose_layer(const options *opts, source *out, karst_error *error) {
    const bool is_smooth = option_given(opts, OPTION_TERRAIN)
                               ? opts->values[OPTION_TERRAIN].choice == TERRAIN_SMOOTH
                               : out->kind->holds_densities;
    out->layer = is_smooth ? KARST_LAYER_GROUND : KARST_LAYER_BLOCKS;
    if (is_smooth) {
        return options_refuse(opts, OPTION(AO_STRENGTH), "smooth ground", error);
    }
    const option_set for_ground = OPTION(PALETTE) | (out->kind->holds_densities ? 0 : OPTION(ISO)) |
                                  (option_asks_for_gpu(opts) ? OPTION(MESHER) : 0);
    return options_refuse(opts, for_ground, "blocks, only to --terrain smooth", error);
}

static karst_result open_kind(const options *opts, source *out, karst_error *error) {
    karst_palette palette;
    const bool has_palette = option_given(opts, OPTION_PALETTE);
    if (has_palette) { // First, since it is the quicker to fail.
        TRY(karst_palette_load(opts->values[OPTION_PALETTE].text, NULL, &palette, error));
    }
    TRY(out->kind->open(opts, out, error));
    if (has_palette) {
        out->palette = palette;
    }
    return KARST_OK;
}

static karst_result close_if_failed(source *terrain, karst_result result) {
    if (result < 0) {
        source_close(terrain);
    }
    return result;
}

karst_result source_open_unsaved(const options *opts, source *out, karst_error *error) {
    *out = (source){.kind = &generated_source,
                    .blocks = karst_default_blocks(),
                    .palette = *karst_default_palette(),
                    .iso = (float)option_number(opts, OPTION_ISO, KARST_DEFAULT_ISO)};
    const char *name = generator_name(opts->values[OPTION_GENERATOR].choice);
    if (opts->source) {
        name = opts->source;
        out->kind = source_kind_of(name);
        if (!out->kind) {
            return karst_fail(error, KARST_ERROR_FORMAT, "%s: not a %s file", name,
                              names_list(source_extension).text);
        }
    }
    TRY(options_refuse(opts, SOURCE_OPTIONS & ~out->kind->takes, out->kind->noun, error));
    TRY(choose_layer(opts, out, error));
    TRY(source_set_name(out, name, error));
    return close_if_failed(out, open_kind(opts, out, error));
}

karst_result source_open(const options *opts, source_use use, source *out, karst_error *error) {
    return saved_path(opts) ? close_if_failed(out, saved_open(opts, use, out, error))
                            : source_open_unsaved(opts, out, error);
}

void source_close(source *terrain) {
    if (terrain->state) {
        terrain->kind->close(terrain->state);
    }
    json_decref(terrain->name);
}

karst_world_desc source_describe_world(const source *terrain) {
    karst_world_desc desc = karst_world_defaults();
    desc.generator = terrain->generator;
    desc.blocks = terrain->blocks;
    desc.iso = terrain->iso;
    desc.map = terrain->map;
    desc.store = terrain->store;
    return desc;
}

karst_result source_create_bare_world(const source *terrain, karst_world **world,
                                      karst_error *error) {
    karst_world_desc desc = source_describe_world(terrain);
    desc.threads = 0;
    return karst_world_create(&desc, world, error);
}

bool source_report_damage(const source *terrain, karst_world *world) {
    bool has_any = false;
    karst_int3 chunk;
    for (karst_error cause; karst_world_poll_damage(world, &chunk, &cause); has_any = true) {
        fprintf(stderr, "karst: %s: %s\n", source_name(terrain), cause.message);
    }
    return has_any;
}

karst_result source_box_at_origin(const options *opts, karst_int3 size, karst_box *box,
                                  karst_error *error) {
    const karst_int3 min = karst_voxel_at(option_vec3(opts, OPTION_ORIGIN));
    const karst_int3 max = {min.x + size.x, min.y + size.y, min.z + size.z};
    if (max.x > KARST_COORDINATE_LIMIT || max.y > KARST_COORDINATE_LIMIT ||
        max.z > KARST_COORDINATE_LIMIT) {
        return karst_fail(error, WRONG_USAGE, "--origin puts the map past the limit of %d",
                          KARST_COORDINATE_LIMIT);
    }
    *box = (karst_box){min, max};
    return KARST_OK;
}

karst_result source_box_of_size(const options *opts, karst_box *box, karst_error *error) {
    const karst_int3 size = karst_voxel_at(option_vec3(opts, OPTION_SIZE));
    if ((double)size.x * size.y * size.z > VOLUME_LIMIT) {
        return karst_fail(error, WRONG_USAGE, "--size %s is more than %.0f voxels",
                          opts->values[OPTION_SIZE].text, VOLUME_LIMIT);
    }
    return source_box_at_origin(opts, size, box, error);
}

spelling words_for_box(karst_box box) {
    spelling out;
    snprintf(out.text, sizeof out.text, "from %d,%d,%d to %d,%d,%d", box.min.x, box.min.y,
             box.min.z, box.max.x - 1, box.max.y - 1, box.max.z - 1);
    return out;
}
