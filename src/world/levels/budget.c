// Trading detail for memory.
#include "world/world.h"

#include <math.h>

// Memory goes with the square of the detail distance, so a world that regains detail while it uses
// under half its budget stays within it.
static const double cut = 0.8, regain = 1.2;

uint64_t karst_memory_used(const karst_world *world) {
    return world->memory.bytes + world->events.host_bytes;
}

static void set_detail(karst_world *world, double distance) {
    if (distance != world->levels.detail_distance) {
        world->levels.detail_distance = distance;
        world->plan.outdated = world->levels.outdated = true;
    }
}

void karst_mind_budget(karst_world *world) {
    level_tree *tree = &world->levels;
    const karst_world_desc *desc = &world->desc;
    if (karst_memory_used(world) > desc->memory_budget) {
        karst_heap_drop_spares(&world->memory);
    }
    // What the last round let go of must be gone before its memory is judged.
    if (isinf(desc->detail_distance) || !desc->outputs || world->plan.outdated ||
        world->plan.has_leftovers) {
        return;
    }
    const uint64_t used = karst_memory_used(world);
    if (used > desc->memory_budget || tree->lacks_memory) {
        set_detail(world, fmax(fmin(tree->detail_distance, desc->view_distance) * cut,
                               LEAST_DETAIL_DISTANCE));
        tree->may_regain_detail = false;
    } else if (used < desc->memory_budget / 2 && tree->may_regain_detail && tree->unrefined == 0) {
        set_detail(world, fmin(tree->detail_distance * regain, desc->detail_distance));
    }
}
