// From the bricks of a flooded field to a byte for each cell.
#include "light/bricks.h"

// Bricks are written two at a time along X, which halves the stores.
enum { PAIR = 2 * BRICK_SIZE };

// The levels of a pair of bricks in a vector of slabs: the even slabs, then the odd ones.
typedef struct pair_levels {
    nibble_rows halves[PARITIES];
} pair_levels;

// Zipping the bytes of the two puts each row of one beside the same row of the other.
ALWAYS_INLINE void read_pair(const light_field *field, size_t at, size_t y, pair_levels *pair) {
    vu64 west[LEVEL_BITS], east[LEVEL_BITS], planes[PARITIES][LEVEL_BITS];
    read_planes(field, at, field->level_slots[at], y, west);
    read_planes(field, at + 1, field->level_slots[at + 1], y, east);
    for (int bit = 0; bit < LEVEL_BITS; bit++) {
        vu64 zipped[PARITIES];
        zip_bytes(west[bit], east[bit], zipped);
        planes[EVEN][bit] = zipped[EVEN];
        planes[ODD][bit] = zipped[ODD];
    }
    planes_to_bytes(planes[EVEN], &pair->halves[EVEN]);
    planes_to_bytes(planes[ODD], &pair->halves[ODD]);
}

ALWAYS_INLINE const uint8_t *row_of_pair(const pair_levels *pair, size_t slab, size_t z) {
    return (const uint8_t *)&pair->halves[slab % 2] + (slab / 2 * BRICK_SIZE + z) * PAIR;
}

// A brick's cells in the result, along one axis.
typedef struct overlap {
    size_t in_brick, in_result, count;
} overlap;

ALWAYS_INLINE overlap overlap_at(size_t place, bool at_rim) {
    if (!at_rim) {
        return (overlap){0, place * BRICK_SIZE - RESULT_START, BRICK_SIZE};
    }
    const size_t is_low = place == FIRST_RESULT_BRICK;
    return (overlap){is_low * (BRICK_SIZE - 1), (1 - is_low) * (KARST_LIGHT_SIZE - 1), 1};
}

ALWAYS_INLINE uint8_t *first_byte(light_field *field, overlap x, overlap y, overlap z) {
    return field->bytes + y.in_result * RESULT_AREA + z.in_result * KARST_LIGHT_SIZE + x.in_result;
}

ALWAYS_INLINE void write_pair(light_field *field, size_t at, overlap x, overlap y, overlap z) {
    uint8_t *to = first_byte(field, x, y, z);
#pragma GCC unroll 4
    for (size_t done = 0; done < y.count; done += LANES_64) {
        const size_t first = y.in_brick + done;
        pair_levels pair;
        read_pair(field, at, first - first % LANES_64, &pair);
#pragma GCC unroll 8
        for (size_t slab = 0; slab < (y.count < LANES_64 ? y.count : LANES_64); slab++) {
#pragma GCC unroll 8
            for (size_t i = 0; i < z.count; i++) {
                memcpy(to + (done + slab) * RESULT_AREA + i * KARST_LIGHT_SIZE,
                       row_of_pair(&pair, first % LANES_64 + slab, z.in_brick + i), PAIR);
            }
        }
    }
}

// Writes a brick that has one cell in the result along X. A row of a plane is a byte, so that
// cell's bits make its level where they lie.
ALWAYS_INLINE void write_rim(light_field *field, size_t at, overlap x, overlap y, overlap z) {
    uint8_t levels[BRICK_SIZE][BRICK_SIZE];
    for (size_t slab = 0; slab < BRICK_SIZE; slab += LANES_64) {
        vu64 planes[LEVEL_BITS], cells = {0};
        read_planes(field, at, field->level_slots[at], slab, planes);
        for (int bit = 0; bit < LEVEL_BITS; bit++) {
            cells |= (planes[bit] >> x.in_brick & FIRST_X) << bit;
        }
        store_u64(levels + slab, cells);
    }
    uint8_t *to = first_byte(field, x, y, z);
#pragma GCC unroll 8
    for (size_t slab = 0; slab < y.count; slab++) {
#pragma GCC unroll 8
        for (size_t i = 0; i < z.count; i++) {
            to[slab * RESULT_AREA + i * KARST_LIGHT_SIZE] =
                levels[y.in_brick + slab][z.in_brick + i];
        }
    }
}

// Lists the brightened bricks of a band that are at the rim or not, as given for each axis. Those
// inside along X are listed by the first of their pair.
ALWAYS_INLINE size_t list_bricks(const light_field *field, size_t band, bool rim_x, bool rim_z,
                                 uint16_t *bricks) {
    // A bit for each place along an axis.
    enum {
        RIM = 1 << FIRST_RESULT_BRICK | 1 << LAST_RESULT_BRICK,
        INSIDE = (1 << LAST_RESULT_BRICK) - (2 << FIRST_RESULT_BRICK),
        PAIRS = INSIDE & 0x555, // Every other one.
    };
    enum { ROWS_AT_ONCE = 4 };
    const uint64_t along_x = rim_x ? RIM : PAIRS, along_z = rim_z ? RIM : INSIDE;
    size_t count = 0;
    for (size_t z = 0; z < ROW_BRICKS; z += ROWS_AT_ONCE) {
        uint64_t wanted = 0;
        for (size_t i = 0; i < ROWS_AT_ONCE; i++) {
            wanted |= (along_z >> (z + i) & 1) * along_x << i * ROW_BRICKS;
        }
        const uint64_t brightened = nonzero_in_row(field->brightened + brick_at(0, band, z));
        wanted &= rim_x ? brightened : brightened | brightened >> 1;
        count += list_bits(bricks + count, wanted, z * ROW_BRICKS);
    }
    return count;
}

ALWAYS_INLINE void write_bricks(light_field *field, size_t band, bool rim_x, bool rim_y,
                                bool rim_z) {
    alignas(LIST_ALIGNMENT) uint16_t bricks[BAND_BRICKS + LIST_SLACK];
    const size_t count = list_bricks(field, band, rim_x, rim_z, bricks);
    for (size_t i = 0; i < count; i++) {
        const size_t at = band * BAND_BRICKS + bricks[i];
        const overlap x = overlap_at(bricks[i] % ROW_BRICKS, rim_x);
        const overlap y = overlap_at(band, rim_y);
        const overlap z = overlap_at(bricks[i] / ROW_BRICKS, rim_z);
        if (rim_x) {
            write_rim(field, at, x, y, z);
        } else {
            write_pair(field, at, x, y, z);
        }
    }
}

// Taking each shape in turn gives its loops constant bounds, and leaves little to mispredict.
ALWAYS_INLINE void write_band(light_field *field, size_t band, bool rim_y) {
    write_bricks(field, band, false, rim_y, false);
    write_bricks(field, band, false, rim_y, true);
    write_bricks(field, band, true, rim_y, false);
    write_bricks(field, band, true, rim_y, true);
}

void KERNEL(write_levels)(light_field *field, size_t band) {
    if (band == FIRST_RESULT_BRICK || band == LAST_RESULT_BRICK) {
        write_band(field, band, true);
    } else {
        write_band(field, band, false);
    }
}
