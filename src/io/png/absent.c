// Takes the place of reader.c and writer.c in a build without libspng.
#include "base/result.h"
#include "io/file_error.h"
#include "io/png/reader.h"
#include "karst/export.h"

static karst_result refuse(karst_error *error) {
    return FAIL(error, KARST_ERROR_FORMAT, "this build of Karst has no PNG support");
}

karst_result karst_png_read(const char *path, const png_consumer *consumer,
                            const karst_allocator *allocator, karst_error *error) {
    (void)path, (void)consumer, (void)allocator;
    return refuse(error);
}

karst_result karst_png_write(const char *path, const karst_rgba *pixels, uint32_t width,
                             uint32_t height, karst_error *error) {
    (void)width, (void)height;
    REQUIRE(path && pixels, error, "the path or the pixels are NULL");
    return about_file(refuse(error), path, error);
}
