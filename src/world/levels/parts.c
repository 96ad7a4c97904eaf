// Building the meshes of nodes, first for a round and again after edits.
#include "base/result.h"
#include "world/launch.h"

// How many unbuilt nodes an update works on, and how far past one a streaming round may build.
enum { NODE_WINDOW = 256, STREAM_WINDOW = 512, SAMPLE_WINDOW = 48 };

bool karst_node_is_built(const karst_world *world, const node *checked) {
    if (checked->entry.level > 0) {
        return !(checked->wanted & ~checked->built);
    }
    const karst_int3 place = checked->entry.place;
    const column *stack = column_find(&world->columns, place.x, place.z);
    return stack->has_span && !(karst_may_have_faces(world, stack, place.y) &&
                                karst_products_lacking(world, stack, place.y, PRODUCT_MESH));
}

static uint8_t parts_to_start(const node *far, bool are_stale) {
    return far->work    ? 0
           : are_stale  ? far->stale
           : far->stale ? 0
                        : far->wanted & (uint8_t)~far->built;
}

// Starts one job for nodes of one column, which come from the top down.
static karst_result launch_column(launch *started, node *const *nodes, size_t count,
                                  bool are_stale) {
    size_t part_count = 0;
    for (size_t i = 0; i < count; i++) {
        part_count += (size_t)__builtin_popcount(parts_to_start(nodes[i], are_stale));
    }
    if (part_count == 0) {
        return KARST_OK;
    }
    job *work = NULL;
    TRY(karst_launch_far(started, nodes[0]->entry.place, nodes[0]->entry.level, part_count, &work));
    for (size_t i = 0; work && i < count; i++) {
        const uint8_t parts = parts_to_start(nodes[i], are_stale);
        for (uint32_t left = parts; left; left &= left - 1) {
            work->parts[work->part_count++] =
                (far_part){nodes[i]->entry.place.y, __builtin_ctz(left), NULL};
        }
        if (parts) {
            nodes[i]->work = work;
            nodes[i]->coming = parts;
        }
    }
    return KARST_OK;
}

static karst_result pursue_chunk(launch *started, karst_int3 place) {
    column *stack = column_find(&started->world->columns, place.x, place.z);
    const karst_result result = karst_need_span(started, stack);
    return result == KARST_OK ? karst_pursue_chunk(started, stack, place.y, PRODUCT_MESH, true)
                              : result;
}

static size_t column_length(const node_list *list, size_t first) {
    const table_entry top = list->items[first]->entry;
    size_t end = first + 1;
    while (end < list->count && list->items[end]->entry.level == top.level &&
           list->items[end]->entry.place.x == top.place.x &&
           list->items[end]->entry.place.z == top.place.z) {
        end++;
    }
    return end - first;
}

// The end of the nodes that may be built now. A round that streams holds little back.
static size_t window_end(const karst_world *world) {
    const level_tree *tree = &world->levels;
    const size_t waiting = events_waiting(&world->events);
    const size_t window = !gives_samples(&world->desc) ? STREAM_WINDOW
                          : waiting < SAMPLE_WINDOW    ? SAMPLE_WINDOW - waiting
                                                       : 0;
    const size_t end = tree->ready + window;
    return tree->streams && end < tree->building.count ? end : tree->building.count;
}

karst_result karst_pursue_nodes(launch *started) {
    const level_tree *tree = &started->world->levels;
    const size_t end = tree->in_round ? window_end(started->world) : 0;
    size_t pursued = 0;
    for (size_t i = tree->ready, length;
         i < end && pursued < NODE_WINDOW && !launch_is_full(started); i += length) {
        node *const *first = &tree->building.items[i];
        length = 1;
        if ((*first)->entry.level > 0) {
            length = column_length(&tree->building, i);
            TRY(launch_column(started, first, length, false));
        } else if (!karst_node_is_built(started->world, *first)) {
            TRY(pursue_chunk(started, (*first)->entry.place));
            pursued++;
        }
    }
    return KARST_OK;
}

static void adopt_part(karst_world *world, node *far, far_part *made) {
    const uint8_t part = (uint8_t)(1 << made->part);
    if (far->shown & part) {
        karst_events_swap(&world->events, far->meshes[made->part], made->mesh);
    } else {
        karst_events_withdraw(&world->events, far->meshes[made->part]);
    }
    far->meshes[made->part] = made->mesh;
    far->built |= part;
    made->mesh = NULL;
}

void karst_adopt_parts(karst_world *world, job *work) {
    for (size_t i = 0; i < work->part_count; i++) {
        far_part *made = &work->parts[i];
        node *far = node_find(&world->levels, (karst_int3){work->chunk.x, made->y, work->chunk.z},
                              work->level);
        if (!far || far->work != work || !(far->coming >> made->part & 1)) {
            continue;
        }
        if (work->result >= 0) {
            adopt_part(world, far, made);
        }
        far->coming &= (uint8_t) ~(1 << made->part);
        far->work = far->coming ? work : NULL;
    }
}

karst_result karst_launch_stale_nodes(launch *builds) {
    const node_list *stale = &builds->world->levels.stale;
    for (size_t i = 0; i < stale->count; i++) {
        TRY(launch_column(builds, &stale->items[i], 1, true));
    }
    return KARST_OK;
}

void karst_confirm_stale_node(karst_world *world, const job *work, bool goes_ahead) {
    node *far = node_find(&world->levels, work->chunk, work->level);
    if (goes_ahead) {
        far->stale = 0;
    } else {
        far->coming = 0;
        far->work = NULL;
    }
}
