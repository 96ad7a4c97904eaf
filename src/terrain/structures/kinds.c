#include "terrain/structures/kinds.h"

#include "base/memory.h"

const kind_traits *karst_kind_traits(karst_structure_kind kind) {
    static const kind_traits kinds[] = {
        [KARST_STRUCTURE_OAK] = {5, 24, 2.4F, 0.27F, 0, 0.76F, 0.92F, karst_draw_oak},
        [KARST_STRUCTURE_BIRCH] = {6, 24, 2.2F, 0.13F, 0, 0.69F, 0.87F, karst_draw_birch},
        [KARST_STRUCTURE_PINE] = {5, 48, 2, 0.16F, 0, 0.81F, 0.63F, karst_draw_pine},
        [KARST_STRUCTURE_OLD_TREE] = {14, 48, 1.5F, 0.52F, 0.3F, 0.69F, 0.83F, karst_draw_old_tree},
        [KARST_STRUCTURE_ACACIA] = {5, 16, 3, 0.55F, 0, 0.62F, 0.92F, karst_draw_acacia},
        [KARST_STRUCTURE_PALM] = {5, 16, 5, 0.25F, 0, 0.475F, 0.92F, karst_draw_palm},
        [KARST_STRUCTURE_BUSH] = {2, 6, 1.8F, 0.6F, 0, 0.61F, 0.72F, karst_draw_bush},
        [KARST_STRUCTURE_CACTUS] = {2, 12, 2, 0, 0, 0, 0, karst_draw_cactus},
        [KARST_STRUCTURE_BOULDER] = {2, 16, 1.5F, 1, 0.5F, 0, 0, karst_draw_boulder},
        [KARST_STRUCTURE_RUIN] = {6, 64, 10, 0, 1, 0, 0, karst_draw_ruin},
        [KARST_STRUCTURE_PLANT] = {1, 1, 0, 0, 0, 0, 0, NULL},
        [KARST_STRUCTURE_MODEL] = {1, 1, 0, 0, 1, 0.9F, 0.8F, karst_draw_model},
    };
    return kind > 0 && (size_t)kind < COUNT_OF(kinds) ? &kinds[kind] : NULL;
}

static karst_int3 model_size(const karst_structure *entry) {
    return box_size(karst_model_get_info(entry->model)->bounds);
}

int32_t karst_structure_reach(const karst_structure *entry, int32_t height) {
    if (entry->kind == KARST_STRUCTURE_MODEL) {
        return max_i32(model_size(entry).x, model_size(entry).z) / 2;
    }
    const kind_traits *traits = karst_kind_traits(entry->kind);
    return (int32_t)(traits->reach_base + traits->reach_growth * (float)height);
}

int32_t karst_structure_tallest(const karst_structure *entry) {
    if (entry->kind == KARST_STRUCTURE_MODEL) {
        return model_size(entry).y - entry->sink;
    }
    return entry->kind == KARST_STRUCTURE_PLANT ? 1 : entry->max_height;
}

float karst_crown_radius(const karst_structure *entry, float height) {
    const kind_traits *traits = karst_kind_traits(entry->kind);
    const float reach = entry->kind == KARST_STRUCTURE_MODEL
                            ? (float)widest_reach(entry) + 0.5F
                            : traits->reach_base + traits->reach_growth * height;
    return traits->crown_radius * reach;
}
