#include "source/source.h"

#include "failure.h"
#include "karst/palette.h"
#include "names.h"
#include "source/files.h"
#include "source/generated.h"

#include <stdlib.h>
#include <string.h>

static const source_kind *const file_kinds[] = {&vox_source, &heightmap_source, &volume_source,
                                                NULL};

const char *source_extension(int row) {
    return file_kinds[row] ? file_kinds[row]->extension : NULL;
}

// JSON must be UTF-8, which a path need not be. One that is not keeps only its ASCII.
static json_t *path_as_json(const char *path) {
    json_t *text = json_string(path);
    char *ascii = text ? NULL : strdup(path);
    if (ascii) {
        for (char *letter = ascii; *letter; letter++) {
            if ((unsigned char)*letter > 127) {
                *letter = '?';
            }
        }
        text = json_string(ascii);
        free(ascii);
    }
    return text;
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

karst_result source_open(const options *opts, source *out, karst_error *error) {
    *out = (source){.kind = &generated_source,
                    .blocks = karst_default_blocks(),
                    .palette = *karst_default_palette(),
                    .iso = (float)option_number(opts, OPTION_ISO, KARST_DEFAULT_ISO)};
    const char *name = generator_name(opts->values[OPTION_GENERATOR].choice);
    if (opts->source) {
        name = opts->source;
        const int row = names_find_extension(source_extension, name);
        if (row < 0) {
            return karst_fail(error, KARST_ERROR_FORMAT, "%s: not a %s file", name,
                              names_list(source_extension).text);
        }
        out->kind = file_kinds[row];
    }
    TRY(options_refuse(opts, SOURCE_OPTIONS & ~out->kind->takes, out->kind->noun, error));
    TRY(choose_layer(opts, out, error));
    out->name = path_as_json(name);
    const karst_result result = out->name ? open_kind(opts, out, error) : out_of_memory(error);
    if (result < 0) {
        source_close(out);
    }
    return result;
}

void source_close(source *terrain) {
    if (terrain->state) {
        terrain->kind->close(terrain->state);
    }
    json_decref(terrain->name);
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
