#include "karst/palette.h"

#include "base/memory.h"
#include "base/result.h"
#include "io/file_error.h"
#include "io/png/reader.h"
#include "karst/export.h"

typedef struct swatches {
    karst_palette palette;
    uint32_t width;
} swatches;

static karst_result begin_palette(void *context, const png_header *header, karst_error *error) {
    swatches *read = context;
    read->width = header->width;
    if ((uint64_t)header->width * header->height > KARST_MATERIAL_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT,
                    "a palette has one pixel for each material and at most %d, not %ux%u",
                    KARST_MATERIAL_LIMIT, header->width, header->height);
    }
    return KARST_OK;
}

static void take_colours(void *context, const png_row *row) {
    swatches *read = context;
    place_rgba_row(read->palette.colours, read->width, row);
}

karst_result karst_palette_load(const char *path, const karst_allocator *allocator,
                                karst_palette *palette, karst_error *error) {
    REQUIRE(path && palette, error, "the path or the place for the palette is NULL");
    TRY(check_allocator(allocator, error));
    const karst_allocator memory = allocator_or_default(allocator);
    swatches read = {.palette = *karst_default_palette()};
    const png_consumer consumer = {begin_palette, take_colours, &read, KARST_PNG_SIZE_LIMIT,
                                   .wants_rgba = true};
    TRY(about_file(karst_png_read(path, &consumer, &memory, error), path, error));
    *palette = read.palette;
    return KARST_OK;
}
