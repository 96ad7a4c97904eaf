// The public queries about boxes.
#include "physics/checks.h"
#include "physics/contact.h"

karst_bounds karst_bounds_around(karst_vec3 centre, double radius) {
    return bounds_about(centre, vec_splat(radius));
}

static karst_result open_box(surroundings *near, const karst_world *world, karst_bounds bounds,
                             karst_filter filter, hull *box, karst_error *error) {
    REQUIRE(world, error, "the world is NULL");
    TRY(check_bounds(bounds, error));
    TRY(check_filter(filter, error));
    surroundings_open(near, world, filter, bounds.min);
    box->half = vec_scale(vec_sub(bounds.max, bounds.min), 0.5);
    box->centre = vec_add(space_local(&near->space, bounds.min), box->half);
    return KARST_OK;
}

karst_result karst_overlap_box(const karst_world *world, karst_bounds box, karst_filter filter,
                               karst_error *error) {
    surroundings near;
    hull local;
    TRY(open_box(&near, world, box, filter, &local, error));
    return karst_hull_overlap(&near, &local).result;
}

karst_result karst_sweep_box(const karst_world *world, const karst_sweep *sweep, karst_hit *hit,
                             karst_error *error) {
    REQUIRE(sweep && hit, error, "the sweep or the hit is NULL");
    TRY(check_reach(sweep->motion, "the motion", error));
    surroundings near;
    hull box;
    TRY(open_box(&near, world, sweep->box, sweep->filter, &box, error));

    const overlap start = karst_hull_overlap(&near, &box);
    stop first = {0, start.met};
    const bool is_stopped =
        start.result != KARST_OK || karst_hull_sweep(&near, &box, sweep->motion, &first);
    *hit = (karst_hit){
        .position = space_global(&near.space, vec_along(box.centre, sweep->motion, first.fraction)),
        .distance = vec_length(sweep->motion) * first.fraction};
    return is_stopped ? karst_space_describe(&near.space, &first.met, hit) : KARST_OK;
}
