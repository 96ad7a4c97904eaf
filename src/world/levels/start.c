// Turning levels on in a world that may already show meshes of full detail.
#include "base/result.h"
#include "world/world.h"

static bool adopt_chunk(karst_world *world, karst_int3 place) {
    level_tree *tree = &world->levels;
    for (int32_t level = 0; level <= KARST_LEVEL_LIMIT; level++) {
        node *holder =
            karst_table_obtain(&tree->nodes, coarser(place, level), level, sizeof *holder);
        if (!holder) {
            return false;
        }
        holder->is_shown = true;
        holder->shows_split = level > 0;
        holder->wanted = holder->shown = level > 0 ? 0 : PART_BODY;
    }
    return true;
}

static bool forget_node(void *context, void *record) {
    (void)context;
    (void)record;
    return false;
}

// Running out of memory turns levels off again.
static bool adopt_column(void *context, void *record) {
    karst_world *world = context;
    column *stack = record;
    stack->round = world->levels.round;
    for (int32_t y = stack->recorded.lowest; y <= stack->recorded.highest; y++) {
        const chunk_record *chunk = chunk_find(&world->columns, stack, y);
        if (chunk && chunk->products & PRODUCT_MESH) {
            karst_events_publish(&world->events, chunk->mesh);
            world->levels.are_on &= adopt_chunk(world, chunk_place(stack, y));
        }
    }
    return true;
}

karst_result karst_levels_start(karst_world *world, karst_error *error) {
    level_tree *tree = &world->levels;
    tree->are_on = true;
    tree->shown_round = ++tree->round;
    karst_table_filter(&world->columns.records, adopt_column, world);
    if (tree->are_on) {
        return KARST_OK;
    }
    tree->shown_round++;
    karst_table_filter(&tree->nodes, forget_node, NULL);
    return out_of_memory(error);
}
