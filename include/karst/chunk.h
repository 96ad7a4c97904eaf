// Chunks, and the occupancy bits that light and meshes are computed from.
#ifndef KARST_CHUNK_H
#define KARST_CHUNK_H

#include "karst/blocks.h"

enum {
    KARST_CHUNK_SIZE = 64,
    KARST_CHUNK_AREA = 64 * 64,
    KARST_CHUNK_VOLUME = 64 * 64 * 64,
    KARST_NEIGHBOURHOOD = 27,        ///< A chunk and the chunks that touch it.
    KARST_NEIGHBOURHOOD_CENTRE = 13, ///< The chunk's own index among them.
    KARST_CELL_NOTCHES = 16,         ///< The heights at which a far cell of blocks can end.
    KARST_LEVEL_LIMIT = 14,          ///< The coarsest level of detail.
};

/// The two levels that a seam joins: that of a split chunk's children, and the chunk's own.
enum { KARST_SEAM_FINE, KARST_SEAM_COARSE, KARST_SEAM_LEVELS };

/// The index of a voxel in a chunk's array: X runs fastest, then Z, then Y.
static inline int32_t karst_chunk_index(int32_t x, int32_t y, int32_t z) {
    return (y * KARST_CHUNK_SIZE + z) * KARST_CHUNK_SIZE + x;
}

/// The index of the chunk at offsets of -1, 0 or 1 in a neighbourhood.
static inline int32_t karst_neighbour_index(int32_t dx, int32_t dy, int32_t dz) {
    return KARST_NEIGHBOURHOOD_CENTRE + (dy * 3 + dz) * 3 + dx;
}

/// The chunk that holds a voxel. Its lowest corner is at 64 times these coordinates.
KARST_API karst_int3 karst_chunk_at(karst_int3 voxel);

/// One bit for each voxel of a chunk. Wherever one is passed, NULL means that no bit is set.
typedef struct karst_bits {
    uint64_t rows[KARST_CHUNK_SIZE][KARST_CHUNK_SIZE]; ///< Bit x of rows[y][z].
    // The rest repeats what the rows say, so that neighbours need not read them all.
    uint64_t low_x[KARST_CHUNK_SIZE];  ///< Bit z of low_x[y] is voxel (0, y, z).
    uint64_t high_x[KARST_CHUNK_SIZE]; ///< Bit z of high_x[y] is voxel (63, y, z).
    uint64_t used_slabs;               ///< Bit y: some voxel at height y is set.
    uint64_t full_slabs;               ///< Bit y: every voxel at height y is set.
} karst_bits;

/// Bits with every voxel set, in static storage.
KARST_API const karst_bits *karst_bits_full(void);

/// Marks the voxels of a chunk whose type has any of `flags`, or with no flags, all but air.
/// Types past the table's count have no flags. `table` may be NULL for the default one.
/// `blocks` holds KARST_CHUNK_VOLUME of them. Does nothing if it or `bits` is NULL.
KARST_API void karst_bits_from_blocks(karst_bits *bits, const karst_block *blocks,
                                      const karst_block_table *table, uint32_t flags,
                                      karst_simd simd);

#endif
