// From the planes of a flooded field to a byte for each cell.
#include "base/coordinates.h"
#include "base/simd/bit_planes.h"
#include "light/field.h"

enum {
    SLAB_BYTES = KARST_LIGHT_SIZE * KARST_LIGHT_SIZE,
    FIRST_TILE = RESULT_START / TILE_ROWS,
};

_Static_assert(sizeof(slab_levels) <= SLAB_BYTES,
               "A slab's bytes must not overwrite the planes of the slabs below it");

bool KERNEL(result_is_lit)(const light_field *field) {
    const int32_t bottom = max_i32(field->bottom, RESULT_START);
    for (int32_t y = min_i32(field->top, RESULT_END - 1); y >= bottom; y--) {
        uint64_t lit = 0;
        for (int32_t row = y * FIELD_SIZE + RESULT_START; row < y * FIELD_SIZE + RESULT_END;
             row++) {
            lit |= field->lit[CORE][row] | (field->lit[MARGINS][row] & margins_within(0));
        }
        if (lit) {
            return true;
        }
    }
    return false;
}

// Copies a slab's levels, with 15 for sources and 0 for unlit cells. The core is left out where
// light has not spread.
static void complete_levels(const light_field *field, int32_t y, slab_levels *restrict complete) {
    const slab_levels *spread = &field->levels[y - RESULT_START];
    for (int z = FIRST_TILE * TILE_ROWS; z < RESULT_END; z += LANES_64) {
        const vu64 lit = load_u64(&field->lit[MARGINS][y * FIELD_SIZE + z]);
        const vu64 open = load_u64(&field->open[MARGINS][y * FIELD_SIZE + z]);
        store_u64(&complete->rim[z],
                  RIM_NIBBLES(lit) & (load_u64(&spread->rim[z]) | RIM_NIBBLES(~open)));
    }
    for (unsigned tiles = field->shaded_tiles[y]; tiles; tiles &= tiles - 1) {
        const int tile = __builtin_ctz(tiles);
        for (int i = 0; i < TILE_ROWS; i += LANES_64) {
            const int32_t row = y * FIELD_SIZE + tile * TILE_ROWS + i;
            const vu64 lit = load_u64(&field->lit[CORE][row]);
            const vu64 open = load_u64(&field->open[CORE][row]);
            for (int bit = 0; bit < LEVEL_BITS; bit++) {
                store_u64(&complete->core[tile][bit][i],
                          lit & (load_u64(&spread->core[tile][bit][i]) | ~open));
            }
        }
    }
}

ALWAYS_INLINE void write_rim(uint8_t *row, uint64_t rim) {
    row[0] = (uint8_t)(rim >> 8);
    row[KARST_LIGHT_SIZE - 1] = (uint8_t)rim;
}

// Writes `count` rows of one tile, from `z` on.
ALWAYS_INLINE void write_rows(uint8_t *restrict slab, const slab_levels *levels,
                              const uint64_t *lit, tile_set shaded, size_t z, size_t count) {
    uint8_t *row = slab + (z - RESULT_START) * KARST_LIGHT_SIZE;
    if (shaded >> z / TILE_ROWS & 1) {
        const uint64_t *planes = &levels->core[z / TILE_ROWS][0][z % TILE_ROWS];
        for (size_t i = 0; i < count; i++, row += KARST_LIGHT_SIZE) {
            bytes_from_planes(row + 1, planes + i, TILE_ROWS, LEVEL_BITS);
            write_rim(row, levels->rim[z + i]);
        }
    } else {
        for (size_t i = 0; i < count; i++, row += KARST_LIGHT_SIZE) {
            bytes_from_bits(row + 1, lit + z + i, KARST_FULL_SUN);
            write_rim(row, levels->rim[z + i]);
        }
    }
}

static void write_slab(const light_field *field, int32_t y, uint8_t *slab) {
    slab_levels levels;
    complete_levels(field, y, &levels);
    const uint64_t *lit = &field->lit[CORE][y * FIELD_SIZE];
    const tile_set shaded = field->shaded_tiles[y];
    write_rows(slab, &levels, lit, shaded, RESULT_START, 1);
    for (size_t z = RESULT_START + 1; z < RESULT_END - 1; z += TILE_ROWS) {
        write_rows(slab, &levels, lit, shaded, z, TILE_ROWS);
    }
    write_rows(slab, &levels, lit, shaded, RESULT_END - 1, 1);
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
