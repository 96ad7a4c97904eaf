#include "io/support/png_file.h"

#include <spng.h>
#include <stdio.h>

static uint32_t channels_of(png_kind kind) {
    static const uint32_t channels[] = {
        [PNG_GREY] = 1, [PNG_RGB] = 3, [PNG_INDEXED] = 1, [PNG_GREY_ALPHA] = 2, [PNG_RGBA] = 4};
    return channels[kind.colour_type];
}

static void put_sample(uint8_t *row, size_t index, uint32_t bits, uint32_t sample) {
    if (bits == 16) {
        memcpy(row + 2 * index, &(uint16_t){(uint16_t)sample}, 2);
    } else {
        row[index * bits / 8] |= (uint8_t)(sample << (8 - bits - index * bits % 8));
    }
}

static void put_pixel(uint8_t *row, png_kind kind, size_t column, uint32_t value) {
    const uint32_t most = (1U << kind.bit_depth) - 1, channels = channels_of(kind);
    const uint32_t grey = kind.bit_depth < 8 ? value * most / 255 : value;
    for (uint32_t channel = 0; channel < channels; channel++) {
        const bool is_alpha = channels % 2 == 0 && channel == channels - 1;
        const uint32_t sample = is_alpha                          ? (uint32_t)column * 37 & most
                                : kind.colour_type == PNG_INDEXED ? most - grey
                                                                  : grey;
        put_sample(row, column * channels + channel, kind.bit_depth, sample);
    }
}

static void set_palette(spng_ctx *encoder, uint32_t count) {
    struct spng_plte palette = {.n_entries = count};
    for (uint32_t index = 0; index < count; index++) {
        const uint8_t grey = (uint8_t)(255 - index * 255 / (count - 1));
        palette.entries[index] = (struct spng_plte_entry){grey, grey, grey, 255};
    }
    assert_ok(spng_set_plte(encoder, &palette));
}

static void encode(const char *path, struct spng_ihdr header, struct spng_trns *key,
                   const uint8_t *rows, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    assert_ok(spng_set_png_file(encoder, file));
    assert_ok(spng_set_ihdr(encoder, &header));
    if (header.color_type == PNG_INDEXED) {
        set_palette(encoder, 1U << header.bit_depth);
    }
    if (key) {
        assert_ok(spng_set_trns(encoder, key));
    }
    assert_ok(spng_encode_image(encoder, rows, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
    spng_ctx_free(encoder);
    assert_ok(fclose(file));
}

void write_keyed_png(const char *path, uint8_t colour_type) {
    encode(path, (struct spng_ihdr){2, 2, .bit_depth = 8, .color_type = colour_type},
           &(struct spng_trns){.n_type3_entries = 1}, (const uint8_t[]){0, 1, 2, 3}, 4);
}

void write_grey_png(const char *path, png_kind kind, int32_t width, int32_t height,
                    grey_picture *picture) {
    const size_t pitch = ((size_t)width * channels_of(kind) * kind.bit_depth + 7) / 8;
    uint8_t *rows = test_memory(pitch * (size_t)height);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            put_pixel(rows + pitch * (size_t)y, kind, (size_t)x, picture(x, y));
        }
    }
    const struct spng_ihdr header = {(uint32_t)width, (uint32_t)height, kind.bit_depth,
                                     kind.colour_type, .interlace_method = kind.interlaced};
    encode(path, header, NULL, rows, pitch * (size_t)height);
    free(rows);
}

void add_png_chunk(const char *path, const char *type, uint32_t size) {
    enum { HEADER_SIZE = 33, CHECKSUM_SIZE = 4 };
    char rest[4096];
    FILE *file = fopen(path, "r+b");
    assert_non_null(file);
    assert_ok(fseek(file, HEADER_SIZE, SEEK_SET));
    const size_t rest_size = fread(rest, 1, sizeof rest, file);
    assert_true(feof(file));
    assert_ok(fseek(file, HEADER_SIZE, SEEK_SET));
    fwrite(&(uint32_t){__builtin_bswap32(size)}, sizeof size, 1, file);
    fputs(type, file);
    assert_ok(fseek(file, (long)size + CHECKSUM_SIZE, SEEK_CUR));
    fwrite(rest, 1, rest_size, file);
    assert_ok(fclose(file));
}

void write_png_that_claims(const char *path, uint32_t width, uint32_t height) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    struct spng_ihdr header = {width, height, .bit_depth = 8, .color_type = PNG_GREY};
    assert_ok(spng_set_png_file(encoder, file));
    assert_ok(spng_set_ihdr(encoder, &header));
    assert_ok(spng_encode_chunks(encoder));
    spng_ctx_free(encoder);
    assert_ok(fclose(file));
}
