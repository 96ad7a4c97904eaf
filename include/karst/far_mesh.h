// Meshes of distant blocks, and the seams between their levels, with no world needed.
//
// At level L a chunk is 64 cells a side, and a cell is 2^L voxels a side. A cell is air, or is
// filled with one opaque block from its floor up to its top, so that hills keep their height.
// Sides have the axes U and V that block_mesh.h gives them.
#ifndef KARST_FAR_MESH_H
#define KARST_FAR_MESH_H

#include "karst/block_mesh.h"

enum {
    /// A far chunk's cells come with a border: they run from -1 to 64.
    KARST_FAR_SIZE = KARST_CHUNK_SIZE + 2,
    KARST_FAR_AREA = KARST_FAR_SIZE * KARST_FAR_SIZE,
    KARST_FAR_VOLUME = KARST_FAR_AREA * KARST_FAR_SIZE,
};

/// The index of a cell in a far chunk's arrays. Coordinates are the chunk's, from -1 to 64.
static inline int32_t karst_far_index(int32_t x, int32_t y, int32_t z) {
    return ((y + 1) * KARST_FAR_SIZE + z + 1) * KARST_FAR_SIZE + x + 1;
}

/// A box of cells in and around a chunk. Arrays run X fastest, then Z, then Y.
typedef struct karst_far_cells {
    const karst_block *blocks;
    /// How many of its KARST_CELL_NOTCHES each cell fills. 0, like any higher number, means all.
    /// NULL means whole cells throughout.
    const uint8_t *tops;
    /// For each column of the box, the lowest Y, in cells, from which there is only air.
    /// NULL means that nothing lies above the box.
    const int32_t *sky;
    int32_t chunk_y; ///< The Y of the chunk's lowest cells, as `sky` counts it.
} karst_far_cells;

/// A rectangle of one block and one brightness. X and Z are in cells, and Y in notches.
typedef struct karst_far_quad {
    /// From bit 0: X (8 bits), Z (8) and Y (12) of its lowest corner, which lies in its own plane;
    /// then its sunlight (4).
    uint32_t place;
    /// From bit 0: its block (8 bits) and occlusion (4); then its extent less one along U (8), and
    /// along V (12).
    uint32_t look;
} karst_far_quad;

/// From the chunk's lowest corner.
static inline karst_int3 karst_far_quad_corner(karst_far_quad quad) {
    const karst_int3 corner = {(int32_t)(quad.place & 255), (int32_t)(quad.place >> 16 & 4095),
                               (int32_t)(quad.place >> 8 & 255)};
    return corner;
}

/// In cells.
static inline uint32_t karst_far_quad_width(karst_far_quad quad) {
    return (quad.look >> 12 & 255) + 1;
}

/// In notches on a wall, and in cells on sides -Y and +Y.
static inline uint32_t karst_far_quad_height(karst_far_quad quad) {
    return (quad.look >> 20) + 1;
}

/// The quad stands for many faces of this block, so draw it in the mean colour of the side.
static inline karst_block karst_far_quad_block(karst_far_quad quad) {
    return (karst_block)(quad.look & 255);
}

static inline uint32_t karst_far_quad_sun(karst_far_quad quad) {
    return quad.place >> 28;
}

/// The mean occlusion of the faces that it stands for, in quarters: 0 to 12. Between multiples of
/// four, brightness runs straight from one karst_openness to the next.
static inline uint32_t karst_far_quad_occlusion(karst_far_quad quad) {
    return quad.look >> 8 & 15;
}

/// Quads sorted by side: those of side s are quads[side_starts[s]] up to quads[side_starts[s + 1]].
typedef struct karst_far_mesh {
    const karst_far_quad *quads;
    uint32_t quad_count;
    uint32_t side_starts[KARST_SIDE_COUNT + 1];
    /// Its cells are 2^level voxels a side. A chunk's mesh spans 64 of them, and a seam 128.
    int32_t level;
    /// Of each side's quads. The sea's surface and walls are translucent; all else is opaque.
    karst_clear_counts clear[KARST_SIDE_COUNT];
} karst_far_mesh;

static inline karst_range karst_far_range(const karst_far_mesh *mesh, int32_t side, int32_t pass) {
    const karst_range none = {0, 0};
    return mesh && side >= 0 && side < KARST_SIDE_COUNT
               ? karst_pass_range(mesh->side_starts[side], mesh->side_starts[side + 1],
                                  mesh->clear[side], pass)
               : none;
}

/// Working memory for far meshes. One thread at a time may use it. The meshes it gives point into
/// it: quads last until it next makes quads, and triangles until it next makes triangles. A call
/// that fails gives an empty mesh and leaves the mesher usable.
typedef struct karst_far_mesher karst_far_mesher;

/// `allocator` is copied, and may be NULL.
KARST_API karst_result karst_far_mesher_create(const karst_allocator *allocator, karst_simd simd,
                                               karst_far_mesher **mesher, karst_error *error);

/// Accepts NULL.
KARST_API void karst_far_mesher_destroy(karst_far_mesher *mesher);

/// Meshes a chunk of level 0 to KARST_LEVEL_LIMIT from KARST_FAR_VOLUME cells.
///
/// A wall shows the surface's block for one cell's height under the surface, as the steps of a
/// slope do at full detail, and each cell's own block below that.
KARST_API karst_result karst_mesh_far(karst_far_mesher *mesher, const karst_far_cells *cells,
                                      int32_t level, karst_far_mesh *mesh, karst_error *error);

/// A seam closes one side of a chunk that is shown as its eight children while the neighbour
/// across that side is not. Seams of several levels stack in one plane, so any levels may meet.
typedef struct karst_far_seam {
    int32_t level;          ///< The chunk's: 1 to KARST_LEVEL_LIMIT.
    int32_t side;           ///< KARST_SIDE_*.
    karst_far_cells coarse; ///< The cells of karst_far_seam_box, at `level`.
    karst_far_cells fine;   ///< Likewise, at `level` - 1.
} karst_far_seam;

/// The cells that a seam depends on, in those of one level from the chunk's lowest corner: one on
/// either side of the plane, and for a wall one more row on top. `side` is a KARST_SIDE_ and
/// `which` a KARST_SEAM_ level; if either is not, the box is empty.
KARST_API karst_box karst_far_seam_box(int32_t side, int32_t which);

/// Makes one mesh of the finer level, placed at the chunk's lowest corner. It faces both ways.
KARST_API karst_result karst_mesh_far_seam(karst_far_mesher *mesher, const karst_far_seam *seam,
                                           karst_far_mesh *mesh, karst_error *error);

/// Turns a mesh or a seam into triangles, in voxels. `table` may be NULL for the default one.
KARST_API karst_result karst_mesh_far_triangles(karst_far_mesher *mesher,
                                                const karst_far_mesh *mesh,
                                                const karst_block_table *table,
                                                karst_block_triangles *triangles,
                                                karst_error *error);

#endif
