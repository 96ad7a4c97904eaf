// Making entries, and adding them to tables.
#include "base/memory.h"
#include "base/result.h"
#include "terrain/structures/forms.h"
#include "terrain/structures/kinds.h"
#include "terrain/structures/stage.h"
#include "voxel/edits/stamp.h"

// clang-format off
#define ANYWHERE(title, form, share)                                                               \
    {.name = {title}, form, .biomes = KARST_ANY_BIOME, .density = (share), .patch = {0, 1},        \
     .temperature = {-INFINITY, INFINITY}}
// clang-format on

karst_structure karst_structure_defaults(karst_structure_kind kind) {
    static const karst_structure usual[] = {
        ANYWHERE("oak", OAK_FORM, 0.6F),
        ANYWHERE("birch", BIRCH_FORM, 0.6F),
        ANYWHERE("pine", PINE_FORM, 0.8F),
        ANYWHERE("old tree", OLD_TREE_FORM, 0.4F),
        ANYWHERE("acacia", ACACIA_FORM, 0.05F),
        ANYWHERE("palm", PALM_FORM, 0.1F),
        ANYWHERE("bush", BUSH_FORM, 0.1F),
        ANYWHERE("cactus", CACTUS_FORM, 0.04F),
        ANYWHERE("boulder", BOULDER_FORM, 0.25F),
        ANYWHERE("ruin", RUIN_FORM, 0.6F),
        ANYWHERE("plant", PLANT_FORM(TALL_GRASS), 0.1F),
        ANYWHERE("model", MODEL_FORM, 0.5F),
    };
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        if (usual[i].kind == kind) {
            return usual[i];
        }
    }
    return (karst_structure){.kind = kind};
}

karst_result karst_structure_from_model(const karst_model *model, const karst_block_table *blocks,
                                        karst_structure *entry, karst_error *error) {
    REQUIRE(entry, error, "the structure is NULL");
    blocks = blocks ? blocks : karst_default_blocks();
    TRY(karst_block_table_check(blocks, error));
    karst_structure made = karst_structure_defaults(KARST_STRUCTURE_MODEL);
    made.model = model;
    TRY(karst_structure_model_check(&made, error));
    TRY(karst_match_colours(model, blocks, made.block_map, error));
    made.spacing = max_i32(made.spacing, 4 * widest_reach(&made));
    *entry = made;
    return KARST_OK;
}

karst_result karst_structure_table_add(karst_structure_table *table, const karst_structure *entry,
                                       karst_error *error) {
    REQUIRE(table && entry, error, "the structure table, or the entry, is NULL");
    if (table->count >= KARST_STRUCTURE_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "the structure table is full: it holds %d entries",
                    KARST_STRUCTURE_LIMIT);
    }
    table->entries[table->count++] = *entry;
    return KARST_OK;
}
