#include "karst/textures.h"

#include "base/memory.h"
#include "base/result.h"
#include "io/file_error.h"
#include "io/png/reader.h"

typedef struct layers {
    karst_allocator allocator;
    karst_rgba *pixels; // Allocated once the first file has told their size.
    uint32_t size, count;
    uint32_t current;
} layers;

static karst_result begin_layer(void *context, const png_header *header, karst_error *error) {
    layers *read = context;
    const uint32_t size = header->width;
    if (size != header->height || size & (size - 1)) {
        return FAIL(error, KARST_ERROR_FORMAT,
                    "a texture must be a square whose side is a power of two, not %ux%u", size,
                    header->height);
    }
    if (!read->pixels) {
        read->size = size;
        read->pixels = memory_allocate_zeroed(&read->allocator, (size_t)read->count * size * size *
                                                                    sizeof *read->pixels);
        return read->pixels ? KARST_OK : out_of_memory(error);
    }
    if (size != read->size) {
        return FAIL(error, KARST_ERROR_FORMAT, "the texture is %ux%u, but the first is %ux%u", size,
                    size, read->size, read->size);
    }
    return KARST_OK;
}

static void take_texels(void *context, const png_row *row) {
    const layers *read = context;
    place_rgba_row(read->pixels + (size_t)read->current * read->size * read->size, read->size, row);
}

static karst_result read_layers(const char *const *paths, layers *read, karst_error *error) {
    const png_consumer consumer = {begin_layer, take_texels, read, KARST_TEXTURE_SIZE_LIMIT,
                                   .wants_rgba = true};
    for (read->current = 1; read->current < read->count; read->current++) {
        const char *path = paths[read->current - 1];
        REQUIRE(path, error, "the path of layer %u is NULL", read->current);
        TRY(about_file(karst_png_read(path, &consumer, &read->allocator, error), path, error));
    }
    return KARST_OK;
}

karst_result karst_textures_load(const char *const *paths, uint32_t count,
                                 const karst_allocator *allocator, karst_textures *textures,
                                 karst_error *error) {
    REQUIRE(textures, error, "the place for the textures is NULL");
    *textures = (karst_textures){0};
    REQUIRE(paths && count > 0, error, "there are no paths of textures");
    if (count > KARST_TEXTURE_FILE_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "%u textures are past the limit of %d", count,
                    KARST_TEXTURE_FILE_LIMIT);
    }
    TRY(check_allocator(allocator, error));
    layers read = {allocator_or_default(allocator), .count = count + 1};
    const karst_result result = read_layers(paths, &read, error);
    if (result < 0) {
        memory_release(&read.allocator, read.pixels);
        return result;
    }
    *textures = (karst_textures){read.pixels, read.size, read.count};
    return KARST_OK;
}

void karst_textures_destroy(karst_textures *textures, const karst_allocator *allocator) {
    if (textures) {
        const karst_allocator memory = allocator_or_default(allocator);
        memory_release(&memory, (void *)textures->pixels);
        *textures = (karst_textures){0};
    }
}
