#include "textures.h"

#include "failure.h"
#include "karst/vulkan/renderer.h"
#include "names.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct texture_files {
    char paths[KARST_TEXTURE_COUNT][PATH_MAX];
    uint16_t layers[KARST_TEXTURE_COUNT]; // The one that each file replaces.
    uint32_t count;
} texture_files;

static bool is_named_for(const char *file, const char *block, const char *suffix) {
    char name[2 * sizeof karst_default_blocks()->types->name];
    snprintf(name, sizeof name, "%s%s.png", block, suffix);
    return names_match(name, file, strlen(file));
}

// The layer that a file replaces, or -1.
static int layer_of(const char *file) {
    const karst_block_table *blocks = karst_default_blocks();
    for (uint32_t block = KARST_AIR + 1; block < blocks->count; block++) {
        const karst_block_type *type = &blocks->types[block];
        const uint16_t top = type->textures[KARST_SIDE_POS_Y];
        const uint16_t side = type->textures[KARST_SIDE_POS_X];
        if (is_named_for(file, type->name, top == side ? "" : "_top")) {
            return top;
        }
        if (top != side && is_named_for(file, type->name, "_side")) {
            return side;
        }
    }
    return -1;
}

static karst_result add_file(const char *directory, const char *name, texture_files *files,
                             karst_error *error) {
    const int layer = layer_of(name);
    if (layer < 0) {
        return KARST_OK;
    }
    for (uint32_t file = 0; file < files->count; file++) {
        if (files->layers[file] == layer) {
            return karst_fail(error, KARST_ERROR_FORMAT, "%s: %s beside it names the same texture",
                              files->paths[file], name);
        }
    }
    if (snprintf(files->paths[files->count], PATH_MAX, "%s/%s", directory, name) >= PATH_MAX) {
        return karst_fail(error, KARST_ERROR_SYSTEM, "%s: %s", directory, strerror(ENAMETOOLONG));
    }
    files->layers[files->count++] = (uint16_t)layer;
    return KARST_OK;
}

static karst_result find_files(const char *directory, texture_files *files, karst_error *error) {
    struct dirent **entries;
    const int count = scandir(directory, &entries, NULL, alphasort);
    if (count < 0) {
        return karst_fail(error, KARST_ERROR_SYSTEM, "%s: %s", directory, strerror(errno));
    }
    karst_result result = KARST_OK;
    for (int entry = 0; entry < count; entry++) {
        result = result < 0 ? result : add_file(directory, entries[entry]->d_name, files, error);
        free(entries[entry]);
    }
    free(entries);
    if (result == KARST_OK && files->count == 0) {
        return karst_fail(error, KARST_ERROR_FORMAT,
                          "%s: no file is named for a texture, like stone.png or grass_top.png",
                          directory);
    }
    return result;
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
    karst_textures_destroy(&loaded, NULL);
    return result;
}

void textures_free(karst_textures *textures) {
    free((void *)textures->pixels);
    *textures = (karst_textures){0};
}
