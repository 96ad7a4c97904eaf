// Reading one kind of bits from a chunk and its neighbours.
#ifndef KARST_MESH_BLOCKS_AROUND_H
#define KARST_MESH_BLOCKS_AROUND_H

#include "mesh/blocks/mesher.h"

enum { LAST = KARST_CHUNK_SIZE - 1 };

// By karst_neighbour_index.
typedef const karst_bits *const *bits_around;

// The chunk that holds height y, from -64 to 127, in the column at (dx, dz).
ALWAYS_INLINE const karst_bits *chunk_at(bits_around bits, int dx, int y, int dz) {
    return bits[karst_neighbour_index(dx, y >> 6, dz)];
}

ALWAYS_INLINE const uint64_t *slab_of(const karst_bits *bits, int y) {
    static const uint64_t empty_slab[ROWS];
    return bits ? bits->rows[y & LAST] : empty_slab;
}

ALWAYS_INLINE const uint64_t *slab_at(bits_around bits, int y, int dz) {
    return slab_of(chunk_at(bits, 0, y, dz), y);
}

// The cells of the column at (dx, dz) that are nearest on X, a bit for each z.
ALWAYS_INLINE uint64_t x_border(bits_around bits, int dx, int y, int dz) {
    const karst_bits *chunk = chunk_at(bits, dx, y, dz);
    return !chunk ? 0 : dx < 0 ? chunk->high_x[y & LAST] : chunk->low_x[y & LAST];
}

// The cells of the column at (0, dz) that are nearest on Z, a bit for each x.
ALWAYS_INLINE uint64_t z_border(bits_around bits, int y, int dz) {
    return slab_at(bits, y, dz)[dz < 0 ? LAST : 0];
}

ALWAYS_INLINE uint64_t corner_cell(bits_around bits, int dx, int y, int dz) {
    return x_border(bits, dx, y, dz) >> (dz < 0 ? LAST : 0) & 1;
}

static inline uint64_t used_slabs(const karst_bits *bits) {
    return bits ? bits->used_slabs : 0;
}

static inline uint64_t full_slabs(const karst_bits *bits) {
    return bits ? bits->full_slabs : 0;
}

// The slabs that are full, and have set bits against them on all six sides.
static inline uint64_t buried_slabs(bits_around bits) {
    const uint64_t full = full_slabs(bits[KARST_NEIGHBOURHOOD_CENTRE]);
    const uint64_t below = full << 1 | full_slabs(chunk_at(bits, 0, -1, 0)) >> LAST;
    const uint64_t above = full >> 1 | full_slabs(chunk_at(bits, 0, ROWS, 0)) << LAST;
    uint64_t buried = full & below & above;
    // Most are plainly so, which saves fetching the neighbours' borders.
    const uint64_t beside =
        full_slabs(chunk_at(bits, -1, 0, 0)) & full_slabs(chunk_at(bits, 1, 0, 0)) &
        full_slabs(chunk_at(bits, 0, 0, -1)) & full_slabs(chunk_at(bits, 0, 0, 1));
    FOR_EACH_BIT(bit, buried & ~beside) {
        const int y = (int)bit;
        const uint64_t around = x_border(bits, -1, y, 0) & x_border(bits, 1, y, 0) &
                                z_border(bits, y, -1) & z_border(bits, y, 1);
        buried ^= (uint64_t)(around != UINT64_MAX) << y;
    }
    return buried;
}

#endif
