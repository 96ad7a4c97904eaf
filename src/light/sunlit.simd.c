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

// The rows of the eight slabs from `y` on. Empty bands share theirs, as do full ones, so that those
// stay in the cache.
static const uint64_t *band_rows(const karst_bits *bits, int32_t y) {
    alignas(64) static const uint64_t empty[BRICK_SIZE * KARST_CHUNK_SIZE];
    if (!bits || (uint8_t)(bits->used_slabs >> y) == 0) {
        return empty;
    }
    const bool is_full = (uint8_t)(bits->full_slabs >> y) == UINT8_MAX;
    return is_full ? karst_bits_full()->rows[0] : bits->rows[y];
}

// The cells that stop light in one band of three chunks along X.
typedef struct band_stops {
    const uint64_t *west, *core, *east;
} band_stops;

static band_stops find_stops(const sun_scene *scene, int32_t y, int32_t z) {
    const karst_bits *const *chunks =
        &scene->input->stops_light[karst_neighbour_index(0, neighbour_at(y), neighbour_at(z))];
    return (band_stops){band_rows(chunks[-1], place_at(y)), band_rows(chunks[0], place_at(y)),
                        band_rows(chunks[1], place_at(y))};
}

// The cells that stop light in a row of bricks, in the slabs from `y` on.
ALWAYS_INLINE void read_stops(vu64 stopped[ROW_BRICKS], band_stops stops, size_t y, size_t z) {
    const size_t first_row = (size_t)place_at((int32_t)z * BRICK_SIZE);
    vu64 *core = stopped + MARGIN_BRICKS;
    vu64 margins[CHUNK_BRICKS];
#pragma GCC unroll 8
    for (size_t i = 0; i < CHUNK_BRICKS; i++) {
        const size_t row = (y + i % LANES_64) * KARST_CHUNK_SIZE + first_row + i - i % LANES_64;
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

// Fills the row of bricks at `band` and `z`. With no `stops`, none of its cells is open.
ALWAYS_INLINE void fill_row(light_field *field, const pillar_skies *pillars,
                            const band_stops *stops, size_t band, size_t z) {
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
            read_stops(stopped, *stops, y, z);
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
    for (size_t x = 0; x < ROW_BRICKS; x++) {
        field->has_dark[first + x] = stops ? (uint8_t)nonzero_words(any_open[x]) : 0;
    }
}

static bool row_has_shade(const pillar_skies *pillars, size_t band, size_t z) {
    uint64_t sunlit = UINT64_MAX;
    for (size_t x = 0; x < ROW_BRICKS; x++) {
        sunlit &= pillars->below[band & 1][brick_at(x, 0, z)];
    }
    return sunlit != UINT64_MAX;
}

static void fill_band(light_field *restrict field, const pillar_skies *pillars,
                      const sun_scene *scene, size_t band, bool is_dark) {
    band_stops stops = {0};
    for (size_t z = 0; z < ROW_BRICKS; z++) {
        const int32_t row = (int32_t)z * BRICK_SIZE;
        if (z == 0 || place_at(row) == 0) {
            stops = find_stops(scene, (int32_t)band * BRICK_SIZE, row);
        }
        if (!is_dark && row_has_shade(pillars, band, z)) {
            fill_row(field, pillars, &stops, band, z);
        } else {
            fill_row(field, pillars, NULL, band, z);
        }
    }
    for (size_t at = 0; at < BAND_BRICKS; at++) {
        UNPADDED(field->front)
        [band * BAND_BRICKS + at] = pillars->below[~band & 1][at] ? TO_ALL : 0;
    }
}

void KERNEL(fill_field)(light_field *field, field_sky *sky, const sun_scene *scene) {
    plan_pillars(sky);
    // These are too far under the lowest sunlit cell for light to get to.
    const size_t dark_bands = (size_t)max_i32(sky->lowest - (KARST_FULL_SUN - 1), 0) / BRICK_SIZE;
    for (size_t band = 0; band < ROW_BRICKS; band++) {
        plan_band(&sky->pillars, band);
        fill_band(field, &sky->pillars, scene, band, band < dark_bands);
    }
}
