#include "io/png/reader.h"

#include "base/memory.h"
#include "base/result.h"
#include "io/file.h"

#include <spng.h>

enum {
    DEFLATE_BEST_RATIO = 1032,
    WIDEST_PIXEL = 8, // Bytes, like all that follow.
    SIGNATURE_SIZE = 8,
    CHUNK_HEAD_SIZE = 8, // Its length and its type.
    CHECKSUM_SIZE = 4,
};

typedef struct png_reader {
    int file;
    uint64_t size, offset;
    uint64_t chunk_end;  // Of the chunk that the offset is in, or of the signature.
    karst_result result; // Of reading the file.
    karst_error *error;
    spng_ctx *decoder;
    struct spng_ihdr header;
    void *samples; // Of one row.
} png_reader;

static karst_result read_here(const png_reader *reader, void *bytes, size_t size) {
    if (reader->offset + size > reader->size) {
        // Noted here, since the decoder overlooks an end of file within a checksum.
        return FAIL(reader->error, KARST_ERROR_FORMAT, "the PNG file is cut off");
    }
    return karst_file_read(reader->file, reader->offset, bytes, size, reader->error);
}

// A type that starts with a small letter is one that a reader may do without.
static bool is_metadata(const uint8_t *type) {
    return type[0] >= 'a' && type[0] <= 'z' && memcmp(type, "tRNS", 4) != 0;
}

// The decoder never sees metadata, which it would inflate and keep, however large.
static karst_result find_next_chunk(png_reader *reader) {
    for (;; reader->offset = reader->chunk_end) {
        uint8_t head[CHUNK_HEAD_SIZE];
        TRY(read_here(reader, head, sizeof head));
        const uint32_t length =
            (uint32_t)head[0] << 24 | (uint32_t)(head[1] << 16 | head[2] << 8 | head[3]);
        reader->chunk_end = reader->offset + CHUNK_HEAD_SIZE + length + CHECKSUM_SIZE;
        if (!is_metadata(head + 4)) {
            return KARST_OK;
        }
    }
}

static karst_result read_chunks(png_reader *reader, uint8_t *bytes, size_t size) {
    while (size > 0) {
        TRY(reader->offset == reader->chunk_end ? find_next_chunk(reader) : KARST_OK);
        const uint64_t left = reader->chunk_end - reader->offset;
        const size_t piece = left < size ? (size_t)left : size;
        TRY(read_here(reader, bytes, piece));
        reader->offset += piece;
        bytes += piece;
        size -= piece;
    }
    return KARST_OK;
}

static int read_bytes(spng_ctx *decoder, void *context, void *bytes, size_t size) {
    (void)decoder;
    png_reader *reader = context;
    reader->result = read_chunks(reader, bytes, size);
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

// What another kind of file holds must not be taken for the lengths of chunks.
static karst_result check_signature(const png_reader *reader) {
    char start[SIGNATURE_SIZE];
    const size_t size = reader->size < sizeof start ? (size_t)reader->size : sizeof start;
    TRY(read_here(reader, start, size));
    return check(reader, memcmp(start, "\x89PNG\r\n\x1a\n", size) ? SPNG_ESIGNATURE : SPNG_OK);
}

static karst_result read_header(png_reader *reader, uint32_t side_limit) {
    TRY(check_signature(reader));
    spng_set_png_stream(reader->decoder, read_bytes, reader);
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
    png_reader reader = {.chunk_end = SIGNATURE_SIZE, .error = error};
    TRY(karst_file_open(path, &reader.file, &reader.size, error));
    reader.decoder = spng_ctx_new(0);
    const karst_result result =
        reader.decoder ? read_picture(&reader, consumer, allocator) : out_of_memory(error);
    memory_release(allocator, reader.samples);
    spng_ctx_free(reader.decoder);
    karst_system_close(reader.file);
    return result;
}
