#include "physics/obstacles.h"

typedef struct scan {
    surroundings *near;
    obstacle_visitor *visit;
    void *context;
    bool is_done;
} scan;

static void hand_over(scan *work) {
    if (work->visit && !work->is_done) {
        work->is_done = work->visit(work->context, work->near->batch, work->near->count);
    }
}

// Makes room for as many obstacles as one cell can have.
static obstacle *next_slot(scan *work) {
    surroundings *near = work->near;
    if (near->count > OBSTACLE_BATCH - CELL_TRIANGLE_LIMIT) {
        hand_over(work);
        work->is_done |= !work->visit; // A list that does not fit is of no use later.
        near->count = 0;
        near->is_complete = false;
    }
    return &near->batch[near->count];
}

static void add_cube(scan *work, uint32_t layer, karst_int3 voxel, vec corner, double size) {
    obstacle *cube = next_slot(work);
    cube->bounds = (karst_bounds){corner, vec_add(corner, vec_splat(size))};
    cube->layer = layer;
    cube->voxel = voxel;
    work->near->count++;
}

static void add_blocks(scan *work, const chunk_view *view, karst_box part) {
    const space *around = &work->near->space;
    const uint64_t columns = UINT64_MAX >> (64 - (part.max.x - part.min.x));
    for (int32_t y = part.min.y; y < part.max.y && !work->is_done; y++) {
        const uint64_t *rows = view->filled->rows[local_of(y)];
        for (int32_t z = part.min.z; z < part.max.z; z++) {
            uint64_t filled = rows[local_of(z)] >> local_of(part.min.x) & columns;
            for (; filled; filled &= filled - 1) {
                const karst_int3 voxel = {part.min.x + __builtin_ctzll(filled), y, z};
                if (space_counts(around, block_at(view, voxel))) {
                    add_cube(work, KARST_LAYER_BLOCKS, voxel, space_corner(around, voxel), 1);
                }
            }
        }
    }
}

static void add_cell(scan *work, const karst_ground *samples, uint32_t solids, karst_int3 cell) {
    surroundings *near = work->near;
    triangle faces[CELL_TRIANGLE_LIMIT];
    const uint32_t count = karst_cell_triangles(samples, solids, near->space.last_solid,
                                                cell_corner(&near->space, cell), faces);
    obstacle *slot = next_slot(work);
    for (uint32_t i = 0; i < count; i++) {
        const vec *corners = faces[i].corners;
        slot->bounds.min = vec_min(vec_min(corners[0], corners[1]), corners[2]);
        slot->bounds.max = vec_max(vec_max(corners[0], corners[1]), corners[2]);
        slot->face = faces[i];
        slot->layer = KARST_LAYER_GROUND;
        slot->voxel = cell;
        slot += bounds_meet(&slot->bounds, &near->listed);
    }
    near->count = (uint32_t)(slot - near->batch);
}

static void add_ground(scan *work, const chunk_view *view, karst_box part) {
    const uint8_t last_solid = work->near->space.last_solid;
    for (int32_t y = part.min.y; y < part.max.y && !work->is_done; y++) {
        for (int32_t z = part.min.z; z < part.max.z; z++) {
            for (int32_t x = part.min.x; x < part.max.x; x++) {
                const karst_int3 cell = {x, y, z};
                const uint32_t solids = case_of_cell(view, cell, last_solid);
                if (case_has_surface(solids)) {
                    add_cell(work, cell_samples(view, cell), solids, cell);
                }
            }
        }
    }
}

// The cells of ground lie half a voxel further along each axis than the blocks of the same name.
static inline void add_layer(scan *work, uint32_t layer) {
    space *around = &work->near->space;
    const vec shift = vec_splat(layer == KARST_LAYER_GROUND ? 0.5 : 0);
    const karst_bounds box = work->near->listed;
    const karst_box voxels = {
        space_voxel(around, vec_sub(box.min, shift)),
        int3_add(space_voxel(around, vec_sub(box.max, shift)), (karst_int3){1, 1, 1})};
    const karst_box chunks = chunks_of_box(voxels);
    FOR_EACH_IN_BOX (chunk, chunks) {
        const karst_box whole = box_of_chunk(chunk);
        const chunk_view *view = space_chunk(around, whole.min);
        if (!view) {
            const vec corner = vec_add(space_corner(around, whole.min), shift);
            add_cube(work, 0, whole.min, corner, KARST_CHUNK_SIZE);
        } else if (layer == KARST_LAYER_BLOCKS && view->filled) {
            add_blocks(work, view, box_intersection(whole, voxels));
        } else if (layer == KARST_LAYER_GROUND && view->may_have_surface) {
            add_ground(work, view, box_intersection(whole, voxels));
        }
    }
}

void karst_obstacles_visit(surroundings *near, const karst_bounds *box, obstacle_visitor *visit,
                           void *context) {
    scan work = {near, visit, context, .is_done = false};
    if (!near->is_complete || !bounds_enclose(&near->listed, box)) {
        near->is_complete = true;
        near->listed = *box;
        near->count = 0;
        if (!(near->space.filter & KARST_FILTER_NO_BLOCKS)) {
            add_layer(&work, KARST_LAYER_BLOCKS);
        }
        if (!(near->space.filter & KARST_FILTER_NO_GROUND)) {
            add_layer(&work, KARST_LAYER_GROUND);
        }
    }
    hand_over(&work);
}
