// The sandbox's state and rules. It knows nothing of windows or drawing.
#ifndef APP_PLAY_GAME_GAME_H
#define APP_PLAY_GAME_GAME_H

#include "karst/lamps.h"
#include "play/game/chase.h"
#include "play/game/notice.h"
#include "play/game/player.h"
#include "play/game/tools.h"

#define REACH 40 // Voxels from the eye to the furthest target.
// The reach and the largest brush, with room for the player to move before more has loaded.
#define GAME_QUERY_DISTANCE 80

// What lasts as long as a key is down.
typedef enum motion {
    MOTION_AHEAD,
    MOTION_BACK,
    MOTION_LEFT,
    MOTION_RIGHT,
    MOTION_UP,
    MOTION_DOWN,
    MOTION_FAST,
    MOTION_COUNT,
} motion;

// The dabs from a press of a button to its release: one step of history.
typedef struct stroke {
    hand hand;
    bool has_touched; // And so has a first hit.
    karst_hit first;
    int pause;
} stroke;

// The places that a key returns to.
typedef struct landmarks {
    pose start; // Of the feet.
    bool has_start;
    pose overview; // Of the eye.
} landmarks;

typedef struct game {
    karst_world *world;
    landmarks places;
    player player;
    hotbar hotbar;
    stroke stroke;
    chase chase;
    notice notice;
    notice alarm;        // It shows until it is cleared.
    karst_lamp_id torch; // 0 while it is out.
    double hour;
    double seconds; // Played so far.

    int keys_down[MOTION_COUNT];
    bool was_tapped[MOTION_COUNT]; // Since the last step, so that no tap is lost between two.
    double step_share;             // The time since the last step, in steps.

    bool is_frozen, is_third_person;
    bool shows_debug, shows_help, hides_interface;
} game;

// Moves into a world and goes to its start unless it flies. Whatever world it was in must be gone.
void game_enter(game *g, karst_world *world, landmarks places);

void game_go_to_start(game *g);
void game_hold(game *g, motion which, bool is_down);

// Takes as many fixed steps as have come due. Failures become notices.
void game_advance(game *g, double seconds);

void game_toggle_torch(game *g);
void game_toggle_person(game *g);
void game_pass_time(game *g, double hours);

bool game_has_edits(const game *g);

pose game_eye(const game *g);
pose game_camera(const game *g);

// What is under the crosshair, if anything is in reach.
bool game_target(const game *g, karst_hit *target);

// Air where the world is not loaded.
karst_block game_block_at(const game *g, karst_int3 voxel);

// Whether a type has any of these KARST_BLOCK_* flags.
bool game_block_is(const game *g, karst_block block, uint32_t flags);

#endif
