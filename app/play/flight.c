#include "play/flight.h"

#define CRUISING_SPEED 24
#define TOP_SPEED 200
#define CROSSING_SECONDS 3
#define FAST_FACTOR 5

double flight_speed(double subject_size) {
    return isinf(subject_size) ? CRUISING_SPEED : fmin(subject_size / CROSSING_SECONDS, TOP_SPEED);
}

void flight_step(pose *eye, const steering *wish, double speed, double seconds) {
    eye->facing.yaw = remainder(eye->facing.yaw + wish->turn.yaw, 2 * PI);
    eye->facing.pitch = clamp(eye->facing.pitch + wish->turn.pitch, -PI / 2, PI / 2);

    karst_vec3 way = {0, wish->up, 0};
    // Level, so that looking down at the land does not fly into it.
    way = vec3_along(way, heading_forward((heading){eye->facing.yaw, 0}), wish->ahead);
    way = vec3_along(way, heading_right(eye->facing), wish->right);
    const double distance = speed * (wish->fast ? FAST_FACTOR : 1) * seconds;
    // Two keys together are no faster than one.
    eye->position = vec3_along(eye->position, way, distance / fmax(1, vec3_length(way)));
}
