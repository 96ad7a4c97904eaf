// Reads a PNG file a row at a time. Messages leave the path for the caller to add.
#ifndef KARST_IO_PNG_READER_H
#define KARST_IO_PNG_READER_H

#include "karst/base.h"

typedef struct png_header {
    uint32_t width, height;
    uint32_t bit_depth; // Of a sample, or of an index into the file's palette.
} png_header;

// Pixels (first + i * step, y), for each i below `count`. Only an interlaced file has a step above
// 1, and brings a row in several parts.
typedef struct png_row {
    const void *samples;
    uint32_t y, first, step, count;
    uint32_t channels; // Grey; grey and alpha; RGB; or RGBA.
    bool is_wide;      // Samples are uint16_t. Otherwise they are bytes, which run up to 255.
} png_row;

// Copies a row that was read with `wants_rgba` into a picture.
static inline void place_rgba_row(karst_rgba *picture, uint32_t width, const png_row *row) {
    const karst_rgba *pixels = row->samples;
    for (uint32_t i = 0; i < row->count; i++) {
        picture[row->y * width + row->first + i * row->step] = pixels[i];
    }
}

typedef struct png_consumer {
    // May refuse the picture. Runs once the file is known to be long enough to hold it.
    karst_result (*begin)(void *context, const png_header *header, karst_error *error);
    void (*take)(void *context, const png_row *row);
    void *context;
    uint32_t side_limit; // In pixels.
    bool wants_rgba;     // Four bytes a pixel, whatever the file has.
} png_consumer;

karst_result karst_png_read(const char *path, const png_consumer *consumer,
                            const karst_allocator *allocator, karst_error *error);

#endif
