// The public query about rays.
#include "physics/checks.h"
#include "physics/ray_march.h"

static karst_result check_ray(const karst_ray *ray, karst_error *error) {
    const vec direction = ray->direction;
    TRY(check_position(ray->origin, "the ray's origin", error));
    REQUIRE(vec_is_within(direction, DBL_MAX) && vec_reach(direction) > 0, error,
            "the ray's direction must be finite and not zero, not %g, %g, %g", direction.x,
            direction.y, direction.z);
    TRY(check_amount(ray->length, 0, KARST_REACH_LIMIT, "the ray's length", error));
    return check_filter(ray->filter, error);
}

karst_result karst_raycast(const karst_world *world, const karst_ray *ray, karst_hit *hit,
                           karst_error *error) {
    REQUIRE(world && ray && hit, error, "the world, the ray or the hit is NULL");
    TRY(check_ray(ray, error));
    space around;
    karst_space_open(&around, world, ray->filter, ray->origin);
    ray_path path = {.origin = space_local(&around, ray->origin),
                     .direction = vec_unit(vec_rescaled(ray->direction)),
                     .length = ray->length};
    if (!(ray->filter & KARST_FILTER_NO_BLOCKS)) {
        karst_march_blocks(&around, &path);
    }
    if (!(ray->filter & KARST_FILTER_NO_GROUND)) {
        karst_march_ground(&around, &path);
    }
    *hit = (karst_hit){.position = vec_along(ray->origin, path.direction, path.length),
                       .distance = path.length};
    return path.has_met ? karst_space_describe(&around, &path.met, hit) : KARST_OK;
}
