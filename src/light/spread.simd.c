// The steps of a flood fill: the lit cells are dilated, a tile at a time and only near the front.
#include "base/simd/bit_planes.h"
#include "base/simd/words.h"
#include "light/field.h"

enum { GROUP_TILES = 64, FIELD_GROUPS = FIELD_TILES / GROUP_TILES };

// The tiles that a step visits, in the groups from `start` up to `end`.
typedef struct tile_set {
    uint64_t groups[ROW_PARTS][FIELD_GROUPS];
    size_t start, end;
} tile_set;

// The open rows in or beside the front, for the tiles from `tile` on.
ALWAYS_INLINE vu64 rows_to_visit(const light_field *field, row_part part, size_t tile) {
    const uint8_t *front = TILES_OF(field->front[part]) + tile;
    const vu64 rows = load_u64(front);
    const vu64 along_x = load_u64(TILES_OF(field->front_ends[!part]) + tile);
    const vu64 along_y = load_u64(front - SLAB_TILES) | load_u64(front + SLAB_TILES);
    // Loads from one byte away bring in the bits that the shifts lose between words.
    const vu64 along_z =
        rows << 1 | load_u64(front - 1) >> 7 | rows >> 1 | load_u64(front + 1) << 7;
    return (rows | along_x | along_y | along_z) & load_u64(TILES_OF(field->open_rows[part]) + tile);
}

// Turns the front into the tiles where light of `level` may appear and still get to the result.
static bool take_front(light_field *field, int32_t level, tile_set *tiles) {
    tiles->start = (size_t)field->bottom * SLAB_TILES / GROUP_TILES;
    tiles->end = ((size_t)field->top * SLAB_TILES + SLAB_TILES - 1) / GROUP_TILES + 1;
    uint64_t any = 0;
    for (size_t group = tiles->start; group < tiles->end; group++) {
        const size_t first = group * GROUP_TILES;
        const uint64_t near = less_in_row(field->distances + first, (int8_t)level);
        for (row_part part = CORE; part < ROW_PARTS; part++) {
            uint64_t idle = 0;
            for (size_t i = 0; i < GROUP_TILES; i += LANES_8) {
                idle |= equal_bits_u8((vu8)rows_to_visit(field, part, first + i), splat_u8(0)) << i;
            }
            tiles->groups[part][group] = near & ~idle;
            any |= near & ~idle;
        }
    }
    memset(field->front, 0, sizeof field->front);
    memset(field->front_ends, 0, sizeof field->front_ends);
    return any != 0;
}

// The cells of a margin word from which light of `level` can get to the result.
static uint64_t near_margins(int32_t level) {
    return ~(UINT64_MAX << level & UINT64_MAX >> level);
}

ALWAYS_INLINE vu64 beside(const cell_set *cells, row_part part, size_t row) {
    const uint64_t *rows = &cells->rows[part][row];
    const vu64 along_x = beside_in_ring(load_u64(rows), load_u64(&cells->rows[!part][row]));
    const vu64 along_y = load_u64(rows - FIELD_SIZE) | load_u64(rows + FIELD_SIZE);
    const vu64 along_z = load_u64(rows - 1) | load_u64(rows + 1);
    return along_x | along_y | along_z;
}

ALWAYS_INLINE vu64 choose(vu64 mask, vu64 where_set, vu64 where_clear) {
    return (mask & where_set) | (~mask & where_clear);
}

// Records two steps at once. Cells lit before both keep their level, those lit by the first get
// one more than `level`, and all others get `level`, which is harmless to those still unlit.
ALWAYS_INLINE void record_levels(tile_levels *levels, row_part part, size_t i, vu64 before_both,
                                 vu64 after_first, uint64_t level) {
    if (part == MARGINS) {
        const vu8 fresh = splat_u8((uint8_t)level) - bytes_with(after_first, WORD_ENDS);
        const vu64 kept = (vu64)bytes_with(before_both, WORD_ENDS);
        store_u64(&levels->rim[i], choose(kept, load_u64(&levels->rim[i]), (vu64)fresh));
        return;
    }
    // `level` is odd, so the two levels less one differ only in their lowest bit.
    for (int bit = 0; bit < LEVEL_BITS; bit++) {
        const vu64 fresh = bit == 0 ? after_first : splat_u64(-(level >> bit & 1));
        uint64_t *plane = &levels->core[bit][i];
        store_u64(plane, choose(before_both, load_u64(plane), fresh));
    }
}

// Lights the open cells of a tile that are beside lit ones, and makes them its front.
// A tile that changed in one step is visited in the next, so those left alone are the same in both
// sets of lit cells.
ALWAYS_INLINE void visit(light_field *field, row_part part, size_t tile, int32_t level,
                         bool is_second) {
    const cell_set *from = is_second ? &field->lit_next : &field->lit;
    cell_set *to = is_second ? &field->lit : &field->lit_next;
    const uint64_t near = part == CORE ? UINT64_MAX : near_margins(level);
    const size_t result_tile = tile - RESULT_START * SLAB_TILES;
    uint32_t front = 0;
    uint32_t front_ends = 0;
    for (size_t i = 0; i < TILE_ROWS; i += LANES_64) {
        const size_t row = tile * TILE_ROWS + i;
        const vu64 lit = load_u64(&from->rows[part][row]);
        const vu64 open = load_u64(&field->open.rows[part][row]);
        const vu64 reached = beside(from, part, row) & (open & near & ~lit);
        if (is_second && result_tile < RESULT_TILES) {
            record_levels(&field->levels[result_tile], part, i, load_u64(&to->rows[part][row]), lit,
                          (uint64_t)level);
        }
        store_u64(&to->rows[part][row], lit | reached);
        front |= nonzero_words(reached) << i;
        front_ends |= words_with(reached, WORD_ENDS) << i;
    }
    TILES_OF(field->front[part])[tile] = (uint8_t)front;
    TILES_OF(field->front_ends[part])[tile] = (uint8_t)front_ends;
}

ALWAYS_INLINE void visit_group(light_field *field, row_part part, const tile_set *tiles,
                               size_t group, int32_t level, bool is_second) {
    for (uint64_t left = tiles->groups[part][group]; left; left &= left - 1) {
        visit(field, part, group * GROUP_TILES + (size_t)__builtin_ctzll(left), level, is_second);
    }
}

ALWAYS_INLINE bool step(light_field *field, int32_t level, bool is_second) {
    tile_set tiles;
    if (!take_front(field, level, &tiles)) {
        return false;
    }
    for (size_t group = tiles.start; group < tiles.end; group++) {
        visit_group(field, CORE, &tiles, group, level, is_second);
        visit_group(field, MARGINS, &tiles, group, level, is_second);
    }
    return true;
}

bool KERNEL(spread_light)(light_field *field, int32_t level) {
    return step(field, level, false) && step(field, level - 1, true);
}
