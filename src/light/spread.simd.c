// One step of a flood fill: the lit cells are dilated, a tile at a time and only near the front.
#include "base/coordinates.h"
#include "base/simd/vector.h"
#include "light/field.h"

enum {
    // The tile sets of a batch of slabs fill a word.
    SET_BITS = 8 * sizeof(tile_set),
    BATCH_SLABS = 64 / SET_BITS,
    BATCH_TILES = BATCH_SLABS * SLAB_TILES,
};

// Cells that have been reached but are not marked as lit yet, lest light take two steps at once.
typedef struct reached_tiles {
    alignas(64) uint64_t cells[BATCH_TILES][TILE_ROWS];
    uint32_t first_rows[BATCH_TILES];
    size_t count;
} reached_tiles;

// The open tiles beside the front from which light of `level` can still get to the result.
static void find_candidates(const light_field *field, int32_t level,
                            tile_set candidates[restrict ROW_PARTS][FIELD_SIZE]) {
    const int32_t steps_left = level - 1;
    const tile_set inner_tiles = (1 << (SLAB_TILES - 1)) - 2;
    const tile_set near = steps_left < TILE_ROWS ? inner_tiles : UINT16_MAX;
    for (int part = 0; part < ROW_PARTS; part++) {
        const tile_set *front = field->front_tiles[part];
        const tile_set *across = field->front_tiles[!part];
        for (int y = 1; y < FIELD_SIZE - 1; y++) {
            const tile_set beside = (tile_set)(front[y] | front[y] << 1 | front[y] >> 1 |
                                               front[y - 1] | front[y + 1] | across[y]);
            candidates[part][y] = beside & field->open_tiles[part][y] & near;
        }
        const size_t far = (size_t)(RESULT_START - steps_left);
        memset(candidates[part], 0, far * sizeof(tile_set));
        memset(candidates[part] + FIELD_SIZE - far, 0, far * sizeof(tile_set));
    }
}

ALWAYS_INLINE vu64 newly_reached(const light_field *field, row_part part, size_t row) {
    const uint64_t *rows = field->lit[part] + row;
    const vu64 lit = load_u64(rows);
    const vu64 across = load_u64(field->lit[!part] + row);
    const vu64 along_x = lit << 1 | across >> 63 | lit >> 1 | across << 63;
    const vu64 along_z = load_u64(rows - 1) | load_u64(rows + 1);
    const vu64 along_y = load_u64(rows - FIELD_SIZE) | load_u64(rows + FIELD_SIZE);
    return (along_x | along_z | along_y) & load_u64(field->open[part] + row) & ~lit;
}

// Dilates into the candidates of the batch that starts at slab `y`.
ALWAYS_INLINE void reach(light_field *field, row_part part, size_t y, const tile_set *candidates,
                         uint64_t wanted_cells, reached_tiles *reached) {
    uint64_t tiles;
    memcpy(&tiles, candidates + y, sizeof tiles);
    uint64_t front = 0;
    size_t count = 0;
    for (; tiles; tiles &= tiles - 1) {
        const size_t bit = (size_t)__builtin_ctzll(tiles);
        const size_t row = (y + bit / SET_BITS) * FIELD_SIZE + bit % SET_BITS * TILE_ROWS;
        vu64 any = {0};
        for (size_t i = 0; i < TILE_ROWS; i += LANES_64) {
            const vu64 cells = newly_reached(field, part, row + i) & wanted_cells;
            store_u64(&reached->cells[count][i], cells);
            any |= cells;
        }
        reached->first_rows[count] = (uint32_t)row;
        const uint64_t grew = any_bit(any);
        count += grew;
        front |= grew << bit;
    }
    reached->count = count;
    memcpy(field->front_tiles[part] + y, &front, sizeof front);
}

ALWAYS_INLINE void write_bits(uint64_t *words, vu64 where, uint64_t values) {
    store_u64(words, (load_u64(words) & ~where) | (where & values));
}

ALWAYS_INLINE void record_level(slab_levels *levels, row_part part, size_t z, size_t i, vu64 cells,
                                uint64_t level) {
    if (part == MARGINS) {
        write_bits(&levels->rim[z + i], RIM_NIBBLES(cells), level | level << 8);
        return;
    }
    for (int bit = 0; bit < LEVEL_BITS; bit++) {
        write_bits(&levels->core[z / TILE_ROWS][bit][i], cells, -(level >> bit & 1));
    }
}

ALWAYS_INLINE void mark_lit(light_field *field, row_part part, const reached_tiles *reached,
                            int32_t level) {
    for (size_t tile = 0, count = reached->count; tile < count; tile++) {
        const uint32_t row = reached->first_rows[tile];
        const uint32_t slab = row / FIELD_SIZE - RESULT_START;
        for (size_t i = 0; i < TILE_ROWS; i += LANES_64) {
            const vu64 cells = load_u64(&reached->cells[tile][i]);
            write_bits(field->lit[part] + row + i, cells, UINT64_MAX);
            if (slab < KARST_LIGHT_SIZE) {
                record_level(&field->levels[slab], part, row % FIELD_SIZE, i, cells,
                             (uint64_t)level);
            }
        }
    }
}

bool KERNEL(spread_light)(light_field *field, int32_t level) {
    tile_set candidates[ROW_PARTS][FIELD_SIZE];
    find_candidates(field, level, candidates);

    // A batch is marked once the next, which reads its last slab, has been dilated.
    reached_tiles batches[2][ROW_PARTS];
    reached_tiles *previous = batches[0];
    reached_tiles *current = batches[1];
    previous[CORE].count = previous[MARGINS].count = 0;
    for (int32_t y = field->bottom - field->bottom % BATCH_SLABS; y <= field->top;
         y += BATCH_SLABS) {
        reach(field, CORE, (size_t)y, candidates[CORE], UINT64_MAX, &current[CORE]);
        reach(field, MARGINS, (size_t)y, candidates[MARGINS], margins_within(level - 1),
              &current[MARGINS]);
        mark_lit(field, CORE, &previous[CORE], level);
        mark_lit(field, MARGINS, &previous[MARGINS], level);
        reached_tiles *const spare = previous;
        previous = current;
        current = spare;
    }
    mark_lit(field, CORE, &previous[CORE], level);
    mark_lit(field, MARGINS, &previous[MARGINS], level);

    tile_set front = 0;
    for (int y = 0; y < FIELD_SIZE; y++) {
        field->shaded_tiles[y] |= field->front_tiles[CORE][y];
        front |= field->front_tiles[CORE][y] | field->front_tiles[MARGINS][y];
    }
    return front != 0;
}
