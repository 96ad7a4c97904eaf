// Reading MagicaVoxel's .vox files. Part of karst-io. Safe on any thread.
//
// A scene becomes one model: its first frame, without hidden parts, later instances over earlier
// ones. It keeps its own coordinates, turned from Z up to Y up: (x, y, z) becomes (x, z, -y).
// Block i is the file's colour index i.
#ifndef KARST_VOX_H
#define KARST_VOX_H

#include "karst/model.h"
#include "karst/world.h"

/// A scene past one of these fails with KARST_ERROR_LIMIT before its model is built.
enum {
    KARST_VOX_FILE_LIMIT = INT32_MAX, ///< Bytes, which is all that the format can declare.
    KARST_VOX_CHUNK_LIMIT = 1 << 19,  ///< Models, nodes and hidden layers in the file.
    KARST_VOX_DEPTH_LIMIT = 256,      ///< Nodes from the root to a shape.
    KARST_VOX_VISIT_LIMIT = 1 << 20,  ///< Links; and nodes, once for each path from the root.
    KARST_VOX_VOXEL_LIMIT = 1 << 30,  ///< Voxels of all visible instances, overlapping or not.
    KARST_VOX_BRICK_LIMIT = 1 << 23,  ///< Cubes of 8x8x8 that those instances could touch: 4 GB.
    /// Voxels from one side of the scene to the other, so that a world can hold it whole.
    KARST_VOX_EXTENT_LIMIT = KARST_WHOLE_MAP_LIMIT,
};

/// What a file holds beside its voxels, which karst_model_get_info describes.
typedef struct karst_vox_info {
    int32_t version;      ///< 150 or 200 from MagicaVoxel. Any is accepted.
    uint32_t models;      ///< Stored in the file, shown or not.
    uint32_t instances;   ///< Visible placements of them.
    uint32_t nodes;       ///< In the scene graph; 0 if the file has none.
    uint32_t has_palette; ///< 0 if the colours are the format's default ones.
} karst_vox_info;

/// All zeros is the default.
typedef struct karst_vox_desc {
    karst_allocator allocator; ///< The model's too.
    karst_task_system tasks;   ///< If set, it shares the loading, and calls the allocator too.
} karst_vox_desc;

/// Reads a file into a model, which the caller destroys. `desc` and `info` may be NULL.
/// A scene with nothing visible gives a model of no voxels. Messages start with the path.
KARST_API karst_result karst_vox_load(const char *path, const karst_vox_desc *desc,
                                      karst_model **model, karst_vox_info *info,
                                      karst_error *error);

/// The same for a file's bytes, which are not needed afterwards.
KARST_API karst_result karst_vox_parse(const void *bytes, size_t size, const karst_vox_desc *desc,
                                       karst_model **model, karst_vox_info *info,
                                       karst_error *error);

#endif
