// Reading the chunks that make up a .vox scene graph.
#ifndef KARST_IO_VOX_NODES_H
#define KARST_IO_VOX_NODES_H

#include "io/vox/cursor.h"

// Each takes a chunk's content, which the caller then checks for an overrun.
karst_result karst_vox_read_transform(vox_document *document, cursor *content, karst_error *error);
karst_result karst_vox_read_group(vox_document *document, cursor *content, karst_error *error);
karst_result karst_vox_read_shape(vox_document *document, cursor *content, karst_error *error);
karst_result karst_vox_read_layer(vox_document *document, cursor *content, karst_error *error);

#endif
