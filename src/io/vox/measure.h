// Sizing up a .vox scene, so that one past a limit is refused before anything is built.
#ifndef KARST_IO_VOX_MEASURE_H
#define KARST_IO_VOX_MEASURE_H

#include "io/vox/document.h"

// Counts the visible instances of an indexed scene. If it passes, every cell fits an int32_t.
karst_result karst_vox_measure_scene(vox_document *document, uint32_t *instances,
                                     karst_error *error);

#endif
