// A flood fill, a level at a time: the lit cells are dilated, only in the bricks at the front.
#include "light/bricks.h"

enum { LAST = BRICK_SIZE - 1 };

// What the 512 cells of a brick are. It is always a constant, so each shape gets its own code.
typedef enum shape { CUBES, TILES } shape;

ALWAYS_INLINE size_t brick_count(const light_field *field, shape form) {
    return form == TILES ? field->tile_count : FIELD_BRICKS;
}

ALWAYS_INLINE brick *dimming_of(light_field *field, size_t at, shape form) {
    return field->levels[form == TILES ? tile_slot(field, at) : field->level_slots[at]].planes;
}

// Not zero for the bricks, from `at` on, to which the front may pass.
ALWAYS_INLINE vu8 beside_front(const light_field *field, size_t at, shape form) {
    const uint8_t *front = UNPADDED(field->front) + at;
    if (form == TILES) {
        return load_u8(front) | load_u8(front - SLAB_TILES) | load_u8(front + SLAB_TILES) |
               (load_u8(front + 1) & 1) | (load_u8(front - 1) & 1 << LAST);
    }
    const uint8_t *faces = UNPADDED(field->front_faces) + at;
    return load_u8(front) | (load_u8(front + BAND_BRICKS) & 1) |
           (load_u8(front - BAND_BRICKS) & 1 << LAST) | (load_u8(faces + 1) & LOW_X) |
           (load_u8(faces - 1) & HIGH_X) | (load_u8(faces + ROW_BRICKS) & LOW_Z) |
           (load_u8(faces - ROW_BRICKS) & HIGH_Z);
}

// Turns the front into the bricks where light of `level` may appear and still get to the result.
ALWAYS_INLINE void take_front(light_field *field, int32_t level, brick_list *list, shape form) {
    const int8_t *distances = form == TILES ? field->tile_distances : field->distances;
    const size_t end = brick_count(field, form);
    size_t count = 0;
    for (size_t first = 0; first < end; first += ROW_BYTES) {
        const uint64_t worthwhile =
            less_in_row(distances + first, (int8_t)level) & nonzero_in_row(field->has_dark + first);
        if (!worthwhile) {
            continue;
        }
        uint8_t flags[ROW_BYTES];
        for (size_t i = 0; i < ROW_BYTES; i += LANES_8) {
            store_u8(flags + i, beside_front(field, first + i, form));
        }
        count += list_bits(list->bricks + count, worthwhile & nonzero_in_row(flags), first);
    }
    list->count = count;
    memset(UNPADDED(field->front), 0, end);
    if (form == CUBES) {
        memset(UNPADDED(field->front_faces), 0, end);
    }
}

// The cells beside lit ones, in a tile's rows from `z` on.
ALWAYS_INLINE vu64 beside_lit_rows(const brick *lit, size_t z) {
    const vu64 own = load_u64(lit->slabs + z);
    const vu64 before =
        load_u64(z > 0 ? lit->slabs + z - LANES_64 : lit[-1].slabs + BRICK_SIZE - LANES_64);
    const vu64 after =
        load_u64(z + LANES_64 < BRICK_SIZE ? lit->slabs + z + LANES_64 : lit[1].slabs);
    return own << 1 | own >> 1 | preceding_words(before, own) | following_words(own, after) |
           load_u64(lit[-SLAB_TILES].slabs + z) | load_u64(lit[SLAB_TILES].slabs + z);
}

// The cells beside lit ones, in a cube's slabs from `y` on.
ALWAYS_INLINE vu64 beside_lit_slabs(const brick *lit, size_t y) {
    const vu64 own = load_u64(lit->slabs + y);
    const vu64 along_x = beside_bits(load_u64(lit[-1].slabs + y), own, load_u64(lit[1].slabs + y));
    const vu64 along_z = beside_bytes(load_u64(lit[-ROW_BRICKS].slabs + y), own,
                                      load_u64(lit[ROW_BRICKS].slabs + y));
    const vu64 under = load_u64(lit[-BAND_BRICKS].slabs + BRICK_SIZE - LANES_64);
    const vu64 over = load_u64(lit[BAND_BRICKS].slabs);
    const vu64 below = y > 0 ? load_u64(lit->slabs + y - 1) : preceding_words(under, own);
    const vu64 above =
        y + LANES_64 < BRICK_SIZE ? load_u64(lit->slabs + y + 1) : following_words(own, over);
    return along_x | along_z | below | above;
}

ALWAYS_INLINE void add_cells(brick *to, const vu64 cells[BRICK_VECTORS]) {
    for (size_t i = 0, y = 0; i < BRICK_VECTORS; i++, y += LANES_64) {
        store_u64(to->slabs + y, load_u64(to->slabs + y) | cells[i]);
    }
}

#define AND_NEITHER(a, b, c) ((a) & ~((b) | (c)))

// Gives `level` to the open, unlit cells beside those one brighter, and makes them the front.
// `high_bits` is half the level, as a constant.
ALWAYS_INLINE void step(light_field *field, const brick_list *list, uint64_t level,
                        uint64_t high_bits, shape form) {
    const brick *brighter = UNPADDED(field->lit[~level & 1]);
    brick *alike = UNPADDED(field->lit[level & 1]);
    for (size_t n = 0, count = list->count; n < count; n++) {
        const size_t at = listed_brick(list, n);
        brick *planes = dimming_of(field, at, form);
        // Light this dim gets to the target only from these cells.
        const uint64_t near = form == TILES
                                  ? field->spans[(int32_t)level - 1 - field->tile_distances[at]]
                                  : UINT64_MAX;
        vu64 reached[BRICK_VECTORS], any_reached = {0}, still_dark = {0};
#pragma GCC unroll 4
        for (size_t i = 0, y = 0; i < BRICK_VECTORS; i++, y += LANES_64) {
            const vu64 dark =
                near & BITWISE(AND_NEITHER, load_u64(field->open[at].slabs + y),
                               load_u64(alike[at].slabs + y), load_u64(brighter[at].slabs + y));
            reached[i] = dark & (form == TILES ? beside_lit_rows(brighter + at, y)
                                               : beside_lit_slabs(brighter + at, y));
            any_reached |= reached[i];
            still_dark |= dark ^ reached[i];
        }
        add_cells(alike + at, reached);
        for (int bit = 1; bit < LEVEL_BITS; bit++) {
            if (!(high_bits >> (bit - 1) & 1)) {
                add_cells(&planes[bit - 1], reached);
            }
        }
        UNPADDED(field->front)[at] = nonzero_of_eight(reached);
        if (form == CUBES) {
            UNPADDED(field->front_faces)[at] = (uint8_t)edges_touched(any_reached);
        }
        field->has_dark[at] = (uint8_t)nonzero_words(still_dark);
    }
}

ALWAYS_INLINE bool spread(light_field *field, int32_t level, shape form) {
    brick_list list;
    take_front(field, level, &list, form);
    // Each choice of planes to write gets a loop of its own, with no branch in it.
#pragma GCC unroll 8
    for (uint64_t high_bits = 0; high_bits <= KARST_FULL_SUN / 2; high_bits++) {
        if ((uint64_t)level / 2 == high_bits) {
            step(field, &list, (uint64_t)level, high_bits, form);
        }
    }
    for (size_t at = 0, end = brick_count(field, form); at < end; at += LANES_8) {
        store_u8(field->brightened + at,
                 load_u8(field->brightened + at) | load_u8(UNPADDED(field->front) + at));
    }
    return list.count != 0;
}

// Clears the little that the last flood wrote to, which is quicker than clearing everything. The
// odd set of cubes is left, since their sources overwrite it all.
ALWAYS_INLINE void forget_flood(light_field *field, shape form) {
    brick_list list;
    list.count = 0;
    for (size_t first = 0; first < brick_count(field, form); first += ROW_BYTES) {
        add_to_list(&list, nonzero_in_row(field->brightened + first), first);
    }
    for (size_t n = 0; n < list.count; n++) {
        const size_t at = listed_brick(&list, n);
        brick *planes = dimming_of(field, at, form);
        clear_brick(UNPADDED(field->lit[EVEN]) + at);
        if (form == TILES) {
            clear_brick(UNPADDED(field->lit[ODD]) + at);
        }
        for (int bit = 1; bit < LEVEL_BITS; bit++) {
            clear_brick(&planes[bit - 1]);
        }
    }
    memset(field->brightened, 0, brick_count(field, form));
}

void KERNEL(darken_cubes)(light_field *field) {
    if (field->holds_tiles) {
        forget_flood(field, TILES);
    } else {
        forget_flood(field, CUBES);
    }
    field->holds_tiles = false;
}

void KERNEL(darken_tiles)(light_field *field) {
    if (!field->holds_tiles) {
        memset(UNPADDED(field->lit[ODD]), 0, (WINDOW_TILES + SLAB_TILES) * sizeof(brick));
    }
    KERNEL(darken_cubes)(field);
    memset(UNPADDED(field->front), 0, WINDOW_TILES + SLAB_TILES);
    field->holds_tiles = true;
}

void KERNEL(spread_light)(light_field *field) {
    int32_t level = KARST_FULL_SUN - 1;
    while (level > 0 && spread(field, level, CUBES)) {
        level--;
    }
}

bool KERNEL(spread_in_tiles)(light_field *field, int32_t level) {
    return spread(field, level, TILES);
}
