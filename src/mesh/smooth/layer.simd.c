// Runs the stages for one layer of cells, and makes room for what they write.
#include "base/memory.h"
#include "mesh/smooth/mesher.h"

static bool reserve_lists(karst_smooth_mesher *mesher) {
    const size_t count = mesher->progress.cell_count + SMOOTH_SPARE;
    bool reserved = MEMORY_RESERVE(&mesher->allocator, mesher->cells, count) &&
                    MEMORY_RESERVE(&mesher->allocator, mesher->offsets, count);
    for (int axis = 0; axis < 3; axis++) {
        reserved = reserved && MEMORY_RESERVE(&mesher->allocator, mesher->edges[axis], count);
    }
    return reserved;
}

static void add_vertices(karst_smooth_mesher *mesher, const karst_ground *top, int32_t y) {
    smooth_progress *progress = &mesher->progress;
    for (int axis = 0; axis < 3; axis++) {
        const int32_t down = axis == AXIS_Y;
        const edge_run run = {top - down * mesher->field.slab, y - down, axis, mesher->edges[axis],
                              progress->runs[axis].count};
        karst_smooth_vertex *vertices = mesher->vertices + progress->runs[axis].first;
        KERNEL(make_vertices)(&mesher->field, &run, &progress->ahead, vertices);
    }
}

bool KERNEL(mesh_layer)(karst_smooth_mesher *mesher, const karst_ground *top, int32_t y,
                        bool counting) {
    smooth_progress *progress = &mesher->progress;
    KERNEL(find_cells)(mesher, top, y);
    // The runs may stay as they are: the layer above will find no crossed edge in this slab.
    if (progress->cell_count == 0) {
        return true;
    }
    if (!reserve_lists(mesher)) {
        return false;
    }
    memcpy(progress->runs_below, progress->runs, sizeof progress->runs);
    KERNEL(list_cells)(mesher);
    for (int axis = 0; axis < 3; axis++) {
        progress->runs[axis].first = (uint32_t)progress->vertex_count;
        progress->vertex_count += progress->runs[axis].count;
    }
    const uint64_t room = progress->index_count + MOST_INDICES_PER_CELL * progress->cell_count;
    progress->index_room = room > progress->index_room ? room : progress->index_room;
    if (!counting) {
        if (!reserve_mesh(mesher)) {
            return false;
        }
        add_vertices(mesher, top, y);
    }
    if (y > 0) {
        progress->index_count +=
            counting ? KERNEL(count_indices)(mesher) : KERNEL(make_indices)(mesher);
    }
    return true;
}
