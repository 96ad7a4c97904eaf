// Takes the place of glb.c and glb_json.c in a build without Jansson.
#include "base/result.h"
#include "io/export/format.h"

static karst_result refuse(mesh_file *file, karst_error *error) {
    (void)file;
    return FAIL(error, KARST_ERROR_FORMAT,
                "this build of Karst has no glTF support: use .obj or .ply");
}

static void release_nothing(mesh_file *file) {
    (void)file;
}

const mesh_format karst_glb_format = {
    .extension = ".glb", .begin = refuse, .release = release_nothing};
