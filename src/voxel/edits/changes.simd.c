// Finding the box that an edit changed.
#include "base/coordinates.h"
#include "base/simd/vector.h"
#include "voxel/edits/kinds.h"

// The items from `first` up to `end`.
typedef struct stretch {
    int32_t first, end;
} stretch;

// ORs `count` layers of `size` bytes into one, and finds those that are not all zeros.
ALWAYS_INLINE stretch collapse(const uint8_t *restrict layers, int32_t count, int32_t size,
                               uint8_t *restrict merged) {
    stretch used = {0, 0};
    memset(merged, 0, (size_t)size);
    for (int32_t layer = 0; layer < count; layer++, layers += size) {
        uint8_t any = 0;
        for (int32_t i = 0; i < size; i++) {
            any |= layers[i];
            merged[i] |= layers[i];
        }
        if (any) {
            used = (stretch){used.end ? used.first : layer, layer + 1};
        }
    }
    return used;
}

karst_box KERNEL(bound_changes)(const void *changes, karst_box piece, int32_t cell_bytes) {
    _Alignas(VECTOR_BYTES) uint8_t slab[KARST_CHUNK_AREA * sizeof(karst_ground)];
    uint8_t row[KARST_CHUNK_SIZE * sizeof(karst_ground)], cell[sizeof(karst_ground)];
    const karst_int3 size = box_size(piece);
    const stretch ys = collapse(changes, size.y, size.z * size.x * cell_bytes, slab);
    const stretch zs = collapse(slab, size.z, size.x * cell_bytes, row);
    const stretch xs = collapse(row, size.x, cell_bytes == 1 ? 1 : 2, cell);
    return box_moved((karst_box){{xs.first, ys.first, zs.first}, {xs.end, ys.end, zs.end}},
                     piece.min);
}
