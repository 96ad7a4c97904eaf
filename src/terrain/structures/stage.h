// The parts of the structure stage, and what they share during one request.
#ifndef KARST_TERRAIN_STRUCTURES_STAGE_H
#define KARST_TERRAIN_STRUCTURES_STAGE_H

#include "terrain/structures/rules.h"

typedef struct request {
    const karst_structure_stage *stage;
    const karst_structure_table *table;
    karst_region region;
    karst_simd simd;
    karst_error *error;

    entry_set plants;
    entry_set sited;  // All the others.
    entry_set singly; // Those that are large enough to be drawn one by one at this step.
    entry_set canopy; // Those that are too small for that, and have foliage.
} request;

// The checks that need no block table.
karst_result karst_structure_rules_check(const karst_structure_table *table, karst_error *error);
karst_result karst_structure_model_check(const karst_structure *entry, karst_error *error);

karst_result karst_ask_land(const request *job, const karst_xz *columns, size_t count,
                            karst_land *land);

karst_result karst_fill_plants(const request *job, const karst_fill *fill);
karst_result karst_fill_canopy(const request *job, const karst_fill *fill);

#endif
