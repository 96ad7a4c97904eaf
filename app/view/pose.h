// Where a level camera is, and the way it faces.
#ifndef APP_VIEW_POSE_H
#define APP_VIEW_POSE_H

#include "geometry.h"

typedef struct heading {
    double yaw;   // In radians, clockwise from -Z as seen from above.
    double pitch; // In radians above the horizon.
} heading;

typedef struct pose {
    karst_vec3 position;
    heading facing;
} pose;

static inline heading heading_of(karst_vec3 direction) {
    const double across = hypot(direction.x, direction.z);
    return (heading){across > 0 ? atan2(direction.x, -direction.z) : 0, atan2(direction.y, across)};
}

static inline karst_vec3 heading_forward(heading h) {
    return (karst_vec3){sin(h.yaw) * cos(h.pitch), sin(h.pitch), -cos(h.yaw) * cos(h.pitch)};
}

static inline karst_vec3 heading_right(heading h) {
    return heading_forward((heading){h.yaw + PI / 2, 0});
}

static inline karst_vec3 heading_up(heading h) {
    return heading_forward((heading){h.yaw, h.pitch + PI / 2});
}

#endif
