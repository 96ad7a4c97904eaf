// Where a flood of sun starts and how far it may get, judged by the sky's heights alone. Bricks out
// of its reach need not be read from the chunks, and reading them is mostly waiting for memory.
#include "base/simd/byte_rows.h"
#include "light/sun.h"

enum {
    // Light crosses no more than this many borders between pillars along an axis.
    PILLAR_REACH = 2,
    GRID_WIDTH = ROW_BRICKS + 2 * PILLAR_REACH,
    GRID_AREA = GRID_WIDTH * GRID_WIDTH,
    GRID_CORNER = PILLAR_REACH * GRID_WIDTH + PILLAR_REACH,
};

// A height for each pillar, from GRID_CORNER on, with a border all round.
typedef struct pillar_grid {
    alignas(64) uint8_t heights[GRID_CORNER + GRID_AREA + GRID_CORNER];
} pillar_grid;

// By pillar.
typedef struct pillar_bounds {
    uint8_t lowest[BAND_BRICKS], highest[BAND_BRICKS]; // Of its own heights.
    uint8_t nearest_sun[BAND_BRICKS]; // The least of any height plus the steps across to it.
} pillar_bounds;

static void bound_row(const field_sky *sky, size_t z, pillar_bounds *bounds) {
    for (size_t first = 0; first < ROW_BRICKS; first += LANES_64) {
        const size_t x = first + LANES_64 <= ROW_BRICKS ? first : ROW_BRICKS - LANES_64;
        vu8 lowest = splat_u8(FIELD_SIZE), highest = splat_u8(0);
        for (size_t row = z * BRICK_SIZE; row < (z + 1) * BRICK_SIZE; row++) {
            const vu8 heights = load_u8(&sky->heights[row][x * BRICK_SIZE]);
            lowest = min_u8(lowest, heights);
            highest = max_u8(highest, heights);
        }
        // Each word is one pillar's, and folding it in half three times leaves its answer lowest.
        for (int half = 32; half >= 8; half /= 2) {
            lowest = min_u8(lowest, (vu8)((vu64)lowest >> half));
            highest = max_u8(highest, (vu8)((vu64)highest >> half));
        }
        uint8_t folded[2][LANES_64][BRICK_SIZE];
        store_u8(folded[0], lowest);
        store_u8(folded[1], highest);
        for (size_t i = 0; i < LANES_64; i++) {
            bounds->lowest[brick_at(x + i, 0, z)] = folded[0][i][0];
            bounds->highest[brick_at(x + i, 0, z)] = folded[1][i][0];
        }
    }
}

// Lowers each height to that of a pillar along one axis, plus the fewest steps between the two.
ALWAYS_INLINE void look_along(pillar_grid *to, const pillar_grid *from, ptrdiff_t stride) {
    memset(to, FIELD_SIZE, sizeof *to);
    for (size_t at = GRID_CORNER; at < GRID_CORNER + ROW_BRICKS * GRID_WIDTH; at += LANES_8) {
        const uint8_t *own = from->heights + at;
        const vu8 next = min_u8(load_u8(own - stride), load_u8(own + stride)) + 1;
        const vu8 beyond =
            min_u8(load_u8(own - 2 * stride), load_u8(own + 2 * stride)) + (1 + BRICK_SIZE);
        store_u8(to->heights + at, min_u8(load_u8(own), min_u8(next, beyond)));
    }
}

static void bound_pillars(const field_sky *sky, pillar_bounds *bounds) {
    pillar_grid grid, along_x;
    memset(&grid, FIELD_SIZE, sizeof grid);
    uint8_t *first = grid.heights + GRID_CORNER;
    for (size_t z = 0; z < ROW_BRICKS; z++) {
        bound_row(sky, z, bounds);
    }
    for (size_t z = 0; z < ROW_BRICKS; z++) {
        memcpy(first + z * GRID_WIDTH, bounds->lowest + z * ROW_BRICKS, ROW_BRICKS);
    }
    look_along(&along_x, &grid, 1);
    look_along(&grid, &along_x, GRID_WIDTH);
    for (size_t z = 0; z < ROW_BRICKS; z++) {
        memcpy(bounds->nearest_sun + z * ROW_BRICKS, first + z * GRID_WIDTH, ROW_BRICKS);
    }
}

ALWAYS_INLINE void judge_bricks(light_field *field, const pillar_bounds *bounds, size_t band,
                                size_t pillar) {
    const size_t at = band * BAND_BRICKS + pillar;
    const int8_t bottom = (int8_t)(band * BRICK_SIZE), top = (int8_t)(bottom + BRICK_SIZE - 1);
    const vi8 lowest = load_i8(bounds->lowest + pillar);
    const vi8 spare_steps = KARST_LIGHT_REACH - load_i8(field->distances + at);
    const vi8 is_near =
        (load_i8(bounds->nearest_sun + pillar) - top <= spare_steps) & (spare_steps > 0);
    store_i8(field->has_dark + at, is_near & (load_i8(bounds->highest + pillar) > bottom));
    // The sun never has to spread upward, so the second slab stands for all but the first.
    store_i8(UNPADDED(field->front) + at, ((lowest <= bottom) & 1) | ((lowest <= top) & 2));
    store_i8(UNPADDED(field->front_faces) + at, lowest <= top);
}

void KERNEL(find_sun_reach)(light_field *field, const field_sky *sky) {
    pillar_bounds bounds;
    bound_pillars(sky, &bounds);
    for (size_t band = 0; band < ROW_BRICKS; band++) {
        for (size_t pillar = 0; pillar < BAND_BRICKS - LANES_8; pillar += LANES_8) {
            judge_bricks(field, &bounds, band, pillar);
        }
        judge_bricks(field, &bounds, band, BAND_BRICKS - LANES_8);
    }
}
