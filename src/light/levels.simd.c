// From the planes of a flooded field to a byte for each cell.
#include "base/coordinates.h"
#include "base/simd/bit_planes.h"
#include "light/field.h"

enum { SLAB_BYTES = KARST_LIGHT_SIZE * KARST_LIGHT_SIZE };

_Static_assert(SLAB_TILES * sizeof(tile_levels) <= SLAB_BYTES,
               "A slab's bytes must not overwrite the planes of the slabs below it");

bool KERNEL(result_is_lit)(const light_field *field) {
    const int32_t bottom = max_i32(field->bottom, RESULT_START);
    for (int32_t y = min_i32(field->top, RESULT_END - 1); y >= bottom; y--) {
        const uint64_t *core = &field->lit.rows[CORE][y * FIELD_SIZE];
        const uint64_t *margins = &field->lit.rows[MARGINS][y * FIELD_SIZE];
        uint64_t lit = 0;
        for (int z = RESULT_START; z < RESULT_END; z++) {
            lit |= core[z] | (margins[z] & WORD_ENDS);
        }
        if (lit) {
            return true;
        }
    }
    return false;
}

static const tile_levels *levels_at(const light_field *field, size_t row) {
    return &field->levels[row / TILE_ROWS - RESULT_START * SLAB_TILES];
}

// The levels of a vector of rows, with 15 for sources and 0 for unlit cells.
typedef struct row_levels {
    vu64 core[LEVEL_BITS];
    uint8_t rim[LANES_64][8];
} row_levels;

ALWAYS_INLINE void read_levels(const light_field *field, size_t row, row_levels *levels) {
    const tile_levels *record = levels_at(field, row);
    const vu64 lit = load_u64(&field->lit.rows[CORE][row]);
    const vu64 open = load_u64(&field->open.rows[CORE][row]);
    vu64 carry = splat_u64(UINT64_MAX); // Adds back the one that the record is short of.
    for (int bit = 0; bit < LEVEL_BITS; bit++) {
        const vu64 recorded = load_u64(&record->core[bit][row % TILE_ROWS]);
        levels->core[bit] = lit & ((recorded ^ carry) | ~open);
        carry &= recorded;
    }
    interleave_planes(levels->core);

    const vu8 rim_lit = bytes_with(load_u64(&field->lit.rows[MARGINS][row]), WORD_ENDS);
    const vu8 rim_open = bytes_with(load_u64(&field->open.rows[MARGINS][row]), WORD_ENDS);
    store_u8(levels->rim,
             rim_lit & (load_u8(&record->rim[row % TILE_ROWS]) | ~rim_open) & KARST_FULL_SUN);
}

// Writes `count` of the rows, from the one numbered `first`.
ALWAYS_INLINE uint8_t *write_rows(const row_levels *levels, size_t first, size_t count,
                                  uint8_t *bytes) {
    nibble_rows core;
    unpack_nibbles(&core, levels->core);
#pragma GCC unroll 8
    for (size_t i = first; i < first + count; i++, bytes += KARST_LIGHT_SIZE) {
        bytes[0] = levels->rim[i][7];
        for (size_t at = 0; at < ROW_BYTES; at += LANES_8) {
            store_u8(bytes + 1 + at, core.rows[i][at / LANES_8]);
        }
        bytes[KARST_LIGHT_SIZE - 1] = levels->rim[i][0];
    }
    return bytes;
}

// Two short loops overlap their iterations better than one long chain of dependent steps would.
static void write_slab(const light_field *field, int32_t y, uint8_t *bytes) {
    enum { LAST = KARST_CHUNK_SIZE / LANES_64 + 1 };
    const size_t start = (size_t)y * FIELD_SIZE + FIELD_MARGIN - LANES_64;
    row_levels levels[LAST + 1];
    for (size_t i = 0; i <= LAST; i++) {
        read_levels(field, start + i * LANES_64, &levels[i]);
    }
    bytes = write_rows(&levels[0], LANES_64 - 1, 1, bytes);
    for (size_t i = 1; i < LAST; i++) {
        bytes = write_rows(&levels[i], 0, LANES_64, bytes);
    }
    write_rows(&levels[LAST], 0, 1, bytes);
}

static uint8_t *slab_bytes(light_field *field, int32_t y) {
    return field->bytes + (y - RESULT_START) * SLAB_BYTES;
}

void KERNEL(write_levels)(light_field *field, uint8_t level_above) {
    const int32_t start = clamp_i32(field->bottom, RESULT_START, RESULT_END);
    const int32_t end = clamp_i32(field->top + 1, start, RESULT_END);
    memset(slab_bytes(field, end), level_above, (size_t)(RESULT_END - end) * SLAB_BYTES);
    for (int32_t y = end - 1; y >= start; y--) {
        write_slab(field, y, slab_bytes(field, y));
    }
    memset(field->bytes, 0, (size_t)(start - RESULT_START) * SLAB_BYTES);
}
