#include "source/source.h"

#include "failure.h"
#include "names.h"
#include "source/generated.h"
#include "source/vox.h"

#include <stdlib.h>
#include <string.h>

static const source_kind *const file_kinds[] = {&vox_source, NULL};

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

karst_result source_open(const options *opts, source *out, karst_error *error) {
    *out = (source){.kind = &generated_source};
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
    out->name = path_as_json(name);
    const karst_result result =
        out->name ? out->kind->open(opts, out, error) : out_of_memory(error);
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
