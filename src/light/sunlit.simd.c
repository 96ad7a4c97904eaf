// The sunlit and the shaded cells of a scene, as a field's bricks.
#include "base/simd/bit_planes.h"
#include "light/sun.h"

#define LOW_HALF UINT64_C(0xFFFFFFFF)

enum { MARGIN_BRICKS = FIELD_MARGIN / BRICK_SIZE, CHUNK_BRICKS = KARST_CHUNK_SIZE / BRICK_SIZE };

static void plan_pillars(field_sky *sky) {
    pillar_skies *pillars = &sky->pillars;
    for (size_t z = 0; z < FIELD_SIZE; z++) {
        for (size_t x = 0; x < ROW_BRICKS; x++) {
            memcpy(&pillars->heights[brick_at(x, 0, z / BRICK_SIZE)][z % BRICK_SIZE * BRICK_SIZE],
                   &sky->heights[z][x * BRICK_SIZE], BRICK_SIZE);
        }
    }
    for (size_t at = 0; at < BAND_BRICKS; at++) {
        int8_t places[ROW_BYTES];
        for (size_t i = 0; i < ROW_BYTES; i += LANES_8) {
            store_i8(places + i, load_i8(pillars->heights[at] + i) & (BRICK_SIZE - 1));
        }
        for (int y = 0; y < BRICK_SIZE; y++) {
            pillars->up_to_place[at].slabs[y] = less_in_row(places, (int8_t)(y + 1));
        }
    }
    memset(pillars->below[0], 0, sizeof pillars->below[0]);
}

static void plan_band(pillar_skies *pillars, size_t band) {
    for (size_t at = 0; at < BAND_BRICKS; at++) {
        pillars->below[~band & 1][at] =
            less_in_row(pillars->heights[at], (int8_t)((band + 1) * BRICK_SIZE));
    }
}

// The row at (y, z) of a chunk, from which eight rows of eight slabs are read. Bands that are
// empty, full or not wanted share theirs, so that those stay in the cache.
ALWAYS_INLINE const uint64_t *band_rows(const karst_bits *bits, int32_t y, int32_t z,
                                        bool is_wanted) {
    alignas(64) static const uint64_t empty[BRICK_SIZE * KARST_CHUNK_SIZE];
    if (!bits) {
        return empty;
    }
    const bool is_mixed = ((uint8_t)(bits->used_slabs >> y) != 0) & is_wanted;
    const bool is_full = (uint8_t)(bits->full_slabs >> y) == UINT8_MAX;
    return is_full ? karst_bits_full()->rows[0] : is_mixed ? &bits->rows[y][z] : empty;
}

// The cells that stop light in a row of bricks, which lies in three chunks.
typedef struct row_stops {
    const uint64_t *west, *core, *east; // All NULL if no brick of the row is wanted.
} row_stops;

ALWAYS_INLINE bool any_dark(const light_field *field, size_t first, size_t count) {
    uint64_t flags = 0;
    memcpy(&flags, field->has_dark + first, count);
    return flags != 0;
}

// Also asks for them. Rows are numbered along Z and then Y.
ALWAYS_INLINE row_stops find_stops(const light_field *field, const sun_scene *scene, size_t row) {
    const size_t first = row * ROW_BRICKS;
    const bool west = any_dark(field, first, MARGIN_BRICKS);
    const bool core = any_dark(field, first + MARGIN_BRICKS, CHUNK_BRICKS);
    const bool east = any_dark(field, first + MARGIN_BRICKS + CHUNK_BRICKS, MARGIN_BRICKS);
    if (!(west | core | east)) {
        return (row_stops){0};
    }
    const int32_t y = (int32_t)(row / ROW_BRICKS) * BRICK_SIZE;
    const int32_t z = (int32_t)(row % ROW_BRICKS) * BRICK_SIZE;
    const karst_bits *const *chunks =
        &scene->input->stops_light[karst_neighbour_index(0, neighbour_at(y), neighbour_at(z))];
    const row_stops stops = {band_rows(chunks[-1], place_at(y), place_at(z), west),
                             band_rows(chunks[0], place_at(y), place_at(z), core),
                             band_rows(chunks[1], place_at(y), place_at(z), east)};
#pragma GCC unroll 8
    for (size_t slab = 0; slab < BRICK_SIZE; slab++) {
        __builtin_prefetch(stops.west + slab * KARST_CHUNK_SIZE);
        __builtin_prefetch(stops.core + slab * KARST_CHUNK_SIZE);
        __builtin_prefetch(stops.east + slab * KARST_CHUNK_SIZE);
    }
    return stops;
}

// The cells that stop light in a row of bricks, in the slabs from `y` on.
ALWAYS_INLINE void read_stops(vu64 stopped[ROW_BRICKS], row_stops stops, size_t y) {
    vu64 *core = stopped + MARGIN_BRICKS;
    vu64 margins[CHUNK_BRICKS];
#pragma GCC unroll 8
    for (size_t i = 0; i < CHUNK_BRICKS; i++) {
        const size_t row = (y + i % LANES_64) * KARST_CHUNK_SIZE + i - i % LANES_64;
        core[i] = load_u64(stops.core + row);
        margins[i] =
            (load_u64(stops.east + row) & LOW_HALF) | (load_u64(stops.west + row) & ~LOW_HALF);
    }
    rows_to_squares(core);
    rows_to_squares(margins);
    for (size_t x = 0; x < MARGIN_BRICKS; x++) {
        stopped[x] = margins[CHUNK_BRICKS - MARGIN_BRICKS + x];
        core[CHUNK_BRICKS + x] = margins[x];
    }
}

// Fills the row of bricks at `band` and `z`, and its flags in `has_open`. With no `stops`, only its
// sunlit cells are wanted.
ALWAYS_INLINE void fill_row(light_field *field, const pillar_skies *pillars, const row_stops *stops,
                            uint8_t *has_open, size_t band, size_t z) {
    const size_t first = brick_at(0, band, z), pillar = brick_at(0, 0, z);
    const uint64_t *below = pillars->below[band & 1] + pillar;
    const uint64_t *below_next = pillars->below[~band & 1] + pillar;
    const brick *up_to_place = pillars->up_to_place + pillar;
    brick *lit = UNPADDED(field->lit[ODD]) + first;
    brick *open = field->open + first;
    vu64 any_open[ROW_BRICKS] = {0};
#pragma GCC unroll 4
    for (size_t y = 0; y < BRICK_SIZE; y += LANES_64) {
        vu64 stopped[ROW_BRICKS];
        if (stops) {
            read_stops(stopped, *stops, y);
        }
#pragma GCC unroll 12
        for (size_t x = 0; x < ROW_BRICKS; x++) {
            const vu64 sunlit = below[x] | (below_next[x] & load_u64(up_to_place[x].slabs + y));
            store_u64(lit[x].slabs + y, sunlit);
            if (stops) {
                const vu64 shaded = ~(stopped[x] | sunlit);
                store_u64(open[x].slabs + y, shaded);
                any_open[x] |= shaded;
            }
        }
    }
#pragma GCC unroll 12
    for (size_t x = 0; stops && x < ROW_BRICKS; x++) {
        has_open[first + x] = (uint8_t)nonzero_words(any_open[x]);
    }
}

// The chunks' bits are seldom in any cache, so each row is asked for while earlier ones are filled.
void KERNEL(fill_field)(light_field *restrict field, field_sky *sky, const sun_scene *scene) {
    enum { ROWS = ROW_BRICKS * ROW_BRICKS, ROWS_AHEAD = 6 };
    row_stops stops[ROWS];
    alignas(64) uint8_t has_open[FIELD_BRICKS] = {0};
    for (size_t row = 0; row < ROWS_AHEAD; row++) {
        stops[row] = find_stops(field, scene, row);
    }
    plan_pillars(sky);
    for (size_t band = 0, row = 0; band < ROW_BRICKS; band++) {
        plan_band(&sky->pillars, band);
        for (size_t z = 0; z < ROW_BRICKS; z++, row++) {
            if (row + ROWS_AHEAD < ROWS) {
                stops[row + ROWS_AHEAD] = find_stops(field, scene, row + ROWS_AHEAD);
            }
            if (stops[row].core) {
                fill_row(field, &sky->pillars, &stops[row], has_open, band, z);
            } else {
                fill_row(field, &sky->pillars, NULL, has_open, band, z);
            }
        }
    }
    for (size_t at = 0; at < FIELD_BRICKS; at++) {
        field->has_dark[at] &= has_open[at];
    }
}
