// Finds the cells of a seam that have both solid and open samples.
#include "base/simd/byte_pairs.h"
#include "base/simd/byte_rows.h"
#include "mesh/smooth/seam.h"

// Bit U is about that cell's samples: whether any is solid, and whether all are.
typedef struct solid_cells {
    uint64_t any, all;
} solid_cells;

ALWAYS_INLINE solid_cells joined(solid_cells a, solid_cells b) {
    return (solid_cells){a.any | b.any, a.all & b.all};
}

ALWAYS_INLINE uint64_t solid_bits(vu8 densities, uint8_t last_solid) {
    return top_bits_i8((vi8)(densities <= splat_u8(last_solid)));
}

// Takes one row of samples. With a constant stride, the first loop becomes a few shuffles.
ALWAYS_INLINE solid_cells scan_row(const seam_plane *plane, int level, int32_t v, int32_t stride) {
    const karst_ground *samples = plane->slabs[level].samples + slab_offset(plane, level, 0, v);
    const int32_t count = 2 * KARST_CHUNK_SIZE >> level;
    _Alignas(64) uint8_t densities[2 * KARST_CHUNK_SIZE];
    for (int32_t u = 0; u < count; u++) {
        densities[u] = karst_ground_density(samples[u * stride]);
    }
    uint64_t low = 0, middle = 0;
    for (int cell = 0; cell < KARST_CHUNK_SIZE; cell += LANES_8) {
        const pairs_u8 pairs = level == KARST_SEAM_FINE ? load_pairs_u8(densities + 2 * cell)
                                                        : (pairs_u8){load_u8(densities + cell),
                                                                     load_u8(densities + cell)};
        low |= solid_bits(pairs.first, plane->last_solid) << cell;
        middle |= solid_bits(pairs.second, plane->last_solid) << cell;
    }
    const uint64_t last = karst_ground_density(samples[count * stride]) <= plane->last_solid;
    const uint64_t high = low >> 1 | last << 63;
    return (solid_cells){low | middle | high, low & middle & high};
}

// The samples of both levels between two rows of cells.
ALWAYS_INLINE solid_cells scan_wall(const seam_plane *plane, int32_t v, int32_t stride) {
    return joined(scan_row(plane, KARST_SEAM_FINE, v, stride),
                  scan_row(plane, KARST_SEAM_COARSE, v, stride));
}

ALWAYS_INLINE void scan_plane(const seam_plane *plane, int32_t stride, uint64_t *rows) {
    solid_cells below = scan_wall(plane, 0, stride);
    for (int32_t v = 0; v < KARST_CHUNK_SIZE; v++) {
        const solid_cells middle = scan_row(plane, KARST_SEAM_FINE, 2 * v + 1, stride);
        const solid_cells above = scan_wall(plane, 2 * v + 2, stride);
        const solid_cells cells = joined(joined(below, middle), above);
        rows[v] = cells.any & ~cells.all;
        below = above;
    }
}

void KERNEL(find_seam_cells)(const seam_plane *plane, uint64_t rows[KARST_CHUNK_SIZE]) {
    if (plane->axes[ALONG_U] == AXIS_X) {
        scan_plane(plane, 1, rows);
    } else {
        scan_plane(plane, 3, rows); // A row along X is then the slab's thickness.
    }
}
