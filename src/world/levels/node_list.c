// Lists of nodes, and the orders that rounds take them in.
#include "base/memory.h"
#include "world/world.h"

bool karst_nodes_add(karst_world *world, node_list *list, node *added) {
    if (!MEMORY_RESERVE(&world->memory.allocator, list->items, list->count + 1)) {
        return false;
    }
    list->items[list->count++] = added;
    return true;
}

static int compare(double a, double b) {
    return (a > b) - (a < b);
}

// By column, and within one from the top down.
static int compare_places(const node *a, const node *b) {
    const karst_int3 p = a->entry.place;
    const karst_int3 q = b->entry.place;
    return a->entry.level != b->entry.level ? compare(b->entry.level, a->entry.level)
           : p.z != q.z                     ? compare(p.z, q.z)
           : p.x != q.x                     ? compare(p.x, q.x)
                                            : compare(q.y, p.y);
}

static int compare_need(const void *first, const void *second) {
    const node *a = *(node *const *)first;
    const node *b = *(node *const *)second;
    const int order = compare(a->distance, b->distance);
    return a->entry.level != b->entry.level || !order ? compare_places(a, b) : order;
}

static int compare_columns(const void *first, const void *second) {
    return compare_places(*(node *const *)first, *(node *const *)second);
}

static void sort_nodes(node_list *list, int (*order)(const void *, const void *)) {
    if (list->count > 0) {
        qsort(list->items, list->count, sizeof *list->items, order);
    }
}

void karst_nodes_sort_by_need(node_list *list) {
    sort_nodes(list, compare_need);
}

void karst_nodes_sort_by_column(node_list *list) {
    sort_nodes(list, compare_columns);
}
