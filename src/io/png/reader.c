#include "io/png/reader.h"

#include "base/memory.h"
#include "base/result.h"
#include "io/file.h"

#include <spng.h>

enum {
    DEFLATE_BEST_RATIO = 1032,
    METADATA_LIMIT = 64 << 20, // Bytes of text and profiles, once inflated.
    WIDEST_PIXEL = 8,          // Bytes.
};

typedef struct png_reader {
    int file;
    uint64_t size, offset;
    karst_result result; // Of reading the file.
    karst_error *error;
    spng_ctx *decoder;
    struct spng_ihdr header;
    void *samples; // Of one row.
} png_reader;

static int read_bytes(spng_ctx *decoder, void *context, void *bytes, size_t size) {
    (void)decoder;
    png_reader *reader = context;
    if (size > reader->size - reader->offset) {
        // Noted here, since the decoder overlooks an end of file within a checksum.
        reader->result = FAIL(reader->error, KARST_ERROR_FORMAT, "the PNG file is cut off");
        return SPNG_IO_ERROR;
    }
    reader->result = karst_file_read(reader->file, reader->offset, bytes, size, reader->error);
    reader->offset += size;
    return reader->result == KARST_OK ? SPNG_OK : SPNG_IO_ERROR;
}

static karst_result check(const png_reader *reader, int status) {
    TRY(reader->result);
    karst_error *error = reader->error;
    switch (status) {
    case SPNG_OK:
    case SPNG_EOI: return KARST_OK;
    case SPNG_EMEM: return out_of_memory(error);
    case SPNG_ESIGNATURE: return FAIL(error, KARST_ERROR_FORMAT, "not a PNG file");
    case SPNG_ECHUNK_LIMITS:
        return FAIL(error, KARST_ERROR_LIMIT,
                    "the PNG file has too much metadata: too many entries, or over %d MB",
                    METADATA_LIMIT >> 20);
    default:
        return FAIL(error, KARST_ERROR_FORMAT, "the PNG file is damaged: %s",
                    spng_strerror(status));
    }
}

static uint32_t stored_channels(const struct spng_ihdr *header) {
    switch (header->color_type) {
    case SPNG_COLOR_TYPE_GRAYSCALE_ALPHA: return 2;
    case SPNG_COLOR_TYPE_TRUECOLOR: return 3;
    case SPNG_COLOR_TYPE_TRUECOLOR_ALPHA: return 4;
    default: return 1;
    }
}

static karst_result read_header(png_reader *reader, uint32_t side_limit) {
    spng_set_png_stream(reader->decoder, read_bytes, reader);
    spng_set_chunk_limits(reader->decoder, METADATA_LIMIT, METADATA_LIMIT);
    TRY(check(reader, spng_get_ihdr(reader->decoder, &reader->header)));
    const uint32_t width = reader->header.width, height = reader->header.height;
    if (width > side_limit || height > side_limit) {
        return FAIL(reader->error, KARST_ERROR_LIMIT,
                    "the picture is %ux%u, past the limit of %u pixels a side", width, height,
                    side_limit);
    }
    const uint64_t pixel_bits = stored_channels(&reader->header) * reader->header.bit_depth;
    if (pixel_bits * width * height / 8 / DEFLATE_BEST_RATIO > reader->size) {
        return FAIL(reader->error, KARST_ERROR_FORMAT,
                    "the PNG file is cut off: it is too short for its %ux%u pixels", width, height);
    }
    return KARST_OK;
}

static void place_row(png_row *row, const struct spng_ihdr *header,
                      const struct spng_row_info *info) {
    static const uint8_t adam7_firsts[] = {0, 4, 0, 2, 0, 1, 0};
    static const uint8_t adam7_steps[] = {8, 8, 4, 4, 2, 2, 1};
    row->y = info->row_num;
    row->first = header->interlace_method ? adam7_firsts[info->pass] : 0;
    row->step = header->interlace_method ? adam7_steps[info->pass] : 1;
    row->count = (header->width - row->first + row->step - 1) / row->step;
}

static karst_result read_rows(png_reader *reader, const png_consumer *consumer) {
    const struct spng_ihdr *header = &reader->header;
    const bool as_stored = !consumer->wants_rgba && header->bit_depth >= 8 &&
                           header->color_type != SPNG_COLOR_TYPE_INDEXED;
    png_row row = {.samples = reader->samples,
                   .channels = as_stored ? stored_channels(header) : 4,
                   .is_wide = as_stored && header->bit_depth == 16};
    int status =
        spng_decode_image(reader->decoder, NULL, 0, as_stored ? SPNG_FMT_PNG : SPNG_FMT_RGBA8,
                          SPNG_DECODE_PROGRESSIVE | (consumer->wants_rgba ? SPNG_DECODE_TRNS : 0));
    TRY(check(reader, status));
    while (status != SPNG_EOI) {
        struct spng_row_info info;
        TRY(check(reader, spng_get_row_info(reader->decoder, &info)));
        status =
            spng_decode_scanline(reader->decoder, reader->samples, memory_size(reader->samples));
        TRY(check(reader, status));
        place_row(&row, header, &info);
        consumer->take(consumer->context, &row);
    }
    // The checksum of the last pixels comes after them.
    return check(reader, spng_decode_chunks(reader->decoder));
}

static karst_result read_picture(png_reader *reader, const png_consumer *consumer,
                                 const karst_allocator *allocator) {
    TRY(read_header(reader, consumer->side_limit));
    const png_header header = {reader->header.width, reader->header.height,
                               reader->header.bit_depth};
    TRY(consumer->begin(consumer->context, &header, reader->error));
    reader->samples = memory_allocate(allocator, (size_t)header.width * WIDEST_PIXEL);
    return reader->samples ? read_rows(reader, consumer) : out_of_memory(reader->error);
}

karst_result karst_png_read(const char *path, const png_consumer *consumer,
                            const karst_allocator *allocator, karst_error *error) {
    png_reader reader = {.error = error};
    TRY(karst_file_open(path, &reader.file, &reader.size, error));
    reader.decoder = spng_ctx_new(0);
    const karst_result result =
        reader.decoder ? read_picture(&reader, consumer, allocator) : out_of_memory(error);
    memory_release(allocator, reader.samples);
    spng_ctx_free(reader.decoder);
    karst_system_close(reader.file);
    return result;
}
