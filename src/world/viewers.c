#include "world/viewers.h"

#include "base/result.h"
#include "world/world.h"

#include <math.h>

static double gap(double coordinate, int32_t low, int32_t high) {
    return coordinate < low ? low - coordinate : coordinate > high ? coordinate - high : 0;
}

static double length_squared(double x, double y, double z) {
    return x * x + y * y + z * z;
}

double karst_distance_squared(karst_vec3 point, karst_box box) {
    return length_squared(gap(point.x, box.min.x, box.max.x), gap(point.y, box.min.y, box.max.y),
                          gap(point.z, box.min.z, box.max.z));
}

double karst_viewers_distance_squared(const viewer_list *viewers, const viewer_set *set,
                                      karst_box box) {
    double nearest = INFINITY;
    for (int word = 0; word < KARST_VIEWER_LIMIT / 64; word++) {
        for (uint64_t bits = set->words[word]; bits; bits &= bits - 1) {
            const viewer *one = &viewers->items[word * 64 + __builtin_ctzll(bits)];
            const double distance = karst_distance_squared(one->anchor, box);
            nearest = distance < nearest ? distance : nearest;
        }
    }
    return nearest;
}

static karst_result check_position(karst_vec3 position, karst_error *error) {
    REQUIRE(isfinite(position.x) && isfinite(position.y) && isfinite(position.z), error,
            "a viewer's position must be finite, not %g, %g, %g", position.x, position.y,
            position.z);
    return KARST_OK;
}

static karst_result find_viewer(karst_world *world, karst_viewer_id id, viewer **found,
                                karst_error *error) {
    REQUIRE(world, error, "the world is NULL");
    for (uint32_t i = 0; i < world->viewers.count; i++) {
        if (world->viewers.items[i].id == id) {
            *found = &world->viewers.items[i];
            return KARST_OK;
        }
    }
    return FAIL(error, KARST_ERROR_ARGUMENT, "the world has no viewer %u", id);
}

karst_result karst_world_add_viewer(karst_world *world, karst_vec3 position, karst_viewer_id *id,
                                    karst_error *error) {
    REQUIRE(world, error, "the world is NULL");
    TRY(check_position(position, error));
    viewer_list *viewers = &world->viewers;
    if (viewers->count == KARST_VIEWER_LIMIT) {
        return FAIL(error, KARST_ERROR_LIMIT, "a world has at most %d viewers", KARST_VIEWER_LIMIT);
    }
    viewers->items[viewers->count++] = (viewer){++viewers->last_id, position, position};
    replan(world);
    if (id) {
        *id = viewers->last_id;
    }
    return KARST_OK;
}

karst_result karst_world_move_viewer(karst_world *world, karst_viewer_id id, karst_vec3 position,
                                     karst_error *error) {
    viewer *moved;
    TRY(find_viewer(world, id, &moved, error));
    TRY(check_position(position, error));
    moved->position = position;
    const double drift = length_squared(position.x - moved->anchor.x, position.y - moved->anchor.y,
                                        position.z - moved->anchor.z);
    if (drift > VIEWER_SLACK * VIEWER_SLACK) {
        replan(world);
    }
    return KARST_OK;
}

karst_result karst_world_remove_viewer(karst_world *world, karst_viewer_id id, karst_error *error) {
    viewer *removed;
    TRY(find_viewer(world, id, &removed, error));
    *removed = world->viewers.items[--world->viewers.count];
    replan(world);
    return KARST_OK;
}
