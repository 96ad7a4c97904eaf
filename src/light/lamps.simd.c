// Lamps are flooded a batch and a colour at a time, and each cell keeps the highest levels.
#include "light/lamps.h"
#include "light/tiles.h"

enum { TOP_LEVEL = KARST_FULL_SUN };

// The groups of lamps in a window's list, and where their light goes.
typedef struct lamp_batch {
    light_window *window;
    canvas to;
    size_t count, mixed_count;
    karst_box reach;  // Of these lamps.
    int32_t distance; // From the target, of the furthest cell that they light.
    karst_box lit;    // Round the cells lit by all batches so far.
} lamp_batch;

static const karst_box nowhere = {{INT16_MAX, INT16_MAX, INT16_MAX},
                                  {INT16_MIN, INT16_MIN, INT16_MIN}};

static uint32_t brightest_colour(karst_glow glow) {
    const uint32_t colour = karst_glow_level(glow, KARST_GREEN) > karst_glow_level(glow, KARST_RED)
                                ? KARST_GREEN
                                : KARST_RED;
    return karst_glow_level(glow, KARST_BLUE) > karst_glow_level(glow, colour) ? KARST_BLUE
                                                                               : colour;
}

// Sorts a batch's groups by their level of a colour. Level l then runs up to ends[l].
static void sort_lamps(const lamp_batch *batch, uint32_t colour, uint32_t ends[TOP_LEVEL + 1]) {
    lamp_groups *lamps = &batch->window->lamps;
    uint32_t counts[TOP_LEVEL + 1] = {0};
    for (size_t i = 0; i < batch->count; i++) {
        counts[karst_glow_level(lamps->glows[i], colour)]++;
    }
    for (uint32_t level = 0, start = 0; level <= TOP_LEVEL; start += counts[level++]) {
        ends[level] = start;
    }
    for (size_t i = 0; i < batch->count; i++) {
        lamps->sorted[ends[karst_glow_level(lamps->glows[i], colour)]++] = (uint16_t)i;
    }
}

// Makes sources of the lamps of mixed rows that have one level of a colour.
static void kindle_mixed(const lamp_batch *batch, uint32_t colour, uint32_t level) {
    const mixed_row *rows = batch->window->lamps.mixed;
    light_field *field = batch->window->field;
    for (size_t i = 0, count = batch->mixed_count; i < count; i++) {
        uint64_t cells = UINT64_MAX;
        for (uint32_t bit = 0; bit < LEVEL_BITS; bit++) {
            // Where the level lacks the bit, this turns the plane over.
            cells &= rows[i].planes[colour * LEVEL_BITS + bit] ^ ((uint64_t)(level >> bit & 1) - 1);
        }
        kindle(field, rows[i].row, cells, level);
    }
}

// False if no lamp has the colour.
static bool flood_colour(const lamp_batch *batch, uint32_t colour) {
    const light_window *window = batch->window;
    light_field *field = window->field;
    uint32_t ends[TOP_LEVEL + 1];
    sort_lamps(batch, colour, ends);
    if (ends[0] == batch->count && !batch->mixed_count) {
        return false;
    }
    KERNEL(darken_tiles)(field);
    memcpy(field->has_dark, window->has_open, field->tile_count);
    bool is_spreading = false;
    for (uint32_t level = TOP_LEVEL; level > 0; level--) {
        is_spreading = is_spreading && KERNEL(spread_in_tiles)(field, (int32_t)level);
        for (size_t i = ends[level - 1]; i < ends[level]; i++) {
            const size_t group = window->lamps.sorted[i];
            kindle(field, window->lamps.rows[group], window->lamps.cells[group], level);
            is_spreading = true;
        }
        if (batch->mixed_count) {
            kindle_mixed(batch, colour, level);
            is_spreading = true;
        }
    }
    return true;
}

// Raises each colour to the level less its `drop`. Both are compared in the colour's own place.
ALWAYS_INLINE void raise_glows(karst_glow *restrict glows, const uint8_t *restrict levels,
                               size_t count, karst_glow drop) {
    for (size_t x = 0; x < count; x++) {
        karst_glow raised = 0;
        for (int shift = 0; shift < GLOW_BITS; shift += LEVEL_BITS) {
            const int16_t had = (int16_t)(glows[x] & TOP_LEVEL << shift);
            const int16_t given = (int16_t)((levels[x] << shift) - (drop & TOP_LEVEL << shift));
            raised |= (karst_glow)(given > had ? given : had);
        }
        glows[x] = raised;
    }
}

static void paint(const lamp_batch *batch, karst_glow drop) {
    enum { EVEN_WIDTH = TARGET_WIDTH - 1 };
    const light_window *window = batch->window;
    const canvas to = batch->to;
    brick_list list;
    list_wanted(window, window->field->brightened, &list);
    for (size_t n = 0; n < list.count; n++) {
        const size_t at = listed_brick(&list, n);
        const ptrdiff_t place = place_in_canvas(window, to, at);
        tile_levels levels;
        read_tile(window->field, at, &levels);
        FOR_EACH_BIT(z, window->wanted[at]) {
            karst_glow *glows = (karst_glow *)to.cells + (place + (ptrdiff_t)z * to.row);
            raise_glows(glows, row_of_tile(&levels, z), EVEN_WIDTH, drop);
            if (to.width > EVEN_WIDTH) {
                raise_glows(glows + EVEN_WIDTH, row_of_tile(&levels, z) + EVEN_WIDTH, 1, drop);
            }
        }
    }
}

static bool is_one_glow(const lamp_batch *batch) {
    uint32_t differences = 0;
    for (size_t i = 1; i < batch->count; i++) {
        differences |= batch->window->lamps.glows[i] ^ batch->window->lamps.glows[0];
    }
    return !differences && !batch->mixed_count;
}

static void flood_batch(lamp_batch *batch) {
    const karst_glow white = KARST_GLOW(TOP_LEVEL, TOP_LEVEL, TOP_LEVEL);
    KERNEL(load_tiles)
    (batch->window, batch->reach, min_i32(batch->distance, KARST_LIGHT_REACH - 1));
    if (is_one_glow(batch)) {
        // Then each colour is everywhere the same amount dimmer than the brightest.
        const karst_glow glow = batch->window->lamps.glows[0];
        const uint32_t colour = brightest_colour(glow);
        flood_colour(batch, colour);
        paint(batch, (karst_glow)(karst_glow_level(glow, colour) * KARST_GLOW(1, 1, 1) - glow));
    } else {
        for (uint32_t colour = 0; colour < KARST_COLOUR_COUNT; colour++) {
            if (flood_colour(batch, colour)) {
                paint(batch, (karst_glow)(white ^ TOP_LEVEL << colour * LEVEL_BITS));
            }
        }
    }
    batch->lit = box_union(batch->lit, batch->reach);
    batch->count = batch->mixed_count = 0;
    batch->reach = nowhere;
    batch->distance = 0;
}

// If lamps that light `reach` steps are near enough to the target, makes the batch cover them. Bit
// 0 of `cells` is set, and stands for `first`.
ALWAYS_INLINE bool admit(lamp_batch *batch, karst_int3 first, uint64_t cells, int32_t reach) {
    const karst_box core = batch->window->core;
    const int32_t length = 64 - __builtin_clzll(cells);
    const int32_t distance = steps_to_span(first.y, core.min.y, core.max.y) +
                             steps_to_span(first.z, core.min.z, core.max.z) - batch->window->radius;
    if (reach < 0 || distance + steps_between(first.x, length, core.min.x, core.max.x) > reach) {
        return false;
    }
    const karst_box box = {first, {first.x + length, first.y + 1, first.z + 1}};
    batch->reach = box_union(batch->reach, box_grown(box, reach));
    batch->distance = max_i32(batch->distance, distance + reach);
    return true;
}

ALWAYS_INLINE void offer_group(lamp_batch *batch, karst_int3 first, uint64_t cells,
                               karst_glow glow) {
    light_window *window = batch->window;
    if (!admit(batch, first, cells, (int32_t)karst_glow_level(glow, brightest_colour(glow)) - 1)) {
        return;
    }
    window->lamps.cells[batch->count] = cells << (first.x - window->origin.x);
    window->lamps.rows[batch->count] = (uint16_t)row_in_window(window, first.y, first.z);
    window->lamps.glows[batch->count++] = glow;
    if (batch->count == LAMP_BATCH) {
        flood_batch(batch);
    }
}

// The low and the high bytes of the glows in a row of a chunk.
typedef struct row_glows {
    alignas(64) int8_t bytes[2][KARST_CHUNK_SIZE];
} row_glows;

static void offer_mixed(lamp_batch *batch, karst_int3 first, uint64_t cells,
                        const row_glows *glows) {
    light_window *window = batch->window;
    if (!admit(batch, first, cells, KARST_LIGHT_REACH)) {
        return;
    }
    mixed_row *mixed = &window->lamps.mixed[batch->mixed_count++];
    mixed->row = row_in_window(window, first.y, first.z);
    for (int bit = 0; bit < GLOW_BITS; bit++) {
        const uint64_t plane = plane_of_row(glows->bytes[bit / 8], bit % 8) >> local_of(first.x);
        mixed->planes[bit] = (plane & cells) << (first.x - window->origin.x);
    }
    if (batch->mixed_count == MIXED_BATCH) {
        flood_batch(batch);
    }
}

// How many of a chunk's lamps lie below a height in it.
static uint32_t lamps_below(karst_lamps lamps, int32_t y) {
    const uint32_t limit = (uint32_t)(clamp_i32(y, 0, KARST_CHUNK_SIZE) * KARST_CHUNK_AREA)
                           << GLOW_BITS;
    uint32_t low = 0, high = lamps.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (lamps.items[middle] < limit) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Takes the lamps from `*next` on that differ from it only in X, and gives a bit for each.
ALWAYS_INLINE uint64_t take_group(const karst_lamp **next, const karst_lamp *end) {
    const karst_lamp first = **next, x_bits = (KARST_CHUNK_SIZE - 1) << GLOW_BITS;
    uint64_t cells = 0;
    do {
        cells |= UINT64_C(1) << ((**next & x_bits) >> GLOW_BITS);
    } while (++*next < end && !((**next ^ first) & ~x_bits));
    return cells;
}

ALWAYS_INLINE uint32_t row_of(karst_lamp lamp) {
    return (lamp >> GLOW_BITS) / KARST_CHUNK_SIZE;
}

// Whether the rest of a row is quicker to flood as a mixed one than as groups.
ALWAYS_INLINE bool is_mixed(const karst_lamp *next, const karst_lamp *end) {
    enum { CROWD = 12 };
    return end - next >= CROWD && row_of(next[CROWD - 1]) == row_of(*next) &&
           glow_of(next[1]) != glow_of(*next);
}

// Takes the lamps from `*next` on that lie further along its row, and gives a bit for each.
static uint64_t take_mixed(const karst_lamp **next, const karst_lamp *end, row_glows *glows) {
    const karst_lamp *lamp = *next;
    const uint32_t row_start = row_of(*lamp) * KARST_CHUNK_SIZE;
    uint64_t cells = 0;
    *glows = (row_glows){0};
    for (; lamp < end; lamp++) {
        const uint32_t x = (*lamp >> GLOW_BITS) - row_start;
        if (x >= KARST_CHUNK_SIZE || cells >> x) {
            break;
        }
        glows->bytes[0][x] = (int8_t)*lamp;
        glows->bytes[1][x] = (int8_t)(*lamp >> 8);
        cells |= UINT64_C(1) << x;
    }
    *next = lamp;
    return cells;
}

static void offer_block_lamps(lamp_batch *batch, karst_lamps lamps, karst_int3 corner,
                              karst_box near) {
    const uint64_t along_x = bits_between(near.min.x - corner.x, near.max.x - corner.x);
    const uint64_t along_z = bits_between(near.min.z - corner.z, near.max.z - corner.z);
    const karst_lamp *next = lamps.items + lamps_below(lamps, near.min.y - corner.y);
    const karst_lamp *end = lamps.items + lamps_below(lamps, near.max.y - corner.y);
    while (next < end) {
        const karst_glow glow = glow_of(*next);
        const int32_t row = (int32_t)row_of(*next), y = corner.y + row / KARST_CHUNK_SIZE;
        const bool mixed = is_mixed(next, end);
        row_glows glows;
        const uint64_t taken = mixed ? take_mixed(&next, end, &glows) : take_group(&next, end);
        const uint64_t cells = taken & along_x * (along_z >> local_of(row) & 1);
        // Only a list that is out of order has lamps at other heights.
        if (!cells || y < near.min.y || y >= near.max.y) {
            continue;
        }
        const int32_t x = __builtin_ctzll(cells);
        const karst_int3 first = {corner.x + x, y, corner.z + local_of(row)};
        if (mixed) {
            offer_mixed(batch, first, cells >> x, &glows);
        } else {
            offer_group(batch, first, cells >> x, glow);
        }
    }
}

static void offer_free_lamps(lamp_batch *batch, karst_box near) {
    const karst_light_input *input = batch->window->input;
    for (uint32_t i = 0; input->free_lamps && i < input->free_lamp_count; i++) {
        const karst_int3 cell = input->free_lamps[i].cell;
        if (box_holds(near, cell) && !stops_light_at(input, cell)) {
            offer_group(batch, cell, 1, glow_of(input->free_lamps[i].glow));
        }
    }
}

karst_box KERNEL(shine_lamps)(light_window *window, canvas to) {
    lamp_batch batch = {.window = window, .to = to, .reach = nowhere, .lit = nowhere};
    const karst_box near =
        box_intersection(box_grown(window->bounds, KARST_LIGHT_REACH), window->map);
    const karst_box chunks = box_is_empty(near) ? near : chunks_of_box(near);
    FOR_EACH_IN_BOX (chunk, chunks) {
        const karst_lamps lamps =
            window->input->lamps[karst_neighbour_index(chunk.x, chunk.y, chunk.z)];
        if (lamps.items) {
            offer_block_lamps(&batch, lamps, box_of_chunk(chunk).min, near);
        }
    }
    offer_free_lamps(&batch, near);
    if (batch.count || batch.mixed_count) {
        flood_batch(&batch);
    }
    return box_intersection(batch.lit, window->bounds);
}
