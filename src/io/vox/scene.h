// Walking the scene graph of a .vox file.
#ifndef KARST_IO_VOX_SCENE_H
#define KARST_IO_VOX_SCENE_H

#include "io/vox/document.h"

// A rotation or mirror by quarter turns, then a translation: coordinate i of the result is
// sign[i] * point[axis[i]] + translation[i].
typedef struct vox_transform {
    int32_t axis[3], sign[3];
    int64_t translation[3];
} vox_transform;

// `placement` takes the coordinates of a model's voxel to those of its cell in the scene, Y up.
typedef karst_result (*vox_visitor)(void *context, vox_model *model, const vox_transform *placement,
                                    karst_error *error);

// Sorts the nodes and layers for look-up, and finds the root. Refuses too many links, and two nodes
// of one id.
karst_result karst_vox_index_scene(vox_document *document, karst_error *error);

// Visits each visible instance of an indexed scene, in the order of the graph.
karst_result karst_vox_walk_scene(vox_document *document, vox_visitor visit, void *context,
                                  karst_error *error);

#endif
