// Seams, which close smooth ground where two levels of detail meet, with no world needed.
//
// Chunks form an octree, which need not be balanced. Chunks of one level agree on the samples that
// they share; two levels may disagree in any way. Show the mesh of each chunk that is not split,
// and for each that is, a seam on every side where its neighbour of the same level is not split or
// lies within a coarser chunk that is not. Together they are closed: once vertices at exactly the
// same place are welded, each side of a triangle is met by one that runs the other way.
#ifndef KARST_SEAM_H
#define KARST_SEAM_H

#include "karst/blocks.h"
#include "karst/smooth_mesh.h"

/// The samples in a slab of each level: those in the side's plane, with a border of one all round.
enum {
    KARST_SEAM_FINE_VOLUME = 3 * (2 * KARST_CHUNK_SIZE + 3) * (2 * KARST_CHUNK_SIZE + 3),
    KARST_SEAM_COARSE_VOLUME = 3 * KARST_GROUND_SIZE * KARST_GROUND_SIZE,
};

/// Which samples a slab holds, in steps of its own level from the split chunk's origin. The plane
/// is at sample 0 on a negative side; on a positive one, at 128 of the fine and 64 of the coarse.
/// `side` is a KARST_SIDE_ and `which` a KARST_SEAM_ level; if either is not, the box is empty.
KARST_API karst_box karst_seam_box(int32_t side, int32_t which);

typedef struct karst_seam_slab {
    const karst_ground *samples; ///< Those of karst_seam_box: X runs fastest, then Z, then Y.
    /// Its arrays, if any, are laid out as the samples are. Only cells in the plane are read.
    karst_light light;
} karst_seam_slab;

/// All that a seam depends on.
typedef struct karst_seam_input {
    karst_seam_slab slabs[KARST_SEAM_LEVELS];
    float iso;
    int32_t level; ///< Of the split chunk, from 1 to KARST_LEVEL_LIMIT.
    int32_t side;  ///< Of the split chunk: a KARST_SIDE_.
} karst_seam_input;

/// Makes the triangles in a side's plane that join the contour of the fine samples to that of the
/// coarse. Positions are in voxels from the split chunk's origin. A vertex on a contour equals the
/// one that karst_mesh_ground makes there from the same samples and light.
///
/// A triangle has no area only if its cell cannot be closed otherwise, as when one contour has a
/// vertex on a straight stretch of the other. Fails as karst_mesh_ground does.
KARST_API karst_result karst_mesh_seam(karst_smooth_mesher *mesher, const karst_seam_input *input,
                                       karst_smooth_triangles *mesh, karst_error *error);

#endif
