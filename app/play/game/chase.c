#include "play/game/chase.h"

#define ASIDE 0.75
#define BEHIND 4.5
#define CLEARANCE 0.15 // Round the camera: more than its near plane needs, less than a head has.
#define EASING_SECONDS 0.12

static double room_along(const karst_world *world, karst_vec3 from, karst_vec3 direction,
                         double wanted) {
    const karst_sweep sweep = {karst_bounds_around(from, CLEARANCE), vec3_scaled(direction, wanted),
                               .filter = 0};
    karst_hit hit;
    return karst_sweep_box(world, &sweep, &hit, NULL) < 0 ? 0 : hit.distance;
}

karst_vec3 chase_shoulder(chase c, pose eye) {
    return vec3_along(eye.position, heading_right(eye.facing), c.aside);
}

karst_vec3 chase_camera(chase c, pose eye) {
    return vec3_along(chase_shoulder(c, eye), heading_forward(eye.facing), -c.behind);
}

void chase_follow(chase *c, const karst_world *world, pose eye, double seconds) {
    const double left = exp(-seconds / EASING_SECONDS);
    c->aside = room_along(world, eye.position, heading_right(eye.facing),
                          ASIDE + (c->aside - ASIDE) * left);
    c->behind =
        room_along(world, chase_shoulder(*c, eye), vec3_scaled(heading_forward(eye.facing), -1),
                   BEHIND + (c->behind - BEHIND) * left);
}
