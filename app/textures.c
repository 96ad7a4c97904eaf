#include "textures.h"

#include "failure.h"
#include "karst/vulkan/renderer.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct texture_files {
    char paths[KARST_TEXTURE_COUNT][PATH_MAX];
    uint16_t layers[KARST_TEXTURE_COUNT]; // The one that each file replaces.
    uint32_t count;
} texture_files;

static karst_result add_if_present(const char *directory, const char *block, const char *suffix,
                                   uint16_t layer, texture_files *files, karst_error *error) {
    char *path = files->paths[files->count];
    if (snprintf(path, PATH_MAX, "%s/%s%s.png", directory, block, suffix) >= PATH_MAX) {
        return karst_fail(error, KARST_ERROR_SYSTEM, "%s: %s", directory, strerror(ENAMETOOLONG));
    }
    if (access(path, F_OK) == 0) {
        files->layers[files->count++] = layer;
    }
    return KARST_OK;
}

// No two default blocks share the texture of a top or a side, so each layer comes up once.
static karst_result find_files(const char *directory, texture_files *files, karst_error *error) {
    if (access(directory, X_OK) != 0) {
        return karst_fail(error, KARST_ERROR_SYSTEM, "%s: %s", directory, strerror(errno));
    }
    const karst_block_table *blocks = karst_default_blocks();
    for (uint32_t block = KARST_AIR + 1; block < blocks->count; block++) {
        const karst_block_type *type = &blocks->types[block];
        const uint16_t top = type->textures[KARST_SIDE_POS_Y];
        const uint16_t side = type->textures[KARST_SIDE_POS_X];
        TRY(add_if_present(directory, type->name, top == side ? "" : "_top", top, files, error));
        if (top != side) {
            TRY(add_if_present(directory, type->name, "_side", side, files, error));
        }
    }
    if (files->count == 0) {
        return karst_fail(error, KARST_ERROR_FORMAT,
                          "%s: no file is named for a texture, like stone.png or grass_top.png",
                          directory);
    }
    return KARST_OK;
}

// Repeats each pixel, so that the art stays crisp.
static void enlarge(const karst_textures *from, size_t layer, size_t size, karst_rgba *target) {
    const karst_rgba *source = from->pixels + layer * from->size * from->size;
    const size_t factor = size / from->size;
    for (size_t i = 0; i < size * size; i++) {
        target[i] = source[i / size / factor * from->size + i % size / factor];
    }
}

static karst_result lay_over_defaults(const texture_files *files, const karst_textures *loaded,
                                      karst_textures *all, karst_error *error) {
    karst_rgba painted[KARST_DEFAULT_TEXTURE_PIXELS];
    const karst_textures defaults = karst_textures_paint_defaults(painted);
    const size_t size = loaded->size > defaults.size ? loaded->size : defaults.size;
    karst_rgba *pixels = malloc(KARST_TEXTURE_COUNT * size * size * sizeof *pixels);
    if (!pixels) {
        return out_of_memory(error);
    }
    for (size_t layer = 0; layer < KARST_TEXTURE_COUNT; layer++) {
        enlarge(&defaults, layer, size, pixels + layer * size * size);
    }
    for (size_t file = 0; file < files->count; file++) {
        enlarge(loaded, file + 1, size, pixels + files->layers[file] * size * size);
    }
    *all = (karst_textures){pixels, (uint32_t)size, KARST_TEXTURE_COUNT};
    return KARST_OK;
}

karst_result textures_read(const char *directory, karst_textures *textures, karst_error *error) {
    texture_files files = {0};
    TRY(find_files(directory, &files, error));
    const char *paths[KARST_TEXTURE_COUNT];
    for (size_t file = 0; file < KARST_TEXTURE_COUNT; file++) {
        paths[file] = files.paths[file];
    }
    karst_textures loaded;
    TRY(karst_textures_load(paths, files.count, NULL, &loaded, error));
    const karst_result result = lay_over_defaults(&files, &loaded, textures, error);
    karst_textures_free(&loaded, NULL);
    return result;
}

void textures_free(karst_textures *textures) {
    free((void *)textures->pixels);
    *textures = (karst_textures){0};
}
