// Detail levels: an octree whose leaves are the chunks that are shown, finer near viewers.
//
// The tree changes in rounds. A round plans the next tree (tree.c), builds the meshes that it lacks
// (parts.c), and then swaps them in as one batch (rounds.c), so what is shown is always a whole
// tree. A round refines a leaf by one level only, which is why a coarse picture comes first.
//
// A leaf has one mesh. A node that is split has a seam on each side where its neighbour is not, and
// seams of several levels stack in one plane, so the tree needs no balancing.
#ifndef KARST_WORLD_LEVELS_LEVELS_H
#define KARST_WORLD_LEVELS_LEVELS_H

#include "world/columns.h"

struct launch;

enum {
    PART_COUNT = 1 + KARST_SIDE_COUNT,
    PART_BODY = 1 << 0, // Sets of parts have bit i for part i.
    LEAST_DETAIL_DISTANCE = 32,
};

typedef struct node {
    table_entry entry;
    uint32_t round; // The last whose tree has it,
    bool splits;    // and whether it is split there.
    bool is_shown, shows_split;
    uint8_t wanted, shown; // Parts: those of that tree, and those that the host has.
    double distance;       // From the nearest viewer, squared.

    // At level 0 the chunk's record has all this instead.
    uint8_t built, coming, stale;
    job *work; // Makes the parts that are coming.
    chunk_mesh *meshes[PART_COUNT];
} node;

typedef struct node_list {
    node **items;
    size_t count;
} node_list;

typedef struct level_tree {
    bool are_on;            // From when the view first reaches past full detail.
    double detail_distance; // The setting, or less where memory is short.
    bool may_regain_detail; // Viewers have moved since it was last cut.
    table nodes;

    bool outdated;
    uint32_t round, shown_round;
    bool in_round;
    bool has_failed;      // A job has, since this round was planned.
    uint64_t last_notice; // The count of batches' notices when the last round was shown.
    bool streams;         // Nothing was shown before this round, and its nodes show one by one.
    bool lacks_memory;    // The last plan could not afford to refine.
    int32_t coarsest;     // The highest level that has meshes.
    int32_t unrefined;    // The highest level of a leaf that is yet to be split, or 0.
    node_list planned, splittable;
    node_list building; // The round's nodes that lack parts, by column.
    size_t ready;       // How many of those, from the first, have been found to be built.
    node_list stale;    // Each has stale parts.
} level_tree;

// What a node covers, in voxels.
static inline karst_box node_box(karst_int3 place, int32_t level) {
    const int32_t size = KARST_CHUNK_SIZE << level;
    const karst_int3 low = {place.x * size, place.y * size, place.z * size};
    return (karst_box){low, {low.x + size, low.y + size, low.z + size}};
}

static inline node *node_find(const level_tree *tree, karst_int3 place, int32_t level) {
    return table_find(&tree->nodes, place, level);
}

// Whether the tree, as shown or as planned, needs a column of full detail.
static inline bool levels_hold(const level_tree *tree, const column *stack) {
    return stack->round && stack->round >= tree->shown_round;
}

// node_list.c
bool karst_nodes_add(karst_world *world, node_list *list, node *added);
// Both put coarse levels first, and then the nearest nodes, or each column from the top down.
void karst_nodes_sort_by_need(node_list *list);
void karst_nodes_sort_by_column(node_list *list);

// start.c
// Turns levels on, with the meshes that the world already has as the tree that is shown.
karst_result karst_levels_start(karst_world *world, karst_error *error);

// tree.c
// The coarsest level that the view, the map and the detail distance call for.
int32_t karst_coarsest_level(const karst_world *world);
karst_result karst_plan_round(karst_world *world, karst_error *error);

// parts.c
// A stale mesh counts, or edits that never stop would keep a round from ever showing.
bool karst_node_is_built(const karst_world *world, const node *checked);
karst_result karst_pursue_nodes(struct launch *started);
// Takes in a far job, even one that failed.
void karst_adopt_parts(karst_world *world, job *work);
karst_result karst_launch_stale_nodes(struct launch *builds);
// Call for each job of that launch, once it is known whether it goes ahead.
void karst_confirm_stale_node(karst_world *world, const job *work, bool goes_ahead);

// stale_parts.c
// Has the next batch make again the seams of level 1 that a change of voxels touches,
karst_result karst_mark_seams(karst_world *world, karst_box changed, karst_error *error);
// or all that a chunk's digest touches at the levels whose bits are set.
karst_result karst_mark_digest(karst_world *world, karst_int3 chunk, uint32_t at_levels,
                               karst_error *error);

// rounds.c
// Shows what is ready, and plans the next round if one is due.
karst_result karst_levels_advance(karst_world *world, karst_error *error);
uint64_t karst_levels_pending(const level_tree *tree);
double karst_levels_progress(const level_tree *tree);
void karst_levels_finish(karst_world *world);

// budget.c
// What the world holds, and the meshes that its host does.
uint64_t karst_memory_used(const karst_world *world);
// Cuts the detail distance if memory is short, or restores it if there is plenty.
void karst_mind_budget(karst_world *world);

#endif
