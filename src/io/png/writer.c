// Writing pictures.
#include "base/result.h"
#include "io/file.h"
#include "io/file_error.h"
#include "io/output.h"
#include "karst/export.h"

#include <spng.h>

typedef struct png_stream {
    int file;
    uint64_t offset;
    karst_result result;
    karst_error *error;
} png_stream;

static int write_bytes(spng_ctx *encoder, void *context, void *bytes, size_t size) {
    (void)encoder;
    png_stream *stream = context;
    stream->result = karst_file_write(stream->file, stream->offset, bytes, size, stream->error);
    stream->offset += size;
    return stream->result == KARST_OK ? SPNG_OK : SPNG_IO_ERROR;
}

static int encode(spng_ctx *encoder, png_stream *stream, const karst_rgba *pixels, uint32_t width,
                  uint32_t height) {
    struct spng_ihdr header = {.width = width,
                               .height = height,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_set_png_stream(encoder, write_bytes, stream);
    spng_set_ihdr(encoder, &header);
    // One fixed filter and the lightest compression: several times faster than the defaults.
    spng_set_option(encoder, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
    spng_set_option(encoder, SPNG_IMG_COMPRESSION_LEVEL, 1);
    return spng_encode_image(encoder, pixels, sizeof *pixels * width * height, SPNG_FMT_PNG,
                             SPNG_ENCODE_FINALIZE);
}

static karst_result write_picture(int file, const karst_rgba *pixels, uint32_t width,
                                  uint32_t height, karst_error *error) {
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    if (!encoder) {
        return out_of_memory(error);
    }
    png_stream stream = {.file = file, .error = error};
    const int status = encode(encoder, &stream, pixels, width, height);
    spng_ctx_free(encoder);
    TRY(stream.result);
    if (status != SPNG_OK) {
        return FAIL(error, status == SPNG_EMEM ? KARST_ERROR_MEMORY : KARST_ERROR_SYSTEM,
                    "cannot encode the picture: %s", spng_strerror(status));
    }
    return KARST_OK;
}

static karst_result write_file(const char *path, const karst_rgba *pixels, uint32_t width,
                               uint32_t height, karst_error *error) {
    REQUIRE(width >= 1 && width <= KARST_PNG_SIZE_LIMIT && height >= 1 &&
                height <= KARST_PNG_SIZE_LIMIT,
            error, "a picture's sides run from 1 to %d pixels, not %ux%u", KARST_PNG_SIZE_LIMIT,
            width, height);
    output out;
    TRY(karst_output_open(&out, path, error));
    const karst_result result = write_picture(out.file, pixels, width, height, error);
    if (result < 0) {
        karst_output_discard(&out);
        return result;
    }
    return karst_output_commit(&out, error);
}

karst_result karst_png_write(const char *path, const karst_rgba *pixels, uint32_t width,
                             uint32_t height, karst_error *error) {
    REQUIRE(path && pixels, error, "the path or the pixels are NULL");
    return about_file(write_file(path, pixels, width, height, error), path, error);
}
