// The player's body, walking or flying in steps of a fixed length.
#ifndef APP_PLAY_GAME_PLAYER_H
#define APP_PLAY_GAME_PLAYER_H

#include "karst/physics.h"
#include "view/pose.h"

#define STEPS_PER_SECOND 60
#define EYE_HEIGHT 1.62
#define WALKING_SPEED 5.0 // In voxels a second.

typedef struct steering {
    int ahead, right, up; // Each -1, 0 or 1. On foot, up is a jump.
    bool fast;
} steering;

typedef enum player_mode {
    PLAYER_ARRIVING, // It waits for the terrain under it to load, to be set down there.
    PLAYER_WALKING,
    PLAYER_FLYING,
} player_mode;

typedef struct player {
    karst_character body;
    heading facing;
    player_mode mode;
    double flight_speed;
    bool is_waiting; // For terrain to load.

    karst_vec3 shown_before; // Where it was shown at the start of the last step.
    double sag;              // How far below its body it is shown, so that ledges do not jolt.
    double stride;           // Voxels walked.

    karst_vec3 footholds[2]; // Where it has lately stood, the older first.
    int steps_on_foothold;
    bool was_put_back; // And has not stood since.
} player;

// A comfortable pace in voxels a second, for a subject this many voxels across, or INFINITY.
double flight_speed(double subject_size);

// It will stand on the ground near `feet`, or fly if there is none.
void player_arrive(player *p, pose feet);

// Exactly there, even under a roof.
void player_resume(player *p, pose feet, bool is_flying);

void player_hover(player *p, pose eye);
void player_toggle_flight(player *p);
void player_turn(player *p, heading by);

// Holds it where it is for one step.
void player_rest(player *p);

karst_result player_step(player *p, const karst_world *world, steering wish, karst_error *error);

// Puts it back where it stood, and gives true, if it has fallen out of the bottom of the map.
bool player_catch_fall(player *p, karst_box map);

// Where its feet are shown, `share` of the way through the last step.
karst_vec3 player_feet(const player *p, double share);

static inline karst_vec3 player_eye(const player *p, double share) {
    return vec3_raised(player_feet(p, share), EYE_HEIGHT);
}

static inline karst_bounds player_bounds(const player *p) {
    return karst_character_bounds(NULL, p->body.position);
}

// "standing", "flying" and so on.
const char *player_state(const player *p);

#endif
