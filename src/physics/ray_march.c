#include "physics/ray_march.h"

#include "physics/cells.h"
#include "physics/grid_walk.h"

// A ray that starts this near the ground's surface is on it, as one from an earlier hit is.
#define SURFACE_THICKNESS 0x1p-20

// Triangles count as this much larger, so that rounding opens no crack between them.
#define EDGE_TOLERANCE 1e-10

static void end_path(ray_path *path, double distance, touch met) {
    path->length = greater(distance, 0);
    path->has_met = true;
    path->met = met;
}

// Known terrain wins a tie with the unknown.
static void end_in_unknown(ray_path *path, double distance) {
    if (greater(distance, 0) < path->length || !path->has_met) {
        end_path(path, distance, (touch){0});
    }
}

static karst_box chunk_around(karst_int3 voxel) {
    return box_of_chunk(chunk_holding(voxel));
}

// Narrows a chunk to the run of unused slabs around a height, which must be one of them.
static karst_box unused_run(karst_box chunk, uint64_t used_slabs, int32_t y) {
    const uint64_t above = used_slabs >> local_of(y), below = used_slabs << (63 - local_of(y));
    chunk.min.y = below ? y + 1 - __builtin_clzll(below) : chunk.min.y;
    chunk.max.y = above ? y + __builtin_ctzll(above) : chunk.max.y;
    return chunk;
}

static double distance_to_enter(const walk_axis *axis) {
    return axis->direction == 0 ? -INFINITY : distance_to_leave(axis, axis->cube - axis->step);
}

// The side of its first cube on which a ray starts; zero if it starts within.
static vec starting_side(const grid_walk *walk) {
    return distance_to_enter(&walk->y) >= 0   ? (vec){0, -walk->y.step, 0}
           : distance_to_enter(&walk->x) >= 0 ? (vec){-walk->x.step, 0, 0}
           : distance_to_enter(&walk->z) >= 0 ? (vec){0, 0, -walk->z.step}
                                              : vec_splat(0);
}

// Distances tie at an edge, so only the cube that the ray came from is sure to be open.
static vec entry_normal(const grid_walk *walk, karst_int3 before) {
    const vec back = vec_sub(vec_of(before), vec_of(walk_cube(walk)));
    return vec_reach(back) > 0 ? back : starting_side(walk);
}

static bool is_filled(const karst_bits *filled, karst_int3 voxel) {
    return filled->rows[local_of(voxel.y)][local_of(voxel.z)] >> local_of(voxel.x) & 1;
}

void karst_march_blocks(space *around, ray_path *path) {
    grid_walk walk = start_walk(around, path->origin, path->direction);
    karst_int3 before = walk_cube(&walk);
    while (walk.distance <= path->length) {
        const karst_int3 voxel = walk_cube(&walk);
        const chunk_view *view = space_chunk(around, voxel);
        if (!view) {
            end_in_unknown(path, walk.distance);
            return;
        }
        const uint64_t used_slabs = view->filled ? view->filled->used_slabs : 0;
        if (!(used_slabs >> local_of(voxel.y) & 1)) {
            skip_to_last(&walk, unused_run(chunk_around(voxel), used_slabs, voxel.y));
        } else if (is_filled(view->filled, voxel) && space_counts(around, block_at(view, voxel))) {
            end_path(path, walk.distance,
                     (touch){KARST_LAYER_BLOCKS, voxel, .normal = entry_normal(&walk, before)});
            return;
        }
        before = walk_cube(&walk);
        walk_on(&walk);
    }
}

// Ends the path on the front of one of a cell's triangles, if it meets any.
static bool meets_cell(const space *around, const karst_ground *samples, uint32_t solids,
                       karst_int3 cell, double entered, ray_path *path) {
    triangle faces[CELL_TRIANGLE_LIMIT];
    const uint32_t count =
        karst_cell_triangles(samples, solids, around->last_solid, cell_corner(around, cell), faces);
    const vec from = vec_along(path->origin, path->direction, entered);
    bool has_met = false;
    for (const triangle *face = faces; face < faces + count; face++) {
        const vec turns = edge_turns(face, from, path->direction);
        if (greater(greater(turns.x, turns.y), turns.z) > EDGE_TOLERANCE) {
            continue;
        }
        const vec normal = vec_unit(triangle_normal(face));
        const double approach = -vec_dot(normal, path->direction);
        if (approach < 1e-9) {
            continue;
        }
        const double distance =
            entered + vec_dot(normal, vec_sub(from, face->corners[0])) / approach;
        if (distance >= -2 * SURFACE_THICKNESS && distance <= path->length) {
            const vec point = vec_along(path->origin, path->direction, distance);
            end_path(path, distance, (touch){KARST_LAYER_GROUND, cell, point, normal});
            has_met = true;
        }
    }
    return has_met;
}

static bool starts_in_ground(space *around, ray_path *path) {
    const vec ahead = vec_along(path->origin, path->direction, SURFACE_THICKNESS);
    const vec behind = vec_along(path->origin, path->direction, -SURFACE_THICKNESS);
    touch inside;
    if (karst_is_in_ground(around, behind, &inside) && karst_is_in_ground(around, ahead, &inside)) {
        end_path(path, 0, inside);
        return true;
    }
    return false;
}

// Passes the run of layers around a cell that have no solid sample, if it is in one.
static bool passes_open_layers(grid_walk *walk, const chunk_view *view, karst_int3 cell) {
    if (!cell_has_bits(view, cell)) {
        return false;
    }
    const uint64_t slabs = view->solid->used_slabs;
    const uint64_t used_layers = slabs | slabs >> 1 | UINT64_C(1) << 63;
    if (used_layers >> local_of(cell.y) & 1) {
        return false;
    }
    karst_box open = unused_run(chunk_around(cell), used_layers, cell.y);
    open.max.x--; // The last cells have no bits.
    open.max.z--;
    walk_past(walk, open);
    return true;
}

void karst_march_ground(space *around, ray_path *path) {
    if (starts_in_ground(around, path)) {
        return;
    }
    const double head_start = 2 * SURFACE_THICKNESS;
    const vec start = vec_along(path->origin, path->direction, -head_start);
    grid_walk walk = start_walk(around, vec_sub(start, vec_splat(0.5)), path->direction);
    while (walk.distance - head_start <= path->length) {
        const karst_int3 cell = walk_cube(&walk);
        const chunk_view *view = space_chunk(around, cell);
        if (!view) {
            end_in_unknown(path, walk.distance - head_start);
            return;
        }
        if (!view->may_have_surface) {
            walk_past(&walk, chunk_around(cell));
            continue;
        }
        if (passes_open_layers(&walk, view, cell)) {
            continue;
        }
        const uint32_t solids = case_of_cell(view, cell, around->last_solid);
        if (case_has_surface(solids) && meets_cell(around, cell_samples(view, cell), solids, cell,
                                                   walk.distance - head_start, path)) {
            return;
        }
        walk_on(&walk);
    }
}
