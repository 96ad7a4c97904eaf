// The size and the shape of each kind of structure.
#ifndef KARST_TERRAIN_STRUCTURES_KINDS_H
#define KARST_TERRAIN_STRUCTURES_KINDS_H

#include "terrain/structures/canvas.h"

// Structures go on this far under the land, so that no slope leaves a gap.
enum { ROOT_DEPTH = 2 };

typedef struct kind_traits {
    int32_t shortest, tallest;
    // It reaches reach_base + reach_growth * height voxels to each side of its root.
    float reach_base, reach_growth;
    float footing; // The share of that reach which must be firm land.
    // Seen from above, its leaves cover as much as a disc of this share of its reach, at this share
    // of its height on average. A kind with no leaves has 0.
    float crown_radius, crown_height;
    void (*draw)(const canvas *on);
} kind_traits;

// NULL for an unknown kind.
const kind_traits *karst_kind_traits(karst_structure_kind kind);

// Of a valid entry.
int32_t karst_structure_reach(const karst_structure *entry, int32_t height);
int32_t karst_structure_tallest(const karst_structure *entry);
float karst_crown_radius(const karst_structure *entry, float height);

static inline int32_t widest_reach(const karst_structure *entry) {
    return karst_structure_reach(entry, entry->max_height);
}

static inline int32_t depth_of(const karst_structure *entry) {
    return entry->kind == KARST_STRUCTURE_MODEL ? entry->sink : ROOT_DEPTH;
}

static inline bool has_leaves(const karst_structure *entry) {
    return karst_kind_traits(entry->kind)->crown_radius > 0 && entry->foliage.block != KARST_AIR;
}

void karst_draw_oak(const canvas *on);
void karst_draw_birch(const canvas *on);
void karst_draw_pine(const canvas *on);
void karst_draw_old_tree(const canvas *on);
void karst_draw_acacia(const canvas *on);
void karst_draw_palm(const canvas *on);
void karst_draw_bush(const canvas *on);
void karst_draw_cactus(const canvas *on);
void karst_draw_boulder(const canvas *on);
void karst_draw_ruin(const canvas *on);
void karst_draw_model(const canvas *on);

#endif
