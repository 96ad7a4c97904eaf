// From the planes of a flooded field to a byte for each cell.
#include "base/coordinates.h"
#include "base/simd/bit_planes.h"
#include "light/field.h"

enum {
    SLAB_BYTES = KARST_LIGHT_SIZE * KARST_LIGHT_SIZE,
    FIRST_TILE = RESULT_START / TILE_ROWS,
    LAST_TILE = (RESULT_END - 1) / TILE_ROWS,
};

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

// Copies a tile's levels, with 15 for sources and 0 for unlit cells.
ALWAYS_INLINE void complete_levels(const light_field *field, size_t tile, tile_levels *complete) {
    const tile_levels *spread = &field->levels[tile - RESULT_START * SLAB_TILES];
    for (size_t i = 0; i < TILE_ROWS; i += LANES_64) {
        const size_t row = tile * TILE_ROWS + i;
        const vu64 lit = load_u64(&field->lit.rows[CORE][row]);
        const vu64 open = load_u64(&field->open.rows[CORE][row]);
        for (int bit = 0; bit < LEVEL_BITS; bit++) {
            store_u64(&complete->core[bit][i], lit & (load_u64(&spread->core[bit][i]) | ~open));
        }
        const vu8 rim_lit = bytes_with(load_u64(&field->lit.rows[MARGINS][row]), WORD_ENDS);
        const vu8 rim_open = bytes_with(load_u64(&field->open.rows[MARGINS][row]), WORD_ENDS);
        store_u8(&complete->rim[i],
                 rim_lit & (load_u8(&spread->rim[i]) | ~rim_open) & KARST_FULL_SUN);
    }
}

// Writes `count` rows of a tile, from its row `first` on.
ALWAYS_INLINE uint8_t *write_rows(uint8_t *bytes, const tile_levels *levels, bool has_shade,
                                  size_t first, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t *rim = (const uint8_t *)&levels->rim[first + i];
        bytes[i * KARST_LIGHT_SIZE] = rim[7];
        bytes[i * KARST_LIGHT_SIZE + KARST_LIGHT_SIZE - 1] = rim[0];
    }
    if (has_shade) {
        for (size_t i = 0; i < count; i++) {
            bytes_from_planes(bytes + i * KARST_LIGHT_SIZE + 1, &levels->core[0][first + i],
                              TILE_ROWS, LEVEL_BITS);
        }
    } else {
        for (size_t i = 0; i < count; i++) {
            bytes_from_bits(bytes + i * KARST_LIGHT_SIZE + 1, &levels->core[0][first + i],
                            KARST_FULL_SUN);
        }
    }
    return bytes + count * KARST_LIGHT_SIZE;
}

static bool was_visited(const light_field *field, size_t tile) {
    return field->visited[tile / 64] >> tile % 64 & 1;
}

static void write_slab(const light_field *field, int32_t y, uint8_t *bytes) {
    const size_t start = (size_t)y * SLAB_TILES;
    alignas(64) tile_levels levels[SLAB_TILES];
    for (size_t t = FIRST_TILE; t <= LAST_TILE; t++) {
        complete_levels(field, start + t, &levels[t]);
    }
    bytes = write_rows(bytes, &levels[FIRST_TILE], true, TILE_ROWS - 1, 1);
    for (size_t t = FIRST_TILE + 1; t < LAST_TILE; t++) {
        bytes = write_rows(bytes, &levels[t], was_visited(field, start + t), 0, TILE_ROWS);
    }
    write_rows(bytes, &levels[LAST_TILE], true, 0, 1);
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
