// The model of --structure.
#ifndef APP_SOURCE_SCATTERED_H
#define APP_SOURCE_SCATTERED_H

#include "karst/structures.h"

typedef struct scattered_model {
    karst_model *model;       // The caller destroys it, even after a failure.
    karst_block_table blocks; // The default ones, and as many of the model's colours as fit.
} scattered_model;

// Loads a .vox file, and adds it to a table.
karst_result scatter_model(const char *path, scattered_model *out, karst_structure_table *table,
                           karst_error *error);

#endif
