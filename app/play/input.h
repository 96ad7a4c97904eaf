// Turns keys and the mouse into what the player wants.
#ifndef APP_PLAY_INPUT_H
#define APP_PLAY_INPUT_H

#include "play/flight.h"
#include "play/variation.h"
#include "play/window.h"

#define INPUT_HELP                                                                                 \
    "  W A S D         fly\n"                                                                      \
    "  Space, Shift    rise, sink\n"                                                               \
    "  Ctrl            hold to go faster\n"                                                        \
    "  right mouse     hold to look around\n"                                                      \
    "  B               lock the cursor to look around, or free it\n"                               \
    "  G               next generator, where there is no SOURCE\n"                                 \
    "  Right, Left     next seed, previous seed\n"                                                 \
    "  Up, Down        more amplitude, less amplitude\n"                                           \
    "  Esc             quit\n"

typedef struct input {
    GLFWwindow *glfw;
    bool cursor_locked; // By B.
    bool looking;
    double cursor_x, cursor_y;
    heading turn; // Since the last read.
    tweak change; // Likewise.
} input;

// Starts listening. `in` must stay where it is while the window's events are processed.
void input_attach(input *in, GLFWwindow *glfw);

// What is held now, and how far the mouse has moved since the last call.
steering input_read(input *in);

// The changes to the terrain that have been asked for since the last call.
tweak input_read_tweak(input *in);

#endif
