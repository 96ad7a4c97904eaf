// A camera over the player's shoulder, which stays out of walls.
#ifndef APP_PLAY_GAME_CHASE_H
#define APP_PLAY_GAME_CHASE_H

#include "karst/physics.h"
#include "view/pose.h"

// Lengths in voxels. All zeros is at the eye, from where it draws back.
typedef struct chase {
    double aside, behind;
} chase;

// Comes in at once where terrain is in the way, and eases out again over `seconds`.
void chase_follow(chase *c, const karst_world *world, pose eye, double seconds);

// The point beside the head that it looks through.
karst_vec3 chase_shoulder(chase c, pose eye);

karst_vec3 chase_camera(chase c, pose eye);

#endif
