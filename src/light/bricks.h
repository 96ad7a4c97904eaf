// What the kernels do with bricks of either shape.
#ifndef KARST_LIGHT_BRICKS_H
#define KARST_LIGHT_BRICKS_H

#include "base/simd/bit_planes.h"
#include "base/simd/lists.h"
#include "light/field.h"

typedef struct brick_list {
    alignas(LIST_ALIGNMENT) uint16_t bricks[FIELD_BRICKS + LIST_SLACK];
    size_t count;
} brick_list;

// Bit i of `chosen` is brick `first` + i.
ALWAYS_INLINE void add_to_list(brick_list *list, uint64_t chosen, size_t first) {
    list->count += list_bits(list->bricks + list->count, chosen, first);
}

ALWAYS_INLINE size_t listed_brick(const brick_list *list, size_t n) {
    // The analyser cannot tell that list_bits writes as many as it counts.
    return list->bricks[n]; // NOLINT(clang-analyzer-core.uninitialized.UndefReturn)
}

ALWAYS_INLINE void clear_brick(brick *cells) {
    for (size_t i = 0; i < BRICK_SIZE; i += LANES_64) {
        store_u64(cells->slabs + i, splat_u64(0));
    }
}

// The bits of the levels in a brick's words from `first` on: 15 for sunlit cells, 0 for unlit ones.
ALWAYS_INLINE void read_planes(const light_field *field, size_t at, size_t slot, size_t first,
                               vu64 planes[LEVEL_BITS]) {
    const brick *dimming = field->levels[slot].planes;
    planes[0] = load_u64(UNPADDED(field->lit[ODD])[at].slabs + first);
    const vu64 lit = planes[0] | load_u64(UNPADDED(field->lit[EVEN])[at].slabs + first);
    for (int bit = 1; bit < LEVEL_BITS; bit++) {
        planes[bit] = lit & ~load_u64(dimming[bit - 1].slabs + first);
    }
}

// Spoils the planes.
ALWAYS_INLINE void planes_to_bytes(vu64 planes[LEVEL_BITS], nibble_rows *bytes) {
    interleave_planes(planes);
    unpack_nibbles(bytes, planes);
}

#endif
