// A flying camera.
#ifndef APP_PLAY_FLIGHT_H
#define APP_PLAY_FLIGHT_H

#include "view/pose.h"

typedef struct steering {
    int ahead, right, up; // Each -1, 0 or 1.
    bool fast;
    heading turn;
} steering;

// A comfortable pace in voxels a second, for a subject this many voxels across, or INFINITY.
double flight_speed(double subject_size);

// Turns, then flies for `seconds`.
void flight_step(pose *eye, const steering *wish, double speed, double seconds);

#endif
