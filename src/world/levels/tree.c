// Planning the tree that a round is to show.
#include "base/result.h"
#include "world/world.h"

#include <math.h>

enum {
    TOP_LEVEL = KARST_LEVEL_LIMIT,
    ROUND_BYTES = 64 << 20, // The most new meshes that a round aims to hold back,
    ROUND_SPLITS = 160,     // and the most leaves that it splits.
};

// A place to visit, with the viewers that may be near enough to split it.
typedef struct visit {
    karst_int3 place;
    int32_t level;
    viewer_set viewers;
} visit;

typedef struct visit_stack {
    visit items[8 * (TOP_LEVEL + 1)];
    size_t count;
} visit_stack;

int32_t karst_coarsest_level(const karst_world *world) {
    const karst_box map = world->desc.map;
    const double width = fmax(fmax((double)map.max.x - map.min.x, (double)map.max.z - map.min.z),
                              (double)map.max.y - map.min.y);
    int32_t level = 0;
    // A map that is a chunk or two across gains nothing from a coarser level.
    while (level < TOP_LEVEL && world->desc.outputs && (2 * KARST_CHUNK_SIZE << level) < width &&
           world->levels.detail_distance * (1 << level) < world->desc.view_distance) {
        level++;
    }
    return level;
}

// What is shown is kept a little further out, so that a wavering viewer rebuilds nothing.
static double reach_squared(double distance, bool is_shown) {
    const double limit = (distance + VIEWER_SLACK) * (is_shown ? 1.0625 : 1) + (is_shown ? 16 : 0);
    return limit * limit;
}

// The margin gives a moving viewer's next chunks time to arrive before they are in view.
static double view_reach(const karst_world *world) {
    return world->desc.view_distance * 1.03125 + KARST_CHUNK_SIZE;
}

static bool is_in_view(const karst_world *world, karst_box box, bool is_shown) {
    const double limit = reach_squared(view_reach(world), is_shown);
    for (uint32_t i = 0; i < world->viewers.count; i++) {
        if (karst_distance_squared(world->viewers.items[i].anchor, box) <= limit) {
            return true;
        }
    }
    return false;
}

// Leaves in the set only the viewers that call for a node to be split. False if there are none.
static bool keep_near_viewers(const karst_world *world, node *visited, viewer_set *viewers) {
    const int32_t level = visited->entry.level;
    const karst_box box = node_box(visited->entry.place, level);
    const double splits_within = world->levels.detail_distance * (1 << level) / 2;
    const double limit = reach_squared(splits_within, true);
    visited->distance = INFINITY;
    for (uint32_t i = 0; i < world->viewers.count; i++) {
        if (viewer_set_has(viewers, i)) {
            const double distance = karst_distance_squared(world->viewers.items[i].anchor, box);
            visited->distance = distance < visited->distance ? distance : visited->distance;
            viewers->words[i / 64] &= ~((uint64_t)(distance > limit) << i % 64);
        }
    }
    return level > 0 && visited->distance <= reach_squared(splits_within, visited->shows_split);
}

static void push_children(const level_tree *tree, visit_stack *stack, const node *parent,
                          const viewer_set *viewers) {
    const karst_int3 at = parent->entry.place;
    for (int32_t i = 0; i < 8; i++) {
        const karst_int3 child = {2 * at.x + (i & 1), 2 * at.y + (i >> 2), 2 * at.z + (i >> 1 & 1)};
        __builtin_prefetch(*table_bucket(&tree->nodes, child, parent->entry.level - 1));
        stack->items[stack->count++] = (visit){child, parent->entry.level - 1, *viewers};
    }
}

// A level's samples start at or under the map's floor, and ground is closed off below the first.
static karst_box meshed_at_level(const karst_world *world, int32_t level) {
    karst_box box = meshed_box(&world->desc);
    box.min.y = (world->desc.map.min.y >> level) * (1 << level) - 1;
    return box;
}

static bool visit_next(karst_world *world, visit_stack *stack) {
    level_tree *tree = &world->levels;
    visit next = stack->items[--stack->count];
    const karst_box box = node_box(next.place, next.level);
    node *visited = node_find(tree, next.place, next.level);
    // A seam spans a whole side, so below the coarsest level no child is left out.
    if ((visited && visited->round == tree->round) ||
        box_is_empty(box_intersection(box, meshed_at_level(world, next.level))) ||
        (next.level >= tree->coarsest && !is_in_view(world, box, visited && visited->is_shown))) {
        return true;
    }
    visited = visited ? visited
                      : karst_table_obtain(&tree->nodes, next.place, next.level, sizeof *visited);
    if (!visited || !karst_nodes_add(world, &tree->planned, visited)) {
        return false;
    }
    visited->round = tree->round;
    const bool is_near = keep_near_viewers(world, visited, &next.viewers);
    visited->splits = next.level > tree->coarsest ||
                      (is_near && (visited->shows_split || !world->desc.coarse_first));
    if (visited->splits) {
        push_children(tree, stack, visited, &next.viewers);
    } else if (is_near) {
        tree->unrefined = max_i32(tree->unrefined, next.level);
        return !visited->is_shown || karst_nodes_add(world, &tree->splittable, visited);
    }
    return true;
}

static bool visit_all(karst_world *world, visit_stack *stack) {
    while (stack->count > 0) {
        if (!visit_next(world, stack)) {
            return false;
        }
    }
    return true;
}

static viewer_set all_viewers(const karst_world *world) {
    viewer_set all = {0};
    for (uint32_t i = 0; i < world->viewers.count; i++) {
        viewer_set_add(&all, i);
    }
    return all;
}

static bool visit_roots(karst_world *world, visit_stack *stack) {
    const double radius = sqrt(reach_squared(view_reach(world), true));
    const viewer_set all = all_viewers(world);
    for (uint32_t i = 0; i < world->viewers.count; i++) {
        const karst_box chunks = karst_chunks_around(world, world->viewers.items[i].anchor, radius);
        karst_box roots = box_is_empty(chunks) ? chunks : box_coarser(chunks, TOP_LEVEL);
        roots.min.y -= !box_is_empty(chunks); // For meshed_at_level.
        FOR_EACH_IN_BOX (at, roots) {
            stack->items[stack->count++] = (visit){at, TOP_LEVEL, all};
            if (!visit_all(world, stack)) {
                return false;
            }
        }
    }
    return true;
}

// Splits as many shown leaves as a round and the memory budget allow.
static bool refine(karst_world *world, visit_stack *stack) {
    level_tree *tree = &world->levels;
    karst_nodes_sort_by_need(&tree->splittable);
    const uint64_t budget = world->desc.memory_budget;
    const uint64_t used = karst_memory_used(world);
    const uint64_t room = budget > used ? budget - used : 0;
    const viewer_set all = all_viewers(world);
    const bool may_cut_detail = tree->detail_distance > LEAST_DETAIL_DISTANCE;
    uint64_t cost = 0;
    for (size_t i = 0; i < tree->splittable.count && i < ROUND_SPLITS && cost < ROUND_BYTES; i++) {
        node *leaf = tree->splittable.items[i];
        // A surface has four times the cells at the next level.
        cost += leaf->meshes[0] ? 4 * leaf->meshes[0]->bytes : 0;
        if (cost > room && may_cut_detail) {
            tree->lacks_memory = i == 0;
            break;
        }
        leaf->splits = true;
        push_children(tree, stack, leaf, &all);
        if (!visit_all(world, stack)) {
            return false;
        }
    }
    return true;
}

// Whether the planned tree has a leaf at a place, or one that holds it.
static bool lies_in_leaf(const level_tree *tree, karst_int3 place, int32_t level) {
    for (int32_t up = 0; level + up <= tree->coarsest; up++) {
        const node *holder = node_find(tree, coarser(place, up), level + up);
        if (holder && holder->round == tree->round) {
            return !holder->splits;
        }
    }
    return false;
}

static uint8_t seams_of(const level_tree *tree, const node *split) {
    uint32_t seams = 0;
    for (int32_t side = 0; side < KARST_SIDE_COUNT; side++) {
        const int32_t way = side % 2 ? 1 : -1;
        const karst_int3 at = split->entry.place;
        const karst_int3 beyond = {at.x + (side / 2 == 0) * way, at.y + (side / 2 == 1) * way,
                                   at.z + (side / 2 == 2) * way};
        seams |= (uint32_t)lies_in_leaf(tree, beyond, split->entry.level) << (1 + side);
    }
    return (uint8_t)seams;
}

// Keeps the columns that the builds of some chunks of full detail need.
static bool hold_columns(karst_world *world, karst_box chunks) {
    karst_box columns = box_intersection(box_grown(chunks, 1), world->columns.extent);
    columns.max.y = columns.min.y + 1;
    FOR_EACH_IN_BOX (at, columns) {
        column *stack = karst_column_obtain(&world->columns, at.x, at.z);
        if (!stack) {
            return false;
        }
        stack->round = world->levels.round;
    }
    return true;
}

static bool list_parts(karst_world *world) {
    level_tree *tree = &world->levels;
    for (size_t i = 0; i < tree->planned.count; i++) {
        node *planned = tree->planned.items[i];
        const int32_t level = planned->entry.level;
        planned->wanted = planned->splits ? seams_of(tree, planned) : PART_BODY;
        if ((planned->wanted & ~planned->shown &&
             !karst_nodes_add(world, &tree->building, planned)) ||
            (level == 1 && planned->splits &&
             !hold_columns(world, chunks_of_box(node_box(planned->entry.place, level))))) {
            return false;
        }
    }
    karst_nodes_sort_by_column(&tree->building);
    return true;
}

karst_result karst_plan_round(karst_world *world, karst_error *error) {
    level_tree *tree = &world->levels;
    tree->round++;
    tree->coarsest = karst_coarsest_level(world);
    tree->unrefined = 0;
    tree->lacks_memory = tree->has_failed = false;
    tree->planned.count = tree->splittable.count = tree->building.count = tree->ready = 0;
    visit_stack stack;
    stack.count = 0;
    const bool planned = visit_roots(world, &stack) && refine(world, &stack) && list_parts(world);
    return planned ? KARST_OK : out_of_memory(error);
}
