// From a picture's pixels to values.
#include "base/memory.h"
#include "base/result.h"
#include "io/heightmap/heightmap.h"
#include "io/png/reader.h"

static karst_result begin_pixels(void *context, const png_header *header, karst_error *error) {
    karst_heightmap *map = context;
    map->width = (int32_t)header->width;
    map->depth = (int32_t)header->height;
    map->info.bit_depth = header->bit_depth;
    map->levels =
        memory_allocate(&map->allocator, sizeof *map->levels * header->width * header->height);
    return map->levels ? KARST_OK : out_of_memory(error);
}

static inline uint32_t sample_at(png_row row, size_t index) {
    return row.is_wide ? ((const uint16_t *)row.samples)[index]
                       : ((const uint8_t *)row.samples)[index];
}

static inline void take_grey(png_row row, uint16_t *restrict values) {
    for (size_t i = 0; i < row.count; i++) {
        values[i * row.step] = (uint16_t)sample_at(row, i * row.channels);
    }
}

// Gives whether any pixel is coloured. Rec. 601's weights sum to 1, so a grey keeps its value.
static bool take_luma(png_row row, uint16_t *restrict values) {
    uint32_t tint = 0;
    for (size_t i = 0; i < row.count; i++) {
        const uint32_t red = sample_at(row, i * row.channels);
        const uint32_t green = sample_at(row, i * row.channels + 1);
        const uint32_t blue = sample_at(row, i * row.channels + 2);
        values[i * row.step] =
            (uint16_t)((19595 * red + 38470 * green + 7471 * blue + 32768) >> 16);
        tint |= (red ^ green) | (red ^ blue);
    }
    return tint != 0;
}

static void take_pixels(void *context, const png_row *row) {
    karst_heightmap *map = context;
    uint16_t *values = map->levels + (size_t)map->width * row->y + row->first;
    if (row->channels >= 3) {
        map->info.is_coloured |= take_luma(*row, values);
    } else if (row->channels == 1 && row->step == 1) { // Constants let the loop vectorise.
        take_grey((png_row){row->samples, .step = 1, row->count, 1, row->is_wide}, values);
    } else {
        take_grey(*row, values);
    }
}

static void find_range(karst_heightmap *map) {
    uint16_t lowest = UINT16_MAX, highest = 0;
    for (size_t index = 0; index < (size_t)map->width * (size_t)map->depth; index++) {
        const uint16_t value = map->levels[index];
        lowest = value < lowest ? value : lowest;
        highest = value > highest ? value : highest;
    }
    map->info.lowest = lowest;
    map->info.highest = highest;
}

karst_result karst_heightmap_read(karst_heightmap *map, const char *path, karst_error *error) {
    const png_consumer consumer = {begin_pixels, take_pixels, map,
                                   .side_limit = KARST_HEIGHTMAP_SIDE_LIMIT};
    TRY(karst_png_read(path, &consumer, &map->allocator, error));
    find_range(map);
    map->unit = 1;
    return KARST_OK;
}
