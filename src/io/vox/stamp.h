// Placing the voxels of a .vox scene.
#ifndef KARST_IO_VOX_STAMP_H
#define KARST_IO_VOX_STAMP_H

#include "io/vox/document.h"

// Adds each visible instance of a measured scene to a builder, later ones over earlier ones.
karst_result karst_vox_stamp_scene(vox_document *document, const karst_task_system *tasks,
                                   karst_model_builder *builder, karst_error *error);

#endif
