// Showing a round's tree in place of the last, and starting the next round.
#include "base/memory.h"
#include "world/world.h"

// NULL for a chunk of full detail that has no record.
static chunk_mesh **mesh_slot(const karst_world *world, node *owner, int part) {
    if (owner->entry.level > 0) {
        return &owner->meshes[part];
    }
    chunk_record *record = chunk_find_at(&world->columns, owner->entry.place);
    return record ? &record->mesh : NULL;
}

// Leaves a node with just the parts that are wanted of it, and shows them.
static void show_wanted(karst_world *world, node *changed) {
    for (uint32_t left = (changed->wanted ^ changed->shown) | (changed->built & ~changed->wanted);
         left; left &= left - 1) {
        const int part = __builtin_ctz(left);
        chunk_mesh **slot = mesh_slot(world, changed, part);
        if (slot && changed->wanted >> part & 1) {
            karst_events_swap(&world->events, NULL, *slot);
        } else if (slot) {
            karst_events_swap(&world->events, *slot, NULL);
            *slot = NULL;
        }
    }
    changed->is_shown = true;
    changed->shows_split = changed->splits;
    changed->shown = changed->built = changed->wanted;
    changed->stale &= changed->wanted;
    changed->coming &= changed->wanted;
    changed->work = changed->coming ? changed->work : NULL;
}

static bool show_or_drop(void *context, void *record) {
    karst_world *world = context;
    node *changed = record;
    const bool stays = changed->round == world->levels.round;
    if (stays && changed->is_shown && changed->shows_split == changed->splits &&
        changed->wanted == changed->shown && changed->wanted == changed->built) {
        return true;
    }
    changed->wanted = stays ? changed->wanted : 0;
    show_wanted(world, changed);
    if (!stays && changed->entry.level == 0) {
        chunk_record *chunk = chunk_find_at(&world->columns, changed->entry.place);
        if (chunk) {
            karst_drop_products(world, chunk, PRODUCT_QUERIES);
        }
        world->plan.has_leftovers = true;
    }
    return stays;
}

static void show_round(karst_world *world) {
    level_tree *tree = &world->levels;
    for (size_t i = tree->stale.count; i-- > 0;) {
        const node *far = tree->stale.items[i];
        if (far->round != tree->round || !(far->stale & far->wanted)) {
            tree->stale.items[i] = tree->stale.items[--tree->stale.count];
        }
    }
    karst_table_filter(&tree->nodes, show_or_drop, world);
    karst_events_end_batch(&world->events);
    tree->shown_round = tree->round;
    tree->last_notice = world->events.batches.added;
    tree->in_round = false;
}

static bool is_round_built(karst_world *world) {
    level_tree *tree = &world->levels;
    for (; tree->ready < tree->building.count; tree->ready++) {
        node *next = tree->building.items[tree->ready];
        if (!karst_node_is_built(world, next)) {
            return false;
        }
        if (tree->streams) {
            show_wanted(world, next);
            karst_events_end_batch(&world->events);
        }
    }
    // Edits may since have given faces to some that had none.
    for (size_t i = 0; i < tree->building.count && !tree->streams; i++) {
        if (!karst_node_is_built(world, tree->building.items[i])) {
            tree->ready = i;
            return false;
        }
    }
    return true;
}

// New meshes may have edits that those beside them have yet to show, and a host that is slow to
// poll must not gather a backlog.
static bool is_time_to_show(const karst_world *world) {
    return karst_repairs_are_shown(world) &&
           world->events.batches.taken >= world->levels.last_notice;
}

karst_result karst_levels_advance(karst_world *world, karst_error *error) {
    level_tree *tree = &world->levels;
    if (tree->in_round && is_round_built(world) && is_time_to_show(world)) {
        show_round(world);
        // Showing and planning each visit every node, so only a view that is still coarse pays for
        // both in one update.
        if (tree->unrefined == 0 && tree->outdated) {
            return KARST_OK;
        }
    }
    // A round that cannot be built is given up once viewers want another, which keeps its meshes.
    tree->in_round &= !(tree->has_failed && tree->outdated);
    if (tree->in_round) {
        return KARST_OK;
    }
    karst_mind_budget(world);
    if (tree->are_on && (tree->outdated || tree->unrefined > 0)) {
        tree->streams = tree->nodes.count == 0 && !world->desc.coarse_first;
        tree->outdated = true;
        TRY(karst_plan_round(world, error));
        tree->outdated = false;
        tree->in_round = true;
    }
    return KARST_OK;
}

uint64_t karst_levels_pending(const level_tree *tree) {
    return (tree->in_round ? 1 + tree->building.count - tree->ready : 0) +
           (uint64_t)(tree->are_on && (tree->outdated || tree->unrefined > 0)) + tree->stale.count;
}

double karst_levels_progress(const level_tree *tree) {
    const double round =
        !tree->in_round ? 1 : (double)tree->ready / (double)(tree->building.count + 1);
    return tree->streams ? round
                         : (tree->coarsest - tree->unrefined + round) / (tree->coarsest + 1);
}

void karst_levels_finish(karst_world *world) {
    level_tree *tree = &world->levels;
    tree->round++;
    show_round(world);
    karst_table_finish(&tree->nodes);
    node **lists[] = {tree->planned.items, tree->splittable.items, tree->building.items,
                      tree->stale.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        memory_release(&world->memory.allocator, lists[i]);
    }
}
