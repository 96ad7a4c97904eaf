// Passes keys and the mouse on to the game, in the order in which they came.
#ifndef APP_PLAY_INPUT_H
#define APP_PLAY_INPUT_H

#include "play/game/game.h"
#include "play/variation.h"
#include "play/window.h"

// What has been asked for that is beyond the game.
typedef struct requests {
    tweak change;
    bool screenshot;
    bool title; // A key, a button or the wheel may have changed what it says.
} requests;

typedef struct input {
    GLFWwindow *glfw;
    game *game;
    bool cursor_locked; // By B.
    bool looking;
    bool has_entered; // Since the last frame: the next position is a jump, not a turn.
    double cursor_x, cursor_y;
    double wheel; // The part of a notch that is left over.
    requests asked;
} input;

// Locks the cursor and starts listening. Both `in` and `g` must stay where they are while the
// window's events are processed.
void input_attach(input *in, GLFWwindow *glfw, game *g);

// Those made since the last call.
requests input_take_requests(input *in);

#endif
