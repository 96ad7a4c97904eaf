// Writes PNG files of every kind.
#ifndef IO_SUPPORT_PNG_FILE_H
#define IO_SUPPORT_PNG_FILE_H

#include "support/test.h"

// The format's own codes.
enum { PNG_GREY = 0, PNG_RGB = 2, PNG_INDEXED = 3, PNG_GREY_ALPHA = 4, PNG_RGBA = 6 };

typedef struct png_kind {
    uint8_t colour_type, bit_depth;
    bool interlaced;
} png_kind;

// A pixel's value: up to 65,535 for 16 bits, and otherwise up to 255. With fewer than 8 bits it
// must be one that they can hold, such as a multiple of 17 for 4.
typedef uint32_t grey_picture(int32_t column, int32_t row);

// Alpha, where there is any, varies from pixel to pixel. A palette runs from white to black.
void write_grey_png(const char *path, png_kind kind, int32_t width, int32_t height,
                    grey_picture *picture);

// Two by two pixels, grey or indexed, of which a tRNS chunk makes the first transparent.
void write_keyed_png(const char *path, uint8_t colour_type);

// Puts a chunk of `size` zeros, with a wrong checksum, after a file's header.
void add_png_chunk(const char *path, const char *type, uint32_t size);

// A valid start of a file, with this size in its header, and no pixels to speak of.
void write_png_that_claims(const char *path, uint32_t width, uint32_t height);

#endif
