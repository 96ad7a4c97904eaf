// The unit cubes that a ray passes through, in order (Amanatides and Woo, 1987).
//
// Every distance is worked out afresh from a plane's whole coordinate, so no error builds up. Where
// a ray meets an edge, it crosses one plane at a time, and so never slips between two cubes.
#ifndef KARST_PHYSICS_GRID_WALK_H
#define KARST_PHYSICS_GRID_WALK_H

#include "physics/space.h"

typedef struct walk_axis {
    int32_t cube;   // In the world's coordinates.
    int32_t step;   // 1 or -1.
    int32_t origin; // The space's.
    double start, direction;
    double inverse; // Infinite if the ray runs across this axis.
    double next;    // The distance at which the ray leaves the cube on this axis.
} walk_axis;

typedef struct grid_walk {
    walk_axis x, y, z;
    double distance; // At which the ray entered the cube.
} grid_walk;

static inline double distance_to_leave(const walk_axis *axis, int32_t cube) {
    return (cube - axis->origin + (axis->step > 0) - axis->start) * axis->inverse;
}

static inline void move_axis(walk_axis *axis, int32_t cube) {
    axis->cube = cube;
    axis->next = distance_to_leave(axis, cube);
}

// A ray that starts on a plane starts in the cube that it heads into.
static inline walk_axis start_axis(int32_t origin, double start, double direction) {
    const bool is_back = direction < 0;
    walk_axis axis = {.step = is_back ? -1 : 1,
                      .origin = origin,
                      .start = start,
                      .direction = direction,
                      .inverse = is_back ? 1 / direction : 1 / fabs(direction)};
    move_axis(&axis, origin + (is_back ? -floor_i32(-start) - 1 : floor_i32(start)));
    return axis;
}

static inline grid_walk start_walk(const space *around, vec start, vec direction) {
    return (grid_walk){start_axis(around->origin.x, start.x, direction.x),
                       start_axis(around->origin.y, start.y, direction.y),
                       start_axis(around->origin.z, start.z, direction.z), 0};
}

static inline karst_int3 walk_cube(const grid_walk *walk) {
    return (karst_int3){walk->x.cube, walk->y.cube, walk->z.cube};
}

static inline void cross_plane(grid_walk *walk, walk_axis *axis) {
    walk->distance = axis->next;
    move_axis(axis, axis->cube + axis->step);
}

static inline void walk_on(grid_walk *walk) {
    if (walk->y.next <= lesser(walk->x.next, walk->z.next)) {
        cross_plane(walk, &walk->y);
    } else if (walk->x.next <= walk->z.next) {
        cross_plane(walk, &walk->x);
    } else {
        cross_plane(walk, &walk->z);
    }
}

static inline int32_t last_cube(const walk_axis *axis, int32_t min, int32_t max) {
    return axis->step > 0 ? max - 1 : min;
}

// Rounding must take an axis neither backwards nor past its last cube.
static inline void catch_up(walk_axis *axis, int32_t last, double distance, double own_distance) {
    const int32_t reached = axis->origin + floor_i32(axis->start + axis->direction * distance);
    const int32_t cube = clamp_i32(reached, min_i32(axis->cube, last), max_i32(axis->cube, last));
    move_axis(axis, own_distance == distance ? last : cube);
}

// Goes to the ray's last cube in a box, which must hold the present one. Call walk_on next.
static inline void skip_to_last(grid_walk *walk, karst_box box) {
    const karst_int3 last = {last_cube(&walk->x, box.min.x, box.max.x),
                             last_cube(&walk->y, box.min.y, box.max.y),
                             last_cube(&walk->z, box.min.z, box.max.z)};
    const vec leave = {distance_to_leave(&walk->x, last.x), distance_to_leave(&walk->y, last.y),
                       distance_to_leave(&walk->z, last.z)};
    const double distance = lesser(lesser(leave.x, leave.y), leave.z);
    catch_up(&walk->x, last.x, distance, leave.x);
    catch_up(&walk->y, last.y, distance, leave.y);
    catch_up(&walk->z, last.z, distance, leave.z);
}

static inline void walk_past(grid_walk *walk, karst_box box) {
    skip_to_last(walk, box);
    walk_on(walk);
}

#endif
