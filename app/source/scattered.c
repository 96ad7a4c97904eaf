#include "source/scattered.h"

#include "failure.h"
#include "karst/vox.h"

#include <stdio.h>

static karst_result add_colours(const karst_model_info *model, karst_block_table *blocks,
                                karst_error *error) {
    for (uint32_t entry = 1;
         entry < KARST_BLOCK_TYPE_LIMIT && blocks->count < KARST_BLOCK_TYPE_LIMIT; entry++) {
        if (model->is_used[entry]) {
            char name[sizeof blocks->types->name];
            snprintf(name, sizeof name, "colour_%u", entry);
            const karst_block_type type = karst_solid_block(name, model->palette.colours[entry]);
            karst_block block;
            TRY(karst_block_table_add(blocks, &type, &block, error));
        }
    }
    return KARST_OK;
}

karst_result scatter_model(const char *path, scattered_model *out, karst_structure_table *table,
                           karst_error *error) {
    TRY(karst_vox_load(path, NULL, &out->model, NULL, error));
    out->blocks = *karst_default_blocks();
    TRY(add_colours(karst_model_get_info(out->model), &out->blocks, error));
    karst_structure entry;
    if (karst_structure_from_model(out->model, &out->blocks, &entry, error) < 0) {
        return karst_fail(error, error->code, "%s: %s", path, error->message);
    }
    return karst_structure_table_add(table, &entry, error);
}
