#include "twins/sun.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIZE = KARST_CHUNK_SIZE,
    REACH = KARST_FULL_SUN, // The cell around the chunk, and the 14 steps that light travels.
    WALL = 0,               // A cell is this, a level, or UNLIT.
    UNLIT = 0x10,           // Open, and not reached so far. Its low four bits are its level.
};

// The box has a wall all round it, so that the flood needs no bounds checks.
struct twin_lighter {
    karst_int3 size;
    ptrdiff_t row, slab; // Strides.
    uint8_t *cells;
    int16_t *heights; // Of the sky, from 0 to size.y; laid out like a slab.
    uint32_t *queue;
    karst_glow *glows; // Laid out like the cells.
    uint32_t *lamps;   // The cells that hold one.
    uint8_t cells_of_bits[256][8];
};

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static int32_t clamp(int64_t value, int32_t low, int32_t high) {
    return value < low ? low : value > high ? high : (int32_t)value;
}

twin_lighter *twin_lighter_create(karst_int3 size) {
    twin_lighter *lighter = calloc(1, sizeof *lighter);
    if (!lighter) {
        return NULL;
    }
    const int32_t least = SIZE + 2 * REACH;
    const size_t area = (size_t)(larger(size.x, least) + 2) * (size_t)(larger(size.z, least) + 2);
    const size_t volume = area * (size_t)(larger(size.y, least) + 2);
    lighter->cells = malloc(volume);
    lighter->heights = malloc(area * sizeof *lighter->heights);
    lighter->queue = malloc(volume * sizeof *lighter->queue);
    lighter->glows = malloc(volume * sizeof *lighter->glows);
    lighter->lamps = malloc(volume * sizeof *lighter->lamps);
    if (!lighter->cells || !lighter->heights || !lighter->queue || !lighter->glows ||
        !lighter->lamps) {
        twin_lighter_destroy(lighter);
        return NULL;
    }
    for (int bits = 0; bits < 256; bits++) {
        for (int i = 0; i < 8; i++) {
            lighter->cells_of_bits[bits][i] = bits >> i & 1 ? WALL : UNLIT;
        }
    }
    return lighter;
}

void twin_lighter_destroy(twin_lighter *lighter) {
    if (lighter) {
        free(lighter->cells);
        free(lighter->heights);
        free(lighter->queue);
        free(lighter->glows);
        free(lighter->lamps);
        free(lighter);
    }
}

static uint8_t *row_of(const twin_lighter *lighter, int32_t y, int32_t z) {
    return lighter->cells + (y + 1) * lighter->slab + (z + 1) * lighter->row + 1;
}

static int16_t *heights_of(const twin_lighter *lighter, int32_t z) {
    return lighter->heights + (z + 1) * lighter->row + 1;
}

static void start_box(twin_lighter *lighter, karst_int3 size) {
    lighter->size = size;
    lighter->row = size.x + 2;
    lighter->slab = lighter->row * (size.z + 2);
    memset(lighter->cells, WALL, (size_t)(lighter->slab * (size.y + 2)));
    memset(lighter->heights, 0, (size_t)lighter->slab * sizeof *lighter->heights);
}

static void mark_sunlit_cells(twin_lighter *lighter) {
    const ptrdiff_t width = lighter->size.x;
    for (int32_t y = 0; y < lighter->size.y; y++) {
        for (int32_t z = 0; z < lighter->size.z; z++) {
            uint8_t *restrict cells = row_of(lighter, y, z);
            const int16_t *heights = heights_of(lighter, z);
            for (ptrdiff_t x = 0; x < width; x++) {
                cells[x] = (int16_t)y >= heights[x] ? KARST_FULL_SUN : cells[x];
            }
        }
    }
}

// Queues the lowest sunlit cell of each column, and those beside a taller column.
static uint32_t *queue_shadow_edge(const twin_lighter *lighter) {
    uint32_t *tail = lighter->queue;
    for (int32_t z = 0; z < lighter->size.z; z++) {
        for (int32_t x = 0; x < lighter->size.x; x++) {
            const int16_t *height = heights_of(lighter, z) + x;
            const int32_t beside = larger(larger(height[-1], height[1]),
                                          larger(height[-lighter->row], height[lighter->row]));
            const int32_t end = clamp(larger(beside, *height + 1), 0, lighter->size.y);
            for (int32_t y = *height; y < end; y++) {
                *tail++ = (uint32_t)(row_of(lighter, y, z) + x - lighter->cells);
            }
        }
    }
    return tail;
}

// Lights the unlit cells beside the queued ones, which are one brighter, and queues those.
static uint32_t *spread(const twin_lighter *lighter, const uint32_t *head, uint32_t *tail,
                        uint8_t level) {
    uint8_t *cells = lighter->cells;
    const ptrdiff_t steps[] = {-1, 1, -lighter->row, lighter->row, -lighter->slab, lighter->slab};
    for (const uint32_t *end = tail; head < end; head++) {
        const ptrdiff_t cell = *head;
        for (int i = 0; i < 6; i++) {
            if (cells[cell + steps[i]] == UNLIT) {
                cells[cell + steps[i]] = level;
                *tail++ = (uint32_t)(cell + steps[i]);
            }
        }
    }
    return tail;
}

static void flood(twin_lighter *lighter) {
    mark_sunlit_cells(lighter);
    uint32_t *head = lighter->queue, *tail = queue_shadow_edge(lighter);
    for (uint8_t level = KARST_FULL_SUN - 1; level > 0; level--) {
        uint32_t *next = tail;
        tail = spread(lighter, head, tail, level);
        head = next;
    }
}

static void copy_levels(uint8_t *restrict levels, const uint8_t *cells, int32_t count) {
    for (ptrdiff_t i = 0; i < count; i++) {
        levels[i] = cells[i] & KARST_FULL_SUN;
    }
}

static void copy_box(const twin_lighter *lighter, uint8_t *levels) {
    const karst_int3 size = lighter->size;
    for (int32_t y = 0; y < size.y; y++) {
        for (int32_t z = 0; z < size.z; z++, levels += size.x) {
            copy_levels(levels, row_of(lighter, y, z), size.x);
        }
    }
}

void twin_flood_box(twin_lighter *lighter, karst_int3 size, const uint8_t *stops_light,
                    const int32_t *sky_heights, uint8_t *levels) {
    start_box(lighter, size);
    for (int32_t z = 0; z < size.z; z++) {
        for (int32_t x = 0; x < size.x; x++) {
            heights_of(lighter, z)[x] = (int16_t)clamp(*sky_heights++, 0, size.y);
        }
    }
    for (int32_t y = 0; y < size.y; y++) {
        for (int32_t z = 0; z < size.z; z++) {
            uint8_t *cells = row_of(lighter, y, z);
            for (int32_t x = 0; x < size.x; x++) {
                cells[x] = *stops_light++ ? WALL : UNLIT;
            }
        }
    }
    flood(lighter);
    copy_box(lighter, levels);
}

// From here on, boxes are in the chunk's coordinates.

static void load_heights(twin_lighter *lighter, const karst_light_input *input, karst_box box) {
    const int64_t floor = (int64_t)input->origin.y + box.min.y;
    for (int32_t z = box.min.z; z < box.max.z; z++) {
        int16_t *heights = heights_of(lighter, z - box.min.z);
        for (int32_t x = box.min.x; x < box.max.x; x++) {
            const karst_sky *sky = input->skies[(z >> 6) + 1][(x >> 6) + 1];
            const int64_t height = sky ? sky->heights[z & 63][x & 63] - floor : 0;
            *heights++ = (int16_t)clamp(height, 0, lighter->size.y);
        }
    }
}

// Unpacks `count` bits, eight at a time while it can.
static void unpack(const twin_lighter *lighter, uint8_t *cells, uint64_t bits, int32_t count) {
    for (; count >= 8; count -= 8, cells += 8, bits >>= 8) {
        memcpy(cells, lighter->cells_of_bits[bits & 255], 8);
    }
    for (int32_t i = 0; i < count; i++) {
        cells[i] = lighter->cells_of_bits[bits & 255][i];
    }
}

static void load_cells(twin_lighter *lighter, const karst_light_input *input, karst_box box) {
    for (int32_t y = box.min.y; y < box.max.y; y++) {
        for (int32_t z = box.min.z; z < box.max.z; z++) {
            uint8_t *cells = row_of(lighter, y - box.min.y, z - box.min.z);
            for (int32_t x = box.min.x, count; x < box.max.x; x += count, cells += count) {
                const karst_bits *bits =
                    input->stops_light[karst_neighbour_index(x >> 6, y >> 6, z >> 6)];
                count = clamp(box.max.x - x, 0, SIZE - (x & 63));
                unpack(lighter, cells, bits ? bits->rows[y & 63][z & 63] >> (x & 63) : 0, count);
            }
        }
    }
}

static karst_int3 size_of(karst_box box) {
    return (karst_int3){box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
}

static void flood_around_chunk(twin_lighter *lighter, const karst_light_input *input,
                               karst_box box) {
    start_box(lighter, size_of(box));
    load_heights(lighter, input, box);
    load_cells(lighter, input, box);
    flood(lighter);
}

static karst_int3 clamp_to_reach(karst_int3 voxel, karst_int3 origin, karst_int3 least) {
    return (karst_int3){clamp((int64_t)voxel.x - origin.x, least.x, SIZE + REACH),
                        clamp((int64_t)voxel.y - origin.y, least.y, SIZE + REACH),
                        clamp((int64_t)voxel.z - origin.z, least.z, SIZE + REACH)};
}

// The cells of the map that matter to a chunk's light.
static karst_box box_in_reach(const karst_light_input *input) {
    karst_box box = {{-REACH, -REACH, -REACH}, {SIZE + REACH, SIZE + REACH, SIZE + REACH}};
    if (input->map) {
        box.min = clamp_to_reach(input->map->min, input->origin, box.min);
        box.max = clamp_to_reach(input->map->max, input->origin, box.min);
    }
    return box;
}

void twin_flood_sun(twin_lighter *lighter, const karst_light_input *input, uint8_t *levels) {
    const karst_box box = box_in_reach(input);
    if (input->map) {
        memset(levels, KARST_LIGHT_OUTSIDE, KARST_LIGHT_VOLUME);
    }
    flood_around_chunk(lighter, input, box);
    const int32_t x = larger(box.min.x, -1);
    const int32_t count = clamp(box.max.x, -1, SIZE + 1) - x;
    for (int32_t y = larger(box.min.y, -1); count > 0 && y < box.max.y && y <= SIZE; y++) {
        for (int32_t z = larger(box.min.z, -1); z < box.max.z && z <= SIZE; z++) {
            copy_levels(levels + karst_light_index(x, y, z),
                        row_of(lighter, y - box.min.y, z - box.min.z) + (x - box.min.x), count);
        }
    }
}

void twin_flood_sun_alone(twin_lighter *lighter, const karst_light_input *input, uint8_t *levels) {
    flood_around_chunk(lighter, input, (karst_box){{0, 0, 0}, {SIZE, SIZE, SIZE}});
    copy_box(lighter, levels);
}

static bool holds(karst_box box, karst_int3 cell) {
    return cell.x >= box.min.x && cell.x < box.max.x && cell.y >= box.min.y && cell.y < box.max.y &&
           cell.z >= box.min.z && cell.z < box.max.z;
}

static uint8_t *cell_at(const twin_lighter *lighter, karst_box box, karst_int3 cell) {
    return row_of(lighter, cell.y - box.min.y, cell.z - box.min.z) + (cell.x - box.min.x);
}

// Notes a lamp in `glows`, and lists its cell once. Returns the new count of such cells.
static size_t note_lamp(twin_lighter *lighter, size_t count, const uint8_t *cell, karst_glow glow) {
    const ptrdiff_t at = cell - lighter->cells;
    const karst_glow had = lighter->glows[at];
    for (int mask = 0xF; mask <= 0xF00; mask <<= 4) {
        lighter->glows[at] += (karst_glow)larger(0, (glow & mask) - (had & mask));
    }
    lighter->lamps[count] = (uint32_t)at;
    return count + (!had && lighter->glows[at]);
}

static size_t note_lamps(twin_lighter *lighter, const karst_light_input *input, karst_box box) {
    size_t count = 0;
    for (int32_t chunk = 0; chunk < KARST_NEIGHBOURHOOD; chunk++) {
        for (uint32_t i = 0; i < input->lamps[chunk].count; i++) {
            const int32_t lamp = (int32_t)input->lamps[chunk].items[i];
            const karst_int3 cell = {(chunk % 3 - 1) * SIZE + (lamp >> 12 & 63),
                                     (chunk / 9 - 1) * SIZE + (lamp >> 24),
                                     (chunk / 3 % 3 - 1) * SIZE + (lamp >> 18 & 63)};
            if (holds(box, cell)) {
                count = note_lamp(lighter, count, cell_at(lighter, box, cell), lamp & 0xFFF);
            }
        }
    }
    for (uint32_t i = 0; i < input->free_lamp_count; i++) {
        const karst_free_lamp lamp = input->free_lamps[i];
        if (holds(box, lamp.cell) && *cell_at(lighter, box, lamp.cell) != WALL) {
            count = note_lamp(lighter, count, cell_at(lighter, box, lamp.cell), lamp.glow);
        }
    }
    return count;
}

// Returns the end of the queue, which then holds every lit cell. Lamps that are walls stay so.
static uint32_t *flood_colour(twin_lighter *lighter, size_t lamp_count, uint32_t colour) {
    uint32_t *head = lighter->queue, *tail = head;
    for (uint8_t level = KARST_FULL_SUN; level > 0; level--) {
        uint32_t *next = tail;
        tail = spread(lighter, head, tail, level);
        head = next;
        for (size_t i = 0; i < lamp_count; i++) {
            const uint32_t at = lighter->lamps[i];
            uint8_t *cell = lighter->cells + at;
            if (karst_glow_level(lighter->glows[at], colour) == level && *cell % UNLIT == 0) {
                *cell = *cell == WALL ? WALL : level;
                *tail++ = at;
            }
        }
    }
    return tail;
}

void twin_flood_lamps(twin_lighter *lighter, const karst_light_input *input, karst_glow *glows) {
    const karst_box box = box_in_reach(input);
    start_box(lighter, size_of(box));
    load_cells(lighter, input, box);
    memset(lighter->glows, 0, (size_t)(lighter->slab * (lighter->size.y + 2)) * sizeof *glows);
    const size_t lamp_count = note_lamps(lighter, input, box);
    for (uint32_t colour = 0; colour < KARST_COLOUR_COUNT; colour++) {
        const uint32_t *end = flood_colour(lighter, lamp_count, colour);
        for (const uint32_t *at = lighter->queue; at < end; at++) {
            if (lighter->cells[*at] != WALL) {
                lighter->glows[*at] &= (karst_glow) ~(15 << 4 * colour);
                lighter->glows[*at] |= (karst_glow)(lighter->cells[*at] << 4 * colour);
                lighter->cells[*at] = UNLIT;
            }
        }
    }
    memset(glows, 0, KARST_LIGHT_VOLUME * sizeof *glows);
    const int32_t x = larger(box.min.x, -1);
    const int32_t count = clamp(box.max.x, -1, SIZE + 1) - x;
    for (int32_t y = larger(box.min.y, -1); count > 0 && y < box.max.y && y <= SIZE; y++) {
        for (int32_t z = larger(box.min.z, -1); z < box.max.z && z <= SIZE; z++) {
            const ptrdiff_t at = cell_at(lighter, box, (karst_int3){x, y, z}) - lighter->cells;
            memcpy(glows + karst_light_index(x, y, z), lighter->glows + at,
                   (size_t)count * sizeof *glows);
        }
    }
}
